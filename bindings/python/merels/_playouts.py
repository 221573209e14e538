"""Many random games in one call."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from merels import _native
from merels._arguments import check_counts
from merels._native import Outcome, Position, Rules, State

LANES = _native.lane_width()
"""The vector instructions in use: "avx512", "avx2", "neon" or "portable"."""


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


def rollouts(states: Iterable[State], games: int, seed: int | None = None) -> NDArray[np.float32]:
    """For each state, the mean result of `games` random games for the player to act.

    A win is 1, a loss -1, and anything else 0. A state that is over gives its own result.
    """
    check_counts(1, 2**32 - 1, games=games)
    return _native.rollouts(states, games, seed)
