"""Games of a network against itself."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from merels import _native
from merels._arguments import check_counts
from merels._arrays import Network, checked, spread
from merels._memory import reports_memory
from merels._native import Encoder, Outcome, Position, Rules, State
from merels._network import Gumbel, Puct, check_parts
from merels._starts import Start, read_starts
from merels._states import States
from merels._tasks import in_parts, keeping_on_interrupt, progress_bar, shared_seed

_Part: TypeAlias = tuple[dict[str, Any], list[Outcome | None]]
_USUAL_SEARCH = Gumbel()


@dataclass(frozen=True, eq=False)
class Samples:
    """The steps of some games, with a row for each, game after game."""

    observation: NDArray[Any]
    action_mask: NDArray[np.bool_]
    policy: NDArray[np.float32]
    """The search's policy, to train the priors on."""
    value: NDArray[np.float32]
    """The game's result for `player`, or the last search's value if it was cut short."""
    search_value: NDArray[np.float32]
    """What the search made of the state, for `player`."""
    action: NDArray[np.int64]
    player: NDArray[np.int8]
    game: NDArray[np.int64]
    outcomes: list[Outcome | None]
    """One for each game, with None if it was cut short."""
    states: States | None = None
    """The state before each step, for tables to label. Samples that the first release stored have
    none."""

    def __len__(self) -> int:
        return len(self.action)

    def __repr__(self) -> str:
        return f"<Samples of {len(self)} steps from {len(self.outcomes)} games>"


def _play(encoder: Encoder, network: Network, *arguments: Any) -> None:
    _native.self_play(encoder, checked(network), *arguments)


@reports_memory
def _play_to_send(play: Callable[..., None], first: int, end: int) -> _Part:
    """Masks would be most of what crosses the network, so they go as bits."""
    parts: list[_Part] = []
    play((first, end), lambda: None, parts.append)
    arrays, outcomes = parts[0]
    return {**arrays, "action_mask": np.packbits(arrays["action_mask"], axis=1)}, outcomes


def _samples(parts: list[_Part]) -> Samples:
    def joined(name: str) -> Any:
        each = [arrays[name] for arrays, _ in parts]
        if name == "states":
            return States.concatenate(map(States._of, each))
        return np.concatenate(each) if len(each) > 1 else each[0]

    arrays = {name: joined(name) for name in parts[0][0]}
    policy = spread(arrays.pop("shares"), arrays["action_mask"])
    return Samples(**arrays, policy=policy, outcomes=[it for _, some in parts for it in some])


@reports_memory
def self_play(
    network: Network,
    games: int = 256,
    search: Puct | Gumbel | None = _USUAL_SEARCH,
    *,
    rules: Rules | str | None = None,
    position: Position | State | str | None = None,
    starts: Iterable[Start] | None = None,
    seed: int | None = None,
    batch: int = 256,
    max_turns: int = 300,
    random_turns: int = 0,
    executor: Executor | None = None,
    layout: str = "flat",
    dtype: DTypeLike = "float32",
    version: int = 1,
    progress: bool | None = None,
) -> Samples:
    """Play games of a network against itself, and return their steps to train on.

    `batch` games are played at once, and the network gets that many states at most. An `executor`
    gets a task for each `batch` games, with the network as it is now.

    Each game begins at `position`, or at the next of `starts`, with from none to `random_turns`
    random moves, which give no samples. It is cut short `max_turns` whole moves later. With no
    `search`, actions are drawn from the priors.
    `layout`, `dtype` and `version` are those of `Encoder`. After Ctrl-C, the `KeyboardInterrupt`
    has the samples of the games that had ended as its `result`.
    """
    check_parts(network, search)
    check_counts(1, 2**32 - 1, games=games, max_turns=max_turns)
    check_counts(1, 2**16, batch=batch)
    check_counts(0, 2**16 - 1, random_turns=random_turns)
    read = read_starts(rules, position, starts)
    states = States(it if isinstance(it, State) else State(position=it) for it in read)
    terms = {
        "search": search,
        "seed": shared_seed(seed),
        "batch": batch,
        "max_turns": max_turns,
        "random_turns": random_turns,
    }
    encoder = Encoder(states.rules, layout, dtype, version)
    play = functools.partial(_play, encoder, network, states._raw, terms)
    parts: list[_Part] = []

    def receive(part: _Part) -> None:
        arrays, outcomes = part
        bits = np.unpackbits(arrays["action_mask"], axis=1, count=encoder.action_count)
        parts.append(({**arrays, "action_mask": bits.view(np.bool_)}, outcomes))
        bar.update(len(outcomes))

    def so_far() -> Samples:
        if not parts:  # Playing no games gives empty arrays of the right shapes.
            play((0, 0), bar.update, parts.append)
        return _samples(parts)

    with progress_bar(progress, total=games, unit="game") as bar, keeping_on_interrupt(so_far):
        if executor is None:
            play((0, games), bar.update, parts.append)
        else:
            in_parts(executor, functools.partial(_play_to_send, play), games, batch, receive)
    return so_far()
