// A game in the terminal against a bot. Each point that you type stands for a tap.
// Usage: tap_game [RULES]

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <merels.h>

static void check(merels_status status) {
    if (status == MERELS_OK) return;
    fprintf(stderr, "%s\n", merels_last_error());
    exit(1);
}

static void draw(const merels_view *view) {
    char canvas[13][26];
    merels_edge edges[64];
    size_t count;
    memset(canvas, ' ', sizeof canvas);
    check(merels_board_edges(view->board, edges, 64, &count));
    for (size_t i = 0; i < count; i++) {
        int32_t x[2], y[2];
        merels_point ends[2] = {edges[i].a, edges[i].b};
        for (int end = 0; end < 2; end++) check(merels_point_coordinates(ends[end], &x[end], &y[end]));
        int dx = x[1] - x[0], dy = y[1] - y[0], steps = dy ? 2 * abs(dy) : 4 * abs(dx);
        for (int step = 1; step < steps; step++)
            canvas[2 * y[0] + 2 * dy * step / steps][4 * x[0] + 4 * dx * step / steps] =
                !dy ? '-' : !dx ? '|' : dx == dy ? '\\' : '/';
        for (int end = 0; end < 2; end++) {
            merels_point_set point = 1u << ends[end];
            canvas[2 * y[end]][4 * x[end]] = view->capturable & point ? 'x'
                : view->pieces[MERELS_WHITE] & point ? 'W'
                : view->pieces[MERELS_BLACK] & point ? 'B'
                : view->marks & point ? '#'
                : view->targets & point ? '*' : '.';
        }
    }
    for (int row = 0; row < 13; row++) printf("%c  %.25s\n", row % 2 ? ' ' : '7' - row / 2, canvas[row]);
    printf("   a   b   c   d   e   f   g\nIn hand: %u and %u\n", view->hands[0], view->hands[1]);
}

static void announce(const merels_session *session) {
    size_t count, length;
    char text[100];
    check(merels_session_event_count(session, &count));
    for (size_t i = 0; i < count; i++) {
        merels_event event = {.size = sizeof event};
        check(merels_session_event(session, i, &event));
        const char *who = event.side == MERELS_WHITE ? "You" : "The bot";
        if (event.kind == MERELS_EVENT_MILL_CLOSED) puts("A mill!");
        if (event.kind == MERELS_EVENT_CAPTURED_FROM_HAND) printf("%s lost a piece from the hand.\n", who);
        if (event.kind == MERELS_EVENT_PASSED) printf("%s had to pass.\n", who);
        if (event.kind == MERELS_EVENT_IGNORED) printf("No: %s\n", event.message);
        if (event.kind == MERELS_EVENT_TURN_ENDED) {
            check(merels_move_text(event.whole_move, text, sizeof text, &length));
            printf("%s: %s\n", who, text);
        }
        if (event.kind == MERELS_EVENT_GAME_OVER) {
            check(merels_outcome_text(event.outcome, text, sizeof text, &length));
            printf("Game over. %s\n", text);
        }
    }
}

static const char *request(merels_prompt prompt) {
    switch (prompt) {
    case MERELS_PROMPT_CAPTURE: return "Take a piece for your mill";
    case MERELS_PROMPT_INTERVENTION: return "Take a piece that you have come between";
    case MERELS_PROMPT_REMOVE_FOR_THIRD_LINE: return "Remove a piece for your third line";
    case MERELS_PROMPT_REMOVE_FOR_COUNTED_MILLS: return "The mills are counted, so remove a piece";
    case MERELS_PROMPT_REMOVE_OWN: return "Nobody has a mill, so remove a piece of your own";
    case MERELS_PROMPT_REMOVE_FROM_FULL_BOARD: return "The board is full, so remove a piece";
    case MERELS_PROMPT_REMOVE_BLOCKER: return "You are blocked, so remove a piece";
    default: return "Tap one of";
    }
}

// Returns 0 at the end of the input.
static int ask_for_tap(const merels_view *view, merels_point *point) {
    char line[100];
    draw(view);
    for (;;) {
        printf("%s:", request(view->prompt));
        for (merels_point p = 0; p <= MERELS_D4; p++)
            if ((view->targets | view->movable | view->capturable) >> p & 1) printf(" %s", merels_point_name(p));
        puts("");
        if (!fgets(line, sizeof line, stdin)) return 0;
        if (merels_point_parse(line, point) == MERELS_OK) return 1;
        puts(merels_last_error());
    }
}

int main(int argc, char **argv) {
    merels_session *session;
    merels_bot *bot;
    check(merels_session_new(argc > 1 ? argv[1] : "standard", NULL, &session));
    check(merels_session_set_locked(session, MERELS_BLACK, 1));
    check(merels_bot_new("greedy", (uint64_t)time(NULL), &bot));
    for (;; announce(session)) {
        merels_view view = {.size = sizeof view};
        merels_point point;
        check(merels_session_view(session, &view));
        if (view.prompt == MERELS_PROMPT_WAIT) {
            merels_game *game;
            merels_move reply;
            check(merels_session_game(session, &game));
            check(merels_bot_choose(bot, game, &reply));
            merels_game_free(game);
            check(merels_session_play(session, reply));
        } else if (view.prompt == MERELS_PROMPT_DEADLOCK) {
            // Both sides could only pass for ever, so they agree on a draw.
            check(merels_session_offer_draw(session, MERELS_WHITE));
            check(merels_session_accept_draw(session, MERELS_BLACK));
        } else if (view.prompt != MERELS_PROMPT_GAME_OVER && ask_for_tap(&view, &point)) {
            check(merels_session_tap(session, point));
        } else {
            break;
        }
    }
    merels_bot_free(bot);
    merels_session_free(session);
    return 0;
}
