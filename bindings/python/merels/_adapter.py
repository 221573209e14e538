"""What the adapters share."""

import copy
from typing import Any, TypeVar

from merels._names import SIDES
from merels._native import Encoder, Episode
from merels.errors import MerelsError

_Self = TypeVar("_Self", bound="CopiesDeeply")


class CopiesDeeply:
    """Makes `copy.copy` give an environment with a game of its own."""

    def __copy__(self: _Self) -> _Self:
        return copy.deepcopy(self)


def box(encoder: Encoder) -> dict[str, Any]:
    """The arguments of the `Box` space of an encoder's observations."""
    high = 255 if encoder.dtype == "uint8" else 1
    return {"low": 0, "high": high, "shape": encoder.shape, "dtype": encoder.dtype}


def checked_max_turns(max_turns: int | None) -> int | None:
    if max_turns is not None and max_turns < 1:
        raise MerelsError(f"max_turns must be 1 or more, not {max_turns}", "out_of_range")
    return max_turns


def player_of(side: str) -> int:
    if side not in SIDES:
        raise MerelsError(f"expected white or black, not {side!r}", "bad_name")
    return SIDES.index(side)


def is_truncated(episode: Episode, max_turns: int | None) -> bool:
    return max_turns is not None and episode.turns >= max_turns and episode.outcome is None
