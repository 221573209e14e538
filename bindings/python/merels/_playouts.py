"""Many random games in one call."""

from typing import NamedTuple

from merels import _native
from merels._native import Outcome, Position, Rules


class Playouts(NamedTuple):
    """How many random games had each ending, and their turns in all.

    The ending None is a game without limits that was given up after 65,535 quiet turns.
    """

    endings: dict[Outcome | None, int]
    turns: int


def playouts(
    games: int,
    *,
    rules: Rules | str | None = None,
    position: Position | str | None = None,
    seed: int | None = None,
) -> Playouts:
    """Play games that are uniformly random at each step."""
    endings, turns = _native.playouts(Position(rules, position), games, seed)
    return Playouts(dict(sorted(endings, key=lambda ending: -ending[1])), turns)
