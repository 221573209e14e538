"""The searches that a network guides, and the bot that they make."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from merels import _native
from merels._arguments import check_counts
from merels._arrays import Network, checked, spread
from merels._memory import reports_memory
from merels._native import Encoder, Episode, Game, Move, Position, State

Where: TypeAlias = Game | Position | State | Episode


@dataclass(frozen=True)
class Puct:
    """AlphaZero's search. Its policy is the share of the visits that each action got."""

    simulations: int = 200
    _: KW_ONLY
    c: float = 1.5
    """The weight of the priors against the values."""
    noise: float = 0.25
    """In self-play, the share of the root's priors that is Dirichlet noise."""
    alpha: float = 0.5
    """The concentration of that noise."""
    temperature: float = 1.0
    """In self-play, actions are drawn by their visits to the power of one over this."""
    temperature_turns: int = 30
    """After this many whole moves, the most visited action is taken instead."""

    def __post_init__(self) -> None:
        check_counts(1, 2**24, simulations=self.simulations)
        check_counts(0, 2**32 - 1, temperature_turns=self.temperature_turns)
        _native.check_search(self)


@dataclass(frozen=True)
class Gumbel:
    """Gumbel search, which improves on the priors even with a few simulations."""

    simulations: int = 32
    _: KW_ONLY
    considered: int = 16
    """How many of the root's actions it begins with."""
    scale: float = 0.5
    """The weight of the values against the priors."""
    noise: float = 1.0
    """In self-play, the scale of the noise that picks the actions to consider."""

    def __post_init__(self) -> None:
        check_counts(1, 2**24, simulations=self.simulations)
        check_counts(1, 1000, considered=self.considered)
        _native.check_search(self)


class Decisions(NamedTuple):
    """What a search has concluded, with a row for each state."""

    action: NDArray[np.int64]
    policy: NDArray[np.float32]
    value: NDArray[np.float32]
    """For the player who acts."""


def check_parts(network: object, search: object) -> None:
    if not callable(network):
        raise TypeError(f"a network is a function, not {type(network).__name__}")
    if not isinstance(search, Puct | Gumbel | None):
        raise TypeError(f"a search is a Puct, a Gumbel or None, not {type(search).__name__}")


def episode_of(where: Where) -> Episode:
    if isinstance(where, Episode):
        return where
    return Episode(State(position=where) if isinstance(where, Position) else where)


class NetworkBot:
    """A network as a player, for `arena` and `grade`. It adds no noise, so it repeats itself.

    Without a `search` it takes the action with the highest prior. `layout`, `dtype` and `version`
    are those of `Encoder`. It pickles if the network does.
    """

    def __init__(
        self,
        network: Network,
        search: Puct | Gumbel | None = None,
        *,
        name: str = "network",
        layout: str = "flat",
        dtype: DTypeLike = "float32",
        version: int = 1,
    ) -> None:
        check_parts(network, search)
        self.network, self.search, self.name = network, search, name
        self._encoding = layout, Encoder(None, layout, dtype, version).dtype, version

    @reports_memory
    def decide(self, many: Iterable[Where]) -> Decisions:
        """The next action in each, searched together. All have the same rules, and none is over."""
        many = list(many)
        encoder = Encoder(episode_of(many[0]).state.rules if many else None, *self._encoding)
        found = _native.decide(encoder, checked(self.network), self.search, map(episode_of, many))
        policy = spread(found["shares"], found["action_mask"])
        return Decisions(found["action"], policy, found["search_value"])

    def choose(self, game: Game | Position) -> Move | None:
        """Its whole move in a game or position, or None if that is over."""
        if not isinstance(game, Game | Position):
            raise TypeError(f"expected a Game or a Position, not {type(game).__name__}")
        if game.is_over:
            return None
        if (game.position if isinstance(game, Game) else game).must_pass:
            return Move("pass")
        return whole_moves([episode_of(game)], self)[0][0]

    def __repr__(self) -> str:
        return f"NetworkBot({self.network!r}, {self.search})"


def whole_moves(episodes: list[Episode], bot: NetworkBot) -> tuple[list[Move], NDArray[np.float32]]:
    """Plays a move in each episode. Returns the moves, and the values before them."""
    starts = [episode.state for episode in episodes]
    actions: list[list[int]] = [[] for _ in episodes]
    moving = list(zip(episodes, actions, strict=True))
    values: list[NDArray[np.float32]] = []
    while moving:
        decisions = bot.decide(episode for episode, _ in moving)
        values.append(decisions.value)
        for (episode, so_far), action in zip(moving, decisions.action.tolist(), strict=True):
            episode.apply(action)
            so_far.append(action)
        moving = [it for it in moving if it[0].state.partial_move is not None]
    return list(map(State.actions_to_move, starts, actions)), values[0]
