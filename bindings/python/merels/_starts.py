"""Positions that games begin from."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import resources
from typing import TypeAlias

from merels._arguments import check_counts
from merels._native import Position, Rules, State
from merels._tables import Tables
from merels._tasks import counted
from merels.errors import MerelsError

Start: TypeAlias = Position | State | str

_FOLDER = resources.files("merels") / "starts"


def balanced_starts(
    source: Rules | str | Tables, *, moves: int = 4, progress: bool | None = None
) -> list[Position]:
    """Every position after so many `moves` that perfect play draws, each once under symmetry.

    Those of "standard", "six" and "three" after four moves come with the package. Others are worked
    out from tables. Their order is mixed, so any stretch of the list is a fair sample.
    """
    check_counts(0, 6, moves=moves)
    if not isinstance(source, Tables):
        rules = Rules(source)
        shipped = {it.name: it for it in _FOLDER.iterdir()}.get(f"{rules}-{moves}.txt")
        if shipped is None:
            message = f"no starts of {moves} moves come with the package for {rules}: pass Tables"
            raise MerelsError(message, "bad_value")
        return [Position(rules, line) for line in shipped.read_text("utf-8").splitlines()]
    reached = {Position(source.rules)}
    for _ in range(moves):
        reached = {it.after(move).canonical()[0] for it in reached for move in it.legal_moves()}
    mixed = counted(sorted(reached, key=lambda it: it.key), "position", progress)
    return [it for it in mixed if not it.is_over and source.probe(it).value == "draw"]


def read_starts(
    rules: Rules | str | None, position: Start | None, starts: Iterable[Start] | None
) -> list[Position | State]:
    """The arguments of that name as one list, under one rule set."""
    if starts is not None and position is not None:
        raise MerelsError("give position or starts, not both", "bad_value")
    if isinstance(starts, Start):
        raise TypeError("starts is a list, such as [position], not one start")
    read: list[Position | State] = []
    given: Iterable[Start | None] = [position] if starts is None else starts
    for start in given:
        whole = Position(rules, start.position if isinstance(start, State) else start)
        read.append(start if isinstance(start, State) else whole)
        rules = whole.rules
    if not read:
        raise MerelsError("the list of starts is empty", "wrong_length")
    return read
