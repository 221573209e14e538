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


def filling(reuse: bool = False, **options: Any) -> Work:
    """The limit of a batch: merely setting every byte of its arrays."""
    held = [array.view(np.uint8) for array in merels.BatchEnv(GAMES, **options).reset()[:2]]

    def work() -> int:
        for _ in range(300):
            for array in held if reuse else [np.empty_like(array) for array in held]:
                array.fill(1)
        return 300 * GAMES

    return work


def stateless() -> Work:
    env = merels.BatchEnv(GAMES, seed=1)
    for _ in range(300):
        env.step(env.random_actions())
    states, actions = env.states, env.random_actions()
    return lambda: sum(len(states.apply(actions)) for _ in range(300))


def rollouts() -> int:
    return 20 * len(merels.rollouts([merels.State()] * GAMES, 20, seed=1))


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


def best_rates(*works: Work) -> list[float]:
    """Millions a second. The works take turns, so that all meet the same noise."""
    best = [0.0] * len(works)
    for _ in range(ROUNDS):
        for index, work in enumerate(works):
            began = time.perf_counter()
            best[index] = max(best[index], work() / (time.perf_counter() - began) / 1e6)
    return best


def compare(label: str, target: str, *works: Work) -> None:
    """Our work, the peer's, and perhaps the filling that limits ours."""
    ours, other, *limit = best_rates(*works)
    times = " | ".join(f"{1000 / rate:5.1f}" for rate in (ours, *limit)) if limit else f"{'|':>7}"
    print(f"| {label:40} | {ours:6.2f} | {other:5.3f} | {ours / other:6.2f} | {target:6} | {times}")


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    # First, while no other work has raised the peak.
    env = merels.BatchEnv(GAMES, "tabletop", seed=1)
    for step in range(100_000):
        env.step(env.random_actions())
        if step + 1 in (1000, 100_000):
            print(f"Peak memory after {(step + 1) * GAMES:,} steps: {peak_megabytes():.1f} MB")

    print(f"\nMillions a second, by the wall clock: the best of {ROUNDS} runs.")
    print(f"Lanes: {merels.LANES}.")
    print("The last two columns are nanoseconds for one game's step, and to fill its arrays.\n")
    print(f"| {'One thread':40} | merels |  peer |  ratio | target |  step |  fill")
    print(f"|{'-' * 42}|-------:|------:|-------:|--------|------:|------:")
    compare("Loop of legal moves, choice and play", "2", merels_loop, openspiel_loop)
    small: dict[str, Any] = {"reuse": True, "dtype": "uint8"}
    for label, target, options in [
        ("BatchEnv, flat float32, fresh arrays", "70", {}),
        ("BatchEnv, flat bytes, reused buffers", "100", small),
        ("The same with masks of bits", "200", {**small, "mask": "bits"}),
        ("BatchEnv, float32 planes, fresh arrays", "25", {"layout": "planes"}),
        ("Bytes and bits under six", "", {**small, "mask": "bits", "rules": "six"}),
        ("Bytes under morabaraba, with no lanes", "", {**small, "rules": "morabaraba"}),
        ("Bytes against the opponent random", "", {**small, "opponent": "random"}),
    ]:
        compare(label, target, batch(**options), openspiel_observed, filling(**options))
    compare("States.apply", "", stateless(), openspiel_loop)
    ours, connect_four = merels.pettingzoo.env(), pettingzoo.make("aec", "classic/connect_four-v3")
    compare("PettingZoo", "2", partial(agent_loop, ours), partial(agent_loop, connect_four))
    print(f"\nRollouts from the start: {best_rates(rollouts)[0]:.2f} million games a second.")


if __name__ == "__main__":
    main()
