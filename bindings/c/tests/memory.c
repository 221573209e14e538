// Run under a cap of less than a gigabyte on memory.

#include <stdio.h>
#include <string.h>

#include <merels.h>

static int is_refused(merels_status status) {
    return status == MERELS_OUT_OF_MEMORY && !strcmp(merels_last_error_code(), "out_of_memory");
}

int main(void) {
    merels_bot *bot = NULL;
    merels_analyst *analyst = NULL;
    int passed = is_refused(merels_bot_new("search:ms=1,hash=1024", 1, &bot));
    passed += is_refused(merels_analyst_new("search:ms=1,hash=1024", &analyst));
    passed += merels_bot_new("search:ms=1", 1, &bot) == MERELS_OK;
    merels_bot_free(bot);
    printf("%d passed, %d failed\n", passed, 3 - passed);
    return passed != 3;
}
