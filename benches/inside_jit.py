"""Measures `merels.jax` beside Pgx, and holds it to `BatchEnv` for ten million steps."""

import argparse
import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import pgx

import merels
import merels.jax

STEPS, ROUNDS = 64, 7
AGREEMENT_STEPS, AGREEMENT_GAMES = 10_000_000, 1024
RULES = (
    *("standard", "tabletop", "lasker", "twelve", "six", "three"),
    *("twelve,max_captures=2,protection=always,quiet_limit=10", "six,pieces=8,flying=true"),
    *("lasker,board=six,pieces=4,repetition=2,quiet_limit=0", "three,pieces=4,quiet_limit=200"),
)


def playing(env: Any, batch: int) -> dict[str, Callable[[], object]]:
    """Two compiled runs of the same random games: one is given its actions, and one draws them."""
    step, start = jax.vmap(env.step), jax.vmap(env.init)(jax.random.split(jax.random.key(1), batch))

    def draw(state: Any, key: jax.Array) -> tuple[Any, jax.Array]:
        action = jax.random.categorical(key, jnp.log(state.legal_action_mask))
        return step(state, action), action

    keys = jax.random.split(jax.random.key(2), STEPS)
    drawing = jax.jit(lambda state, keys: jax.lax.scan(draw, state, keys))
    # A loop with a barrier, so that the compiler cannot leave out an array that nothing reads.
    whole = jax.jit(
        lambda state, actions: jax.lax.scan(
            lambda it, action: (jax.lax.optimization_barrier(step(it, action)), ()), state, actions
        )
    )
    actions = drawing(start, keys)[1]
    return {"given": lambda: whole(start, actions), "drawn": lambda: drawing(start, keys)}


def speeds(batch: int) -> None:
    envs = {name: merels.jax.make(name) for name in ("standard", "twelve", "six")}
    peers = {name: pgx.make(name) for name in ("othello", "connect_four")}
    runs = {name: playing(env, batch) for name, env in (envs | peers).items()}
    rates = {name: dict.fromkeys(run, 0.0) for name, run in runs.items()}
    for _ in range(ROUNDS):
        for name, run in runs.items():
            for kind, work in run.items():
                began = time.perf_counter()
                jax.block_until_ready(work())
                rate = STEPS * batch / (time.perf_counter() - began) / 1e6
                rates[name][kind] = max(rates[name][kind], rate)
    print(f"Millions of steps a second on {jax.devices()[0].device_kind}, {batch} games at once")
    for name, best in rates.items():
        print(f"| `{name}` | {best['given']:.2f} | {best['drawn']:.2f} |")


def agreement(rules: str) -> int:
    """Gives how many games ended."""
    env, ended = merels.jax.make(rules, version=2, max_turns=400), 0
    native = merels.BatchEnv(AGREEMENT_GAMES, rules, seed=1, version=2, max_turns=400)
    step, restart = jax.jit(jax.vmap(env.step)), jax.jit(jax.vmap(env.restart))
    native.reset()
    state = env.from_merels(native.states)
    for _ in range(-(-AGREEMENT_STEPS // (len(RULES) * AGREEMENT_GAMES))):
        batch = native.step(actions := native.random_actions())
        state, last = restart(after := step(state, actions)), native.finished()
        shown = state.observation, state.legal_action_mask, state.current_player
        for ours, theirs in zip(
            (*shown, after.rewards, after.terminated, after.truncated), batch, strict=True
        ):
            np.testing.assert_array_equal(ours, theirs)
        np.testing.assert_array_equal(np.asarray(after.observation)[last.games], last.observation)
        endings = [merels.jax.ENDINGS[it] for it in np.asarray(after.ending)[last.games]]
        np.testing.assert_equal(endings, [it and it.reason for it in last.outcomes])
        ended += len(endings)
    return ended


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("batches", nargs="*", type=int, default=[1024])
    for size in parser.parse_args().batches:
        speeds(size)
    games = sum(map(agreement, RULES))
    print(f"It agrees with BatchEnv in {AGREEMENT_STEPS:,} steps, in which {games:,} games ended.")
