"""Many games, stepped together."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from merels._native import Bot, Encoder, Outcome, RawBatchEnv, Rules, State
from merels.errors import MerelsError

Policy: TypeAlias = Callable[[NDArray[Any], NDArray[np.bool_]], ArrayLike]
"""Takes the observations and action masks of some games, and returns an action for each."""


class Batch(NamedTuple):
    """What a step gives, with a row for each game.

    The first three describe the present state, which is a new game's if one has just ended.
    The last three describe the step.
    """

    observation: NDArray[Any]
    action_mask: NDArray[np.bool_]
    player: NDArray[np.int8]
    """Who acts next: 0 for White, 1 for Black."""
    reward: NDArray[np.float32]
    """A column for White and one for Black: 1 for a win, -1 for a loss."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Finished(NamedTuple):
    """The games that the latest step ended, with a row for each."""

    games: NDArray[np.int64]
    observation: NDArray[Any]
    """The last state, as `player` sees it."""
    player: NDArray[np.int8]
    """The learner's side if there is an opponent, and otherwise the side to move."""
    outcomes: list[Outcome | None]
    """None for a game that was truncated."""


def as_actions(actions: ArrayLike, whose: str = "the") -> NDArray[np.int64]:
    expected = f"{whose} actions must be one integer for each game"
    try:
        array = np.asarray(actions)
    except ValueError as error:
        raise MerelsError(f"{expected}, not a ragged sequence", "bad_value") from error
    if array.ndim != 1 or array.dtype.kind not in "iu":
        found = f"{array.dtype} of shape {array.shape}"
        raise MerelsError(f"{expected}, not {found}", "bad_value")
    return array.astype(np.int64)


class BatchEnv:
    """`n` games that step in one call, and restart as they finish.

    Without an `opponent` you play both sides. With one (a bot's name, or a `Policy`) you play
    one side, which alternates from game to game. `max_turns` truncates a game after that many
    whole moves. `layout`, `dtype` and `version` are those of `Encoder`.

    A seed gives the same results whatever the number of `threads`. A call that raises, also
    from inside the opponent, has changed nothing.
    """

    encoder: Encoder

    def __init__(
        self,
        n: int,
        rules: Rules | str | None = None,
        seed: int | None = None,
        threads: int = 1,
        *,
        max_turns: int | None = None,
        opponent: str | Policy | None = None,
        layout: str = "flat",
        dtype: DTypeLike = "float32",
        version: int = 1,
    ) -> None:
        self.encoder = Encoder(rules, layout, dtype, version)
        self._raw = RawBatchEnv(self.encoder, n, seed, threads, max_turns)
        self.opponent = opponent
        self._n, self._threads, self._max_turns, self._has_begun = int(n), threads, max_turns, False

    def __len__(self) -> int:
        return self._n

    @property
    def rules(self) -> Rules:
        """The rules of all its games."""
        return self.encoder.rules

    @property
    def threads(self) -> int:
        """How many threads share the games."""
        return self._threads

    @property
    def max_turns(self) -> int | None:
        """After how many whole moves a game is truncated."""
        return self._max_turns

    @property
    def opponent(self) -> str | Policy | None:
        """Who answers your moves. It can be changed between steps."""
        return self._opponent

    @opponent.setter
    def opponent(self, opponent: str | Policy | None) -> None:
        if not (opponent is None or isinstance(opponent, str) or callable(opponent)):
            raise TypeError(f"an opponent is a bot's name or a function, not {opponent!r}")
        self._opponent = Bot(opponent).name if isinstance(opponent, str) else opponent

    def reset(self, seed: int | None = None, *, out: Batch | None = None) -> Batch:
        """Restart every game. Against an opponent, you are White in the even ones."""
        out = self._arrays(out)
        self._raw.reset(self.encoder, out, self._raw_opponent(), seed)
        self._has_begun = True
        return out

    def step(self, actions: ArrayLike, *, out: Batch | None = None) -> Batch:
        """Take one action in each game.

        The arrays are new, unless you pass an earlier batch as `out` to be overwritten: then
        copy what you still need of it, such as `player`.
        An illegal action raises `IllegalMoveError`, whose `game` says where.
        """
        out = self._arrays(out)
        self._begun().step(self.encoder, out, self._raw_opponent(), as_actions(actions))
        return out

    def observe(self, *, out: Batch | None = None) -> Batch:
        """The latest batch again, as after unpickling."""
        out = self._arrays(out)
        self._begun().observe(self.encoder, out)
        return out

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, chosen uniformly."""
        return self._begun().random_actions()

    def finished(self) -> Finished:
        """The games that the latest step ended, with their last observations."""
        return Finished(*self._raw.finished(self.encoder))

    def get_states(self) -> list[State]:
        """The present state of each game."""
        return self._begun().states()

    def set_states(self, states: Iterable[State]) -> Batch:
        """Begin a new game from each state, in which you play the side to move."""
        self._raw.set_states(states)
        self._has_begun = True
        return self.observe()

    def _begun(self) -> RawBatchEnv:
        """The games, reset if they never were, so that an opponent has opened half of them."""
        if not self._has_begun:
            self.reset()
        return self._raw

    def _arrays(self, out: Batch | None) -> Batch:
        if out is not None:
            if not isinstance(out, Batch):
                raise TypeError(f"out must be a Batch, not {type(out).__name__}")
            return out
        n, encoder = self._n, self.encoder
        return Batch(
            np.empty((n, *encoder.shape), encoder.dtype),
            np.empty((n, encoder.action_count), np.bool_),
            np.empty(n, np.int8),
            np.empty((n, 2), np.float32),
            np.empty(n, np.bool_),
            np.empty(n, np.bool_),
        )

    def _raw_opponent(self) -> str | Callable[[list[State]], NDArray[np.int64]] | None:
        policy, encoder = self._opponent, self.encoder
        if not callable(policy):
            return policy
        return lambda states: as_actions(
            policy(encoder.encode(states), encoder.action_masks(states)), "the opponent's"
        )

    def __copy__(self) -> BatchEnv:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _raw=copy.copy(self._raw))
        return twin

    def __repr__(self) -> str:
        return f"<BatchEnv of {self._n} games of {self.rules}, opponent: {self._opponent}>"
