"""Prints the Python package's speed beside OpenSpiel's and PettingZoo's. See `scripts/bench`."""

import random
import resource
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pettingzoo
import pyspiel
from open_spiel.python.observation import make_observation

import merels
import merels.pettingzoo

ROUNDS = 40
GAMES = 1024

Work = Callable[[], int]


def merels_loop() -> int:
    moves = 0
    for _ in range(400):
        game = merels.Game()
        while legal := game.legal_moves():
            game.play(random.choice(legal))
            moves += 1
    return moves


def openspiel_loop() -> int:
    """Its captures are steps of their own, and each is counted, which flatters it a little."""
    steps, rules = 0, pyspiel.load_game("nine_mens_morris")
    for _ in range(250):
        state = rules.new_initial_state()
        while legal := state.legal_actions():
            state.apply_action(random.choice(legal))
            steps += 1
    return steps


def openspiel_observed() -> int:
    """With the fastest way that it offers to get observations and masks: reused buffers."""
    steps, rules = 0, pyspiel.load_game("nine_mens_morris")
    observation, mask = make_observation(rules), np.zeros(600, np.bool_)
    for _ in range(100):
        state = rules.new_initial_state()
        while legal := state.legal_actions():
            observation.set_from(state, state.current_player())
            mask.fill(False)
            mask[legal] = True
            state.apply_action(random.choice(legal))
            steps += 1
    return steps


def batch(reuse: bool = False, **options: Any) -> Work:
    """Choosing the random actions is timed too. The games are in all phases by then."""
    env = merels.BatchEnv(GAMES, seed=1, **options)
    out = env.reset() if reuse else None

    def work() -> int:
        for _ in range(300):
            env.step(env.random_actions(), out=out)
        return 300 * GAMES

    work()
    return work


def agent_loop(env: Any) -> int:
    steps = 0
    while steps < 2000:
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            legal = np.flatnonzero(seen["action_mask"])
            env.step(None if terminated or truncated else int(random.choice(legal)))
            steps += not (terminated or truncated)
    return steps


def compare(label: str, target: str, ours: Work, other: Work) -> None:
    best = [0.0, 0.0]
    for _ in range(ROUNDS):
        for index, work in enumerate((ours, other)):
            began = time.perf_counter()
            best[index] = max(best[index], work() / (time.perf_counter() - began) / 1e6)
    print(
        f"| {label:40} | {best[0]:6.2f} | {best[1]:5.3f} | {best[0] / best[1]:5.1f} | {target:6} |"
    )


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    # First, while no other work has raised the peak.
    env = merels.BatchEnv(GAMES, "tabletop", seed=1)
    for step in range(100_000):
        env.step(env.random_actions())
        if step + 1 in (1000, 100_000):
            print(f"Peak memory after {(step + 1) * GAMES:,} steps: {peak_megabytes():.1f} MB")

    print(f"\nMillions a second, by the wall clock: the best of {ROUNDS} runs.\n")
    print(f"| {'One thread':40} | merels |  peer | ratio | target |")
    print(f"|{'-' * 42}|-------:|------:|------:|--------|")
    compare("Loop of legal moves, choice and play", "2", merels_loop, openspiel_loop)
    for label, target, work in [
        ("BatchEnv, flat float32, fresh arrays", "40", batch()),
        ("BatchEnv, flat bytes, reused buffers", "100", batch(reuse=True, dtype="uint8")),
        ("BatchEnv, float32 planes, fresh arrays", "", batch(layout="planes")),
    ]:
        compare(label, target, work, openspiel_observed)
    ours, connect_four = merels.pettingzoo.env(), pettingzoo.make("aec", "classic/connect_four-v3")
    compare("PettingZoo", "2", partial(agent_loop, ours), partial(agent_loop, connect_four))


if __name__ == "__main__":
    main()
