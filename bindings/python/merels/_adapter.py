"""What the adapters share."""

import copy
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from merels._arguments import player_of
from merels._native import Encoder, Episode
from merels.errors import MerelsError

_Self = TypeVar("_Self", bound="CopiesDeeply")
_Default = TypeVar("_Default", int, int | None)

_HIGHEST_COUNT = 250


class CopiesDeeply:
    """Makes `copy.copy` give an environment with a game of its own."""

    def __copy__(self: _Self) -> _Self:
        return copy.deepcopy(self)


def box(encoder: Encoder) -> dict[str, Any]:
    """The arguments of the `Box` space of an encoder's observations."""
    # Bytes from 0 to 255 on three axes are taken for a picture, to be transposed and scaled.
    highest_byte = _HIGHEST_COUNT if encoder.layout == "planes" else 255
    high = highest_byte if encoder.dtype == "uint8" else 1
    return {"low": 0, "high": high, "shape": encoder.shape, "dtype": encoder.dtype}


def checked_max_turns(max_turns: int | None) -> int | None:
    if max_turns is not None and max_turns < 1:
        raise MerelsError(f"max_turns must be 1 or more, not {max_turns}", "out_of_range")
    return max_turns


def chosen_player(options: Mapping[str, Any] | None, default: _Default) -> _Default:
    """The player that the options of a reset ask for."""
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    for name in options or ():
        if name != "side":
            raise MerelsError(f"unknown option {name!r}: the only one is 'side'", "bad_value")
    return player_of(options["side"]) if options else default


def info_of(mask: NDArray[np.bool_], player: int, illegal: bool = False) -> dict[str, Any]:
    """The `info` of a game against an opponent. Gymnasium's spaces want a mask in `int8`."""
    return {"action_mask": mask.view(np.int8), "player": player, "illegal": illegal}


def is_truncated(episode: Episode, max_turns: int | None) -> bool:
    is_too_long = max_turns is not None and episode.turns >= max_turns
    return (is_too_long or episode.is_deadlocked) and episode.outcome is None
