"""Prints the speed of self-play, alone and on Dask. See `scripts/bench`."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel
from distributed import Client, LocalCluster
from numpy.typing import NDArray
from open_spiel.python.algorithms import mcts

import merels

PRIORS, VALUES = np.full((256, 600), 1 / 600, np.float32), np.zeros(256, np.float32)


def constants(observation: NDArray[Any], mask: NDArray[Any]) -> tuple[Any, Any]:
    return PRIORS[: len(mask)], VALUES[: len(mask)]


class Dense:
    """A small network with random weights, which costs what a real one does."""

    def __init__(self) -> None:
        shapes, chance = [(53, 128), (128, 128), (128, 601)], np.random.default_rng(1)
        self.layers = [chance.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]

    def __call__(self, observation: NDArray[Any], mask: NDArray[Any]) -> tuple[Any, Any]:
        first, second, last = self.layers
        out = np.maximum(np.maximum(observation @ first, 0) @ second, 0) @ last
        return np.exp(out[:, 1:]), np.tanh(out[:, 0])


class Constants:
    """The same function, as OpenSpiel's search takes it."""

    def evaluate(self, state: Any) -> list[float]:
        return [0.0, 0.0]

    def prior(self, state: Any) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


def ours(search: Any, network: merels.Network = constants, games: int = 512, **options: Any) -> int:
    samples = merels.self_play(network, games, search, seed=1, max_turns=60, **options)
    return len(samples) * int(search.simulations)


def theirs(simulations: int) -> int:
    game, steps = pyspiel.load_game("nine_mens_morris"), 0
    puct, chance = mcts.SearchNode.puct_value, np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 1.5, simulations, Constants(), False, chance, puct, (0.25, 0.5))
    for _ in range(4):
        state = game.new_initial_state()
        while not state.is_terminal() and state.move_number() < 64:
            state.apply_action(bot.step(state))
            steps += 1
    return steps * simulations


def best_rates(*works: Callable[[], int]) -> list[float]:
    def rate(work: Callable[[], int]) -> float:
        began = time.perf_counter()
        return work() / (time.perf_counter() - began)

    rounds = [[rate(work) for work in works] for _ in range(3)]
    return [max(rates) for rates in zip(*rounds, strict=True)]


def one_thread() -> None:
    print("Simulations a second on one thread (target 1,000,000), beside OpenSpiel's Python MCTS")
    for search in merels.Gumbel(32), merels.Puct(64), merels.Puct(200):
        we, they = best_rates(partial(ours, search), partial(theirs, search.simulations))
        name = f"{type(search).__name__}({search.simulations})"
        print(f"| {name} | {we:,.0f} | {they:,.0f} | {we / they:.0f} |")


def two_workers() -> None:
    print("Two Dask workers against one (target 1.6)")
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster, Client(cluster) as client:
        first = [next(iter(client.nthreads()))]
        executors = client.get_executor(workers=first, pure=False), client.get_executor(pure=False)

        def match(executor: Any) -> int:
            merels.arena("level:6", "level:6", 160, seed=1, executor=executor, progress=False)
            return 160

        works: dict[str, Callable[..., int]] = {
            "With a small network, simulations": partial(ours, merels.Gumbel(), Dense(), 1024),
            "With constants, simulations": partial(ours, merels.Gumbel(), constants, 2048),
            "The arena, games": match,
        }
        for name, work in works.items():
            one, two = best_rates(*(partial(work, executor=it) for it in executors))
            print(f"| {name} a second | {one:,.0f} | {two:,.0f} | {two / one:.2f} |")


if __name__ == "__main__":
    one_thread()
    two_workers()
