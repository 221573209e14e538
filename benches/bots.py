"""Prints the bots' strength and speed. See `scripts/bench`. Arguments name the parts to run."""

import os
import statistics
import sys
import time
from collections.abc import Callable

import pyspiel

import merels

# A game for each core: only one side of a game thinks at a time.
THREADS = os.cpu_count() or 1
SANMILL_AT_FULL_STRENGTH = {
    "DeveloperMode": "false",
    "DrawOnHumanExperience": "false",
    "SkillLevel": "30",
    "ThreefoldRepetitionRule": "false",
    "StrictFailurePolicy": "true",
}


def row(label: str, score: merels.Score) -> None:
    counts = f"{score.wins:3} | {score.draws:3} | {score.losses:3} | {score.share:6.1%}"
    elo = "{:+.0f} ({:+.0f} to {:+.0f})".format(score.elo, *score.elo_interval)
    times = "{:.3f} and {:.3f} ms".format(*score.ms_per_move)
    print(f"| {label:28} | {counts} | {elo:24} | {times} |", *score.forfeits, sep="\n")


def ladder() -> None:
    """Each level against the one below, 400 games (target 58%)."""
    levels = ["random", *(f"level:{level}" for level in range(1, 11))]
    matches = [*zip(levels[1:], levels, strict=False), *((it, "greedy") for it in levels[1:5])]
    for a, b in matches:
        row(f"{a} against {b}", merels.arena(a, b, 400, seed=1, threads=THREADS))


def greedy() -> None:
    """search:ms=20 against greedy, 100 games from the start (target: only forced losses)."""
    for preset in merels.PRESETS:
        score = merels.arena(
            "search:ms=20", "greedy", rules=preset, opening=0, seed=1, threads=THREADS
        )
        row(preset, score)


def overrun() -> None:
    """Milliseconds over a limit, in 1,000 moves under all presets (target: 99 in 100 under 5)."""
    for name, limit in [("search", 10), ("search", 50), ("mcts", 10)]:
        late: list[float] = []
        while len(late) < 1000:
            for preset in merels.PRESETS:
                game, bot = merels.Game(preset), merels.Bot(f"{name}:ms={limit}", len(late))
                while len(game.moves) < 50 and game.outcome is None:
                    began = time.perf_counter()
                    move = bot.choose(game)
                    late.append((time.perf_counter() - began) * 1000 - limit)
                    assert move is not None
                    game.play(move)
        percentile = statistics.quantiles(late, n=100)[98]
        print(f"| {name}:ms={limit} | 99 in 100 under {percentile:.2f} | worst {max(late):.2f} |")


def mcts() -> None:
    """Simulations a second from the start, one rollout each, beside OpenSpiel's C++ (target 20)."""
    simulations, rules = 5000, pyspiel.load_game("nine_mens_morris")
    rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
    theirs = pyspiel.MCTSBot(rules, rollouts, 2**0.5, simulations, 1000, False, 1, False)
    ours = merels.Bot(f"mcts:simulations={simulations}", seed=1)
    works: list[Callable[[], object]] = [
        lambda: ours.choose(merels.Game()),
        lambda: theirs.step(rules.new_initial_state()),
    ]
    best = [0.0, 0.0]
    for _ in range(20):
        for index, work in enumerate(works):
            began = time.perf_counter()
            work()
            best[index] = max(best[index], simulations / (time.perf_counter() - began))
    print(f"| merels {best[0]:,.0f} | OpenSpiel {best[1]:,.0f} | ratio {best[0] / best[1]:.1f} |")


def sanmill() -> None:
    """search against Sanmill, 50 ms each, 400 games from four random placements (target 65%)."""
    if "SANMILL" not in os.environ:
        print("SKIPPED: SANMILL is not set to the command of that engine")
        return
    score = merels.arena(
        "search:ms=50",
        f"uci:{os.environ['SANMILL']}",
        400,
        seed=1,
        threads=THREADS,
        engine_ms=50,
        engine_options=SANMILL_AT_FULL_STRENGTH,
    )
    row("search:ms=50", score)


if __name__ == "__main__":
    for part in (ladder, greedy, overrun, mcts, sanmill):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n{part.__doc__}\n")
            part()
