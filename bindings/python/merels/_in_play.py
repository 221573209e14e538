"""The game that a coach is asked about."""

from typing import TypeAlias

from merels._native import Game, Move, Position, State
from merels._touch import Touchable

InPlay: TypeAlias = Game | Position | State | Touchable


def game_of(at: InPlay) -> Game:
    if isinstance(at, Game):
        return at
    if isinstance(at, Touchable):
        return at.game
    if isinstance(at, Position | State):
        return Game(position=at if isinstance(at, Position) else at.position)
    raise TypeError(f"expected a Game, a Position, a State or a Session, not {type(at).__name__}")


def partial_move_of(at: InPlay) -> Move | None:
    if isinstance(at, Touchable):
        return at.view().partial_move
    return at.partial_move if isinstance(at, State) else None
