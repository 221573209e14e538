"""Checks of arguments, made before a native call would fail without naming them."""

import operator

from merels._names import SIDES
from merels.errors import MerelsError


def check_counts(least: int, most: int, **counts: int) -> None:
    for name, count in counts.items():
        if not hasattr(count, "__index__"):
            raise TypeError(f"{name} must be an integer, not {type(count).__name__}")
        if not least <= operator.index(count) <= most:
            raise MerelsError(f"{name} must be from {least} to {most}", "out_of_range")


def player_of(side: str) -> int:
    if side not in SIDES:
        raise MerelsError(f"expected white or black, not {side!r}", "bad_name")
    return SIDES.index(side)
