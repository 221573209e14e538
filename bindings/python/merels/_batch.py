"""Many games, stepped together."""

from __future__ import annotations

import contextlib
import copy
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from merels._arrays import is_prediction, likeliest
from merels._memory import reports_memory
from merels._native import Bot, Encoder, Outcome, RawBatchEnv, RawEngine, RawStates, Rules, State
from merels._player import Mover, Player, argument_of
from merels._states import Mask, States, as_actions
from merels.errors import MerelsError, TablesError

Opponents: TypeAlias = Player | Sequence[Player]
"""One for all the games, or one for each."""

_RawOpponent: TypeAlias = str | Mover | Callable[[RawStates], NDArray[np.int64]]
_RawOpponents: TypeAlias = tuple[list[_RawOpponent], NDArray[np.uintp] | None]

_NO_PROCESS = -1


class Batch(NamedTuple):
    """What a step gives, with a row for each game.

    The first three describe the present state, which is a new game's if one has just ended.
    The last three describe the step.
    """

    observation: NDArray[Any]
    action_mask: NDArray[Any]
    """A bool for each id, or with `mask="bits"` a uint8 for every eight."""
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


def _distinct(opponents: Iterable[Player]) -> tuple[list[Player], list[int]]:
    """Each opponent once, and the place of each game's among them. A policy need not hash."""
    found: dict[str | int, tuple[int, Player]] = {}
    keyed = ((it if isinstance(it, str) else id(it), it) for it in opponents)
    places = [found.setdefault(key, (len(found), it))[0] for key, it in keyed]
    return [opponent for _, opponent in found.values()], places


class BatchEnv:
    """`n` games that step in one call, and restart as they finish.

    Without an `opponent` you play both sides. With one (a `Player`, or a list with one for each
    game) you play one side, which alternates from game to game. `max_turns` truncates a game after
    that many whole moves. `layout`, `dtype` and `version` are those of `Encoder`. With
    `mask="bits"`, masks are packed as by `numpy.packbits(mask, axis=1, bitorder="little")`, a
    policy's too.

    A seed gives the same results whatever the number of `threads`, and in every copy. With no
    seed, each copy has chance of its own. A call that raises, also from inside the opponent, has
    changed nothing.
    """

    encoder: Encoder
    _mask: Mask = "bool"
    _opponent: Player | tuple[Player, ...] | None
    _bots: dict[str, Bot | RawEngine]
    """The bots and engines that it names, held so that their tables and processes last."""
    _seated: _RawOpponents | None = None
    """Its opponents as the native batch takes them, once a step has needed that."""
    _chance_drawn_in: int | None = None
    """The process that drew its generators at random, or None if it has been given a seed."""

    def __init__(
        self,
        n: int,
        rules: Rules | str | None = None,
        seed: int | None = None,
        threads: int = 1,
        *,
        max_turns: int | None = None,
        opponent: Opponents | None = None,
        layout: str = "flat",
        dtype: DTypeLike = "float32",
        version: int = 1,
        mask: Mask = "bool",
    ) -> None:
        self.encoder, self._mask = Encoder(rules, layout, dtype, version), mask
        self.encoder.action_masks([], mask=mask)  # It refuses any other name.
        self._raw = RawBatchEnv(self.encoder, n, seed, threads, max_turns)
        self._n, self._threads, self._max_turns, self._has_begun = int(n), threads, max_turns, False
        self._chance_drawn_in = os.getpid() if seed is None else None
        self._bots = {}
        self.opponent = opponent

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
    def mask(self) -> Mask:
        """Whether its action masks are "bool" or packed as "bits"."""
        return self._mask

    @property
    def states(self) -> States:
        """A copy of the present state of each game, with no Python object for each."""
        return States._of(self._begun().states())

    @property
    def opponent(self) -> Opponents | None:
        """Who answers your moves. It can be changed between steps."""
        return self._opponent

    @opponent.setter
    def opponent(self, opponent: Opponents | None) -> None:
        bots: dict[str, Bot | RawEngine] = {}

        def checked(one: Player) -> Player:
            name = one.name if isinstance(one, Bot) else one
            if not isinstance(name, str):
                Mover(one, "batch")  # It refuses what is no player.
                return one
            bot = self._bots.get(name) or RawEngine.named(name) or Bot(name)
            name = bot.name if isinstance(bot, Bot) else name
            bots[name] = bot
            return name

        if isinstance(opponent, Sequence) and not isinstance(opponent, str | bytes):
            if len(opponent) != self._n:
                message = f"the list of opponents has {len(opponent)} elements, but needs {self._n}"
                raise MerelsError(message, "wrong_length")
            distinct, places = _distinct(opponent)
            distinct = list(map(checked, distinct))
            self._opponent = tuple(distinct[at] for at in places) if any(places) else distinct[0]
        else:
            self._opponent = None if opponent is None else checked(opponent)
        self._bots, self._seated = bots, None

    @reports_memory
    def reset(self, seed: int | None = None, *, out: Batch | None = None) -> Batch:
        """Restart every game. Against an opponent, you are White in the even ones."""
        out = self._arrays(out)
        self._with_own_chance().reset(self._target(out), self._raw_opponents(), seed)
        self._has_begun = True
        if seed is not None:
            self._chance_drawn_in = None
        return out

    def step(self, actions: ArrayLike, *, out: Batch | None = None) -> Batch:
        """Take one action in each game.

        The arrays are new, unless you pass an earlier batch as `out` to be overwritten: then
        copy what you still need of it, such as `player`.
        An illegal action raises `IllegalMoveError`, whose `game` says where.
        """
        out = self._arrays(out)
        self._begun().step(self._target(out), self._raw_opponents(), as_actions(actions))
        return out

    def observe(self, *, out: Batch | None = None) -> Batch:
        """The latest batch again, as after unpickling."""
        out = self._arrays(out)
        self._begun().observe(self._target(out))
        return out

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, chosen uniformly."""
        return self._begun().random_actions()

    def finished(self) -> Finished:
        """The games that the latest step ended, with their last observations."""
        return Finished(*self._raw.finished(self.encoder))

    def get_states(self) -> list[State]:
        """The present state of each game."""
        return self._begun().states().tolist()

    @reports_memory
    def set_states(self, states: Iterable[State]) -> Batch:
        """Begin a new game from each state, in which you play the side to move."""
        out = self._new_arrays()
        self._raw.set_states(states)
        self._has_begun = True
        return self.observe(out=out)

    # These four let an adapter treat a game as an environment of its own.

    def _state(self, game: int) -> State:
        return self._raw.state(game)

    def _opponent_in(self, game: int) -> Player | None:
        return self._opponent[game] if isinstance(self._opponent, tuple) else self._opponent

    def _set_opponent_in(self, games: Iterable[int], opponent: Player) -> None:
        each: list[Any] = list(map(self._opponent_in, range(self._n)))
        for game in games:
            each[game] = opponent
        self.opponent = each

    @reports_memory
    def _reset_games(self, players: Mapping[int, int], seed: int | None) -> Batch:
        """Restart some games, each with you as the player given."""
        out, chosen = self._new_arrays(), np.full(self._n, -1, np.int8)
        chosen[list(players)] = list(players.values())
        self._begun().reset_games(self._target(out), self._raw_opponents(), seed, chosen)
        if seed is not None:
            self._chance_drawn_in = None
        return out

    def _begun(self) -> RawBatchEnv:
        """The games, reset if they never were, so that an opponent has opened half of them."""
        if not self._has_begun:
            self.reset()
        return self._with_own_chance()

    def _with_own_chance(self) -> RawBatchEnv:
        """The games, with new generators if they are unseeded and have been copied or forked."""
        if self._chance_drawn_in is not None and self._chance_drawn_in != os.getpid():
            self._raw.reseed()
            self._chance_drawn_in = os.getpid()
        return self._raw

    def _arrays(self, out: Batch | None) -> Batch:
        if isinstance(out, Batch):
            return out
        if out is not None:
            raise TypeError(f"out must be a Batch, not {type(out).__name__}")
        return self._new_arrays()

    @reports_memory
    def _new_arrays(self) -> Batch:
        n, encoder = self._n, self.encoder
        ids = encoder.action_count
        return Batch(
            np.empty((n, *encoder.shape), encoder.dtype),
            np.empty((n, ids), np.bool_)
            if self._mask == "bool"
            else np.empty((n, -(-ids // 8)), np.uint8),
            np.empty(n, np.int8),
            np.empty((n, 2), np.float32),
            np.empty(n, np.bool_),
            np.empty(n, np.bool_),
        )

    def _target(self, out: Batch) -> tuple[Encoder, bool, Batch]:
        return self.encoder, self._mask == "bits", out

    def _raw_opponents(self) -> _RawOpponents:
        self._seated = self._seated or self._seat_opponents()
        return self._seated

    def _seat_opponents(self) -> _RawOpponents:
        if not isinstance(self._opponent, tuple):
            return [] if self._opponent is None else [self._raw_opponent(self._opponent)], None
        return self._several(self._opponent)

    @reports_memory
    def _several(self, each: Iterable[Player]) -> tuple[list[_RawOpponent], NDArray[np.uintp]]:
        distinct, places = _distinct(each)
        return list(map(self._raw_opponent, distinct)), np.array(places, np.uintp)

    def _raw_opponent(self, opponent: Player) -> _RawOpponent:
        if isinstance(opponent, str):
            engine = self._bots.get(opponent)
            return Mover(engine) if isinstance(engine, RawEngine) else opponent
        encoder, mask = self.encoder, self._mask
        # Bare states are the quickest to hand over, but they have no history.
        needs_history = "occurrences" in encoder.global_features
        if needs_history or not callable(opponent) or argument_of(opponent, "batch") == "game":
            return Mover(opponent, "batch", encoder=encoder, mask=mask)
        function: Callable[..., Any] = opponent

        def ask(raw: RawStates) -> NDArray[np.int64]:
            states = States._of(raw)
            answer = function(encoder.encode(states), encoder.action_masks(states, mask=mask))
            if is_prediction(answer):
                return likeliest(answer, encoder.action_masks(states))
            return as_actions(answer, "the opponent's")

        return ask

    def __getstate__(self) -> dict[str, Any]:
        drawn_in = None if self._chance_drawn_in is None else _NO_PROCESS
        return {**self.__dict__, "_bots": {}, "_seated": None, "_chance_drawn_in": drawn_in}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _bots={})
        # The games must open even where the opponent's tables are missing. A step will say so.
        with contextlib.suppress(TablesError):
            self.opponent = self._opponent

    @reports_memory
    def __copy__(self) -> BatchEnv:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__getstate__(), _raw=copy.copy(self._raw), _bots=self._bots)
        return twin

    def __repr__(self) -> str:
        return f"<BatchEnv of {self._n} games of {self.rules}, opponent: {self._opponent}>"
