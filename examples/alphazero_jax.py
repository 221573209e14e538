"""Trains a player of six men's morris from nothing, with the game and the search inside `jit`.

Run it again with the same --out to go on from its weights.
"""

import argparse
import contextlib
import time
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import mctx
import numpy as np
import optax
from jax import Array
from tqdm.auto import tqdm

import merels
import merels.jax
from merels.jax import State

Weights = dict[str, Array]

WIDTH, BLOCKS = 32, 3
GAMES, STEPS, SIMULATIONS = 128, 16, 16  # A round takes so many steps in so many games.
MINIBATCH, REUSE, LEARNING_RATE = 256, 4, 0.005
CARELESS = 0.15  # The share of random actions, which lead to positions that need punishing.
TRUST = 0.8  # How far a step's value is taken from the next step, rather than its own search.

env, board = merels.jax.make("six", layout="points", version=2), merels.Board("six")
EDGES = np.array([[a in board.neighbours(b) for a in board.points] for b in board.points], "f")
LINES = np.array([[point in line for point in board.points] for line in board.lines], "f")
optimiser = optax.chain(optax.clip_by_global_norm(2.0), optax.scale_by_adam())


def new_weights(key: Array) -> Weights:
    """Each matrix has a last row for its bias."""
    shapes = {"stem": (env.observation_shape[1], WIDTH), "policy": (WIDTH, 1 + 8 + 8)}
    shapes |= {"pool": (2 * WIDTH, WIDTH), "value": (WIDTH, 1)}
    for at in range(BLOCKS):
        shapes |= {f"{name}{at}": (WIDTH, WIDTH) for name in ("line", "board", "out")}
        shapes[f"point{at}"] = 3 * WIDTH, WIDTH
    keys = dict(zip(shapes, jax.random.split(key, len(shapes)), strict=True))
    return {
        name: jax.random.normal(keys[name], (inputs + 1, outputs)) / (3 * inputs) ** 0.5
        for name, (inputs, outputs) in shapes.items()
    }


@jax.jit
def network(weights: Weights, observation: Array, mask: Array) -> tuple[Array, Array]:
    """Each point hears from its neighbours, its lines and the whole board."""

    def layer(name: str, *inputs: Array) -> Array:
        return jnp.concatenate(inputs, -1) @ weights[name][:-1] + weights[name][-1]

    points = layer("stem", observation.swapaxes(0, 1))  # Points, states, features.
    for at in range(BLOCKS):
        said = jax.nn.relu(layer(f"line{at}", jnp.tensordot(LINES, points, 1)))
        heard = points, jnp.tensordot(EDGES, points, 1), jnp.tensordot(LINES.T, said, 1)
        mixed = layer(f"point{at}", *heard) + layer(f"board{at}", points.mean(0))
        points += layer(f"out{at}", jax.nn.relu(mixed))
    here, leaving, arriving = jnp.split(layer("policy", points).swapaxes(0, 1), [1, 9], 2)
    logits = jnp.hstack([here[..., 0], (leaving @ arriving.mT).reshape(len(mask), -1)])
    value = layer("value", jax.nn.relu(layer("pool", points.mean(0), points.max(0))))
    return jnp.where(mask, logits, -1e4), jnp.tanh(value[:, 0])


def advance(state: State, action: Array) -> tuple[State, Array, Array]:
    """The next states, the actors' rewards, and what turns the next values into the actors'.

    That discount is +1 after a mill, since the same player goes on to capture.
    """
    after = jax.vmap(env.step)(state, action)
    reward = after.rewards[jnp.arange(len(action)), state.current_player]
    sign = jnp.where(after.current_player == state.current_player, 1.0, -1.0)
    return after, reward, jnp.where(after.terminated, 0.0, sign)


def search(weights: Weights, key: Array, state: State, simulations: int = SIMULATIONS) -> Any:
    def expand(weights: Weights, _: Array, action: Array, state: State) -> tuple[Any, State]:
        after, reward, discount = advance(state, action)
        logits, value = network(weights, after.observation, after.legal_action_mask)
        value = jnp.where(after.terminated, 0.0, value)
        step = {"reward": reward, "discount": discount, "prior_logits": logits, "value": value}
        return mctx.RecurrentFnOutput(**step), after

    logits, value = network(weights, state.observation, state.legal_action_mask)
    root = mctx.RootFnOutput(prior_logits=logits, value=value, embedding=state)
    options = {"invalid_actions": ~state.legal_action_mask, "max_num_considered_actions": 8}
    return mctx.gumbel_muzero_policy(weights, key, root, expand, simulations, **options)


@jax.jit
def play(weights: Weights, key: Array, state: State) -> tuple[State, tuple[Array, ...]]:
    """Goes on with the games. Gives each step's observation, mask, policy and value."""

    def act(state: State, key: Array) -> tuple[State, Any]:
        searching, drawing, choosing = jax.random.split(key, 3)
        found, mask = search(weights, searching, state), state.legal_action_mask
        value = (found.action_weights * found.search_tree.summary().qvalues).sum(1)
        is_careless = jax.random.bernoulli(choosing, CARELESS, (GAMES,))
        action = jnp.where(
            is_careless, jax.random.categorical(drawing, jnp.log(mask)), found.action
        )
        after, reward, discount = advance(state, action)
        seen = state.observation, mask, found.action_weights
        return jax.vmap(env.restart)(after), (seen, (value, reward, discount, ~is_careless * TRUST))

    def look_back(following: Array, step: Any) -> tuple[Array, Array]:
        value, reward, discount, trust = step
        value += trust * (reward + discount * following - value)
        return value, value

    state, (seen, steps) = jax.lax.scan(act, state, jax.random.split(key, STEPS))
    last = network(weights, state.observation, state.legal_action_mask)[1]
    values = jax.lax.scan(look_back, last, steps, reverse=True)[1]
    return state, tuple(it.reshape(-1, *it.shape[2:]) for it in (*seen, values))


@jax.jit
def learn(weights: Weights, moments: Any, key: Array, samples: Any, rate: float) -> Any:
    def loss(weights: Weights, rows: Array) -> Any:
        observation, mask, policy, value = (it[rows] for it in samples)
        logits, guess = network(weights, observation, mask)
        return (optax.softmax_cross_entropy(logits, policy) + 3 * (guess - value) ** 2).mean()

    def update(so_far: Any, rows: Array) -> Any:
        change, moments = optimiser.update(jax.grad(loss)(so_far[0], rows), so_far[1])
        return (jax.tree.map(lambda it, by: it - rate * by, so_far[0], change), moments), None

    rows = jax.random.permutation(key, GAMES * STEPS * REUSE) // REUSE
    return jax.lax.scan(update, (weights, moments), rows.reshape(-1, MINIBATCH))[0]


def as_bot(weights: Weights, simulations: int) -> merels.NetworkBot:
    def predict(observation: Any, mask: Any) -> tuple[Any, Any]:
        rows = np.arange(1 << (len(mask) - 1).bit_length()) % len(mask)  # Few shapes to compile.
        logits, values = jax.device_get(network(weights, observation[rows], mask[rows]))
        return np.exp(logits - logits.max(1, keepdims=True))[: len(mask)], values[: len(mask)]

    thought = merels.Gumbel(simulations) if simulations else None
    return merels.NetworkBot(predict, thought, layout="points", version=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="how much longer to train")
    parser.add_argument("--out", type=Path, default=Path("runs/jax"), metavar="DIR")
    parser.add_argument("--simulations", type=int, default=64, help="of the player at the end")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if not (args.minutes >= 0 and args.simulations >= 0):
        parser.error("--minutes and --simulations must be at least 0")
    args.out.mkdir(parents=True, exist_ok=True)
    key, saved, draft = jax.random.key(args.seed), args.out / "weights.npz", args.out / "new.npz"
    weights: Any = dict(np.load(saved)) if saved.exists() else new_weights(key)
    moments, state = optimiser.init(weights), jax.vmap(env.init)(jax.random.split(key, GAMES))
    began, seconds = time.monotonic(), 60 * args.minutes
    with tqdm(total=round(seconds), unit="s") as bar, contextlib.suppress(KeyboardInterrupt):
        while (spent := time.monotonic() - began) < seconds:
            bar.update(int(spent) - bar.n)
            key, playing, learning = jax.random.split(key, 3)
            state, samples = play(weights, playing, state)
            rate = LEARNING_RATE * min(1, 2 * (1 - spent / seconds))
            weights, moments = learn(weights, moments, learning, samples, rate)
            np.savez(draft, **weights)
            draft.replace(saved)

    bot, tables = as_bot(weights, args.simulations), merels.Tables("six")
    print(merels.grade(bot, tables), merels.exploit(bot, tables, seed=1), sep="\n")
    print(merels.arena(bot, "greedy", 200, rules="six", seed=1, threads=64))


if __name__ == "__main__":
    main()
