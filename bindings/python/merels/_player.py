"""Every kind of player, and one way to ask any of them for moves."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from merels._arrays import Network, Policy, is_prediction
from merels._native import Bot, Encoder, Episode, Game, Move, RawEngine
from merels._network import NetworkBot, whole_moves
from merels._states import Mask, as_actions
from merels._tables import Tables
from merels.errors import IllegalMoveError, MerelsError

Player: TypeAlias = str | Bot | NetworkBot | Callable[[Game], Move | str | None] | Policy | Network
"""A bot or its name, "uci:COMMAND", a `NetworkBot`, or a function of a game or of a batch."""

Argument: TypeAlias = Literal["game", "batch"]


def argument_of(function: Callable[..., object], usual: Argument) -> Argument:
    """What a function takes. One that could take either gets the `usual` one, unless its first
    parameter is named `game`."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # A built-in function need not have a signature.
        return usual

    def takes(count: int) -> bool:
        try:
            signature.bind(*range(count))
        except TypeError:
            return False
        return True

    takes_game, takes_batch = takes(1), takes(2)
    if takes_game and takes_batch:
        return "game" if next(iter(signature.parameters)) == "game" else usual
    if not (takes_game or takes_batch):
        raise TypeError(f"a player takes (game) or (observation, mask), not {signature}")
    return "game" if takes_game else "batch"


def name_of(player: Player) -> str:
    if isinstance(player, str):
        return player
    if isinstance(player, Bot | NetworkBot):
        return player.name
    return getattr(player, "__name__", type(player).__name__)


class _AsNetwork:
    """A network as it is, or a `Policy` as a network that is sure of its actions."""

    def __init__(self, function: Network | Policy, mask: Mask) -> None:
        self._function, self._mask, self.has_values = function, mask, True

    def __call__(self, seen: NDArray[Any], mask: NDArray[np.bool_]) -> tuple[ArrayLike, ArrayLike]:
        given: Any = np.packbits(mask, 1, "little") if self._mask == "bits" else mask.copy()
        answer: Any = self._function(seen, given)
        if is_prediction(answer):
            prediction: tuple[ArrayLike, ArrayLike] = answer
            return prediction
        actions, self.has_values = as_actions(answer, "a policy's"), False
        if len(actions) != len(mask):
            raise MerelsError(f"got {len(actions)} actions for {len(mask)} states", "wrong_length")
        priors = mask & (actions[:, None] == np.arange(mask.shape[1]))
        if not priors.any(1).all():
            row = priors.any(1).argmin()
            raise IllegalMoveError(f"action {actions[row]} in row {row} is masked", "bad_value")
        return priors, np.zeros(len(mask))


class Mover:
    """Any player, as something that gives a whole move in each of some games.

    A function of a batch sees what `encoder` makes. A bot's name gets `seed`, and "perfect" plays
    from `tables`.
    """

    mind: Bot | RawEngine | NetworkBot | Callable[[Game], Move | str | None]

    def __init__(
        self,
        player: Player | RawEngine,
        usual: Argument = "game",
        *,
        encoder: Encoder | None = None,
        mask: Mask = "bool",
        seed: int | None = None,
        tables: Tables | None = None,
    ) -> None:
        self.player = player
        function: Any = player
        if isinstance(player, str):
            name = f"perfect:{tables.folder}" if tables and player == "perfect" else player
            self.mind = RawEngine.named(name) or Bot(name, seed)
        elif isinstance(player, Bot | RawEngine | NetworkBot):
            self.mind = player
        elif not callable(player):
            found = type(player).__name__
            raise TypeError(f"a player is a bot, its name, a NetworkBot or a function, not {found}")
        elif argument_of(player, usual) == "game":
            self.mind = function
        else:
            seen = encoder or Encoder()
            self.mind = NetworkBot(
                _AsNetwork(function, mask),
                layout=seen.layout,
                dtype=seen.dtype,
                version=seen.version,
            )

    def moves(self, games: Sequence[Game]) -> list[Move]:
        """None of the games is over, or has a pass due."""
        return self.moves_and_values(games)[0]

    def moves_and_values(self, games: Sequence[Game]) -> tuple[list[Move], list[float] | None]:
        """The same, with its values before the moves if it has any."""
        if not (isinstance(self.mind, NetworkBot) and games):
            return list(map(self._move, games)), None
        moves, values = whole_moves(list(map(Episode, games)), self.mind)
        only_acts = isinstance(self.mind.network, _AsNetwork) and not self.mind.network.has_values
        return moves, None if only_acts else values.tolist()

    def _move(self, game: Game) -> Move:
        move = self.mind(game.copy()) if callable(self.mind) else self.mind.choose(game)
        if move is None:
            raise IllegalMoveError(f"the player gave no move in {game.position}", "bad_value")
        return Move(move)
