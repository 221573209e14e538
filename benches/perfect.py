"""Holds `perfect` to its promises, given the standard tables. See `scripts/bench`."""

import statistics
import sys
import time

import merels


def from_the_start(tables: merels.Tables, opponent: str, games: int) -> None:
    perfect, placing = merels.Bot(f"perfect:{tables.folder}", seed=1), []

    def timed(game: merels.Game) -> merels.Move | None:
        began = time.perf_counter()
        move = perfect.choose(game)
        if game.position.phase(game.position.side_to_move) == "placing":
            placing.append(time.perf_counter() - began)
        return move

    score = merels.arena(timed, opponent, games, opening=0, seed=1)
    print(f"perfect against {opponent} (target: no loss): {score}")
    most, worst = statistics.quantiles(placing, n=100)[94], max(placing)
    print(f"Of {len(placing)} placements, 95 in 100 take under {most:.3f} s (target 1).")
    print(f"The slowest takes {worst:.1f} s.")


def from_won_positions(tables: merels.Tables) -> None:
    """The defender always takes the longest way."""
    perfect, won, played = merels.Bot(f"perfect:{tables.folder}", seed=1), 0, 0
    for distance in range(1, 100, 2):
        for state in tables.sample(20, seed=distance, win_distance=distance).states:
            game = merels.Game(position=state.position)
            while game.outcome is None:
                is_ours = game.position.side_to_move == "white"
                move = perfect.choose(game) if is_ours else next(iter(tables.probe_moves(game)))
                assert move is not None
                game.play(move)
            won, played = won + (game.result == "1-0"), played + 1
    print(f"perfect wins {won} of {played} won positions, at each odd distance to 99 (target: all)")


if __name__ == "__main__":
    standard = merels.Tables(sys.argv[1])
    from_won_positions(standard)
    from_the_start(standard, "search:nodes=100000", 200)
    # Its games vary, so fewer of the proofs are remembered from earlier ones.
    from_the_start(standard, "level:3", 60)
