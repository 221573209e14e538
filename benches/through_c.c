// Lists the legal moves and plays one, through the C interface, and prints how many moves that
// came to. `listed_games` in src/lib.rs plays the same games. Usage: through_c GAMES

#include <stdio.h>
#include <stdlib.h>

#include <merels.h>

int main(int argc, char **argv) {
    unsigned long long state = 1, played = 0;
    merels_move moves[MERELS_MAX_MOVES];
    size_t count;
    for (long games = argc > 1 ? atol(argv[1]) : 0; games > 0; games--) {
        merels_game *game;
        if (merels_game_new("standard", NULL, &game)) return 1;
        while (!merels_game_legal_moves(game, moves, MERELS_MAX_MOVES, &count) && count > 0) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            if (merels_game_play(game, moves[(state >> 32) * count >> 32])) return 1;
            played++;
        }
        merels_game_free(game);
    }
    printf("%llu\n", played);
    return 0;
}
