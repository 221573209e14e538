"""Positions reached in play, with the truth about each."""

from __future__ import annotations

import functools
import json
import os
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from merels._names import SIDES, Phase
from merels._native import Move, Position, Rules
from merels._plausible import careless_game
from merels._tables import Tables
from merels._tasks import counted, keeping_on_interrupt
from merels.errors import MerelsError

WORTH = {"win": 1, "draw": 0, "loss": -1}
_FOLDER = resources.files("merels") / "suites"
PUBLISHED = tuple(sorted(it.name.removesuffix(".tsv") for it in _FOLDER.iterdir()))
_QUESTIONS_VERSION = 1


class Case(NamedTuple):
    """A position whose game goes on."""

    position: Position
    value: int
    """1, 0 or -1 for the side to move."""
    keeping: frozenset[Move]
    """The moves that keep that value."""


class Detail(NamedTuple):
    """What else is known of a case."""

    drawing: frozenset[Move]
    distance: int | None
    game: int | None
    """The number of the game that reached it, if one did."""


def phase_of(position: Position) -> Phase:
    return position.phase(position.side_to_move)


def placements(position: Position) -> int:
    return sum(map(position.hand, SIDES))


def allows_mistake(case: Case) -> bool:
    return len(case.keeping) < len(case.position.legal_moves())


def label(tables: Tables, position: Position, game: int | None) -> tuple[Case, Detail]:
    """For a position whose game goes on."""
    verdicts = tables.probe_moves(position)
    best = next(iter(verdicts.values()))
    keeping, drawing = (
        frozenset(move for move, it in verdicts.items() if it.value == value)
        for value in (best.value, "draw")
    )
    return Case(position, WORTH[best.value], keeping), Detail(drawing, best.distance, game)


@dataclass(frozen=True)
class Suite:
    """Positions to grade in. Labelling them is the slow part, so make one and use it often."""

    name: str
    """Figures compare only if this is the same."""
    cases: tuple[Case, ...] = field(repr=False)
    _details: tuple[Detail, ...] = field(default=(), repr=False, compare=False)
    """One for each case, or none at all, as in version 1."""

    @staticmethod
    def published(rules: Rules | str = "standard", *, version: int = 1) -> Suite:
        """A suite that comes labelled with the package, and never changes.

        It goes by its rules and version, or by its name, such as "six-v1" or "six-v2-hard".
        """
        part = ""
        if isinstance(rules, str) and (named := re.fullmatch(r"(\w+)-v(\d{1,9})(-\w+|)", rules)):
            rules, version, part = named[1], int(named[2]), named[3]
        if (name := f"{Rules(rules)}-v{version}{part}") in PUBLISHED:
            return _read(name)
        is_known = f"{Rules(rules)}-v1" in PUBLISHED
        why = f"unknown suite version {version}{part} of" if is_known else "no published suite for"
        raise MerelsError(f"{why} {rules}: there are {', '.join(PUBLISHED)}", "bad_value")

    @staticmethod
    def default(rules: Rules | str, tables: Tables | None = None) -> Suite | None:
        """The first published suite of these rules, or else one from play if there are `tables`."""
        if f"{Rules(rules)}-v1" in PUBLISHED:
            return Suite.published(rules)
        return None if tables is None else Suite.from_play(tables, rules=rules)

    @staticmethod
    def from_positions(
        tables: Tables,
        positions: Iterable[Position],
        *,
        name: str = "custom",
        progress: bool | None = None,
    ) -> Suite:
        """Label any positions. Those whose game is over are left out."""
        return _labelled(tables, counted(positions, "position", progress), {}, name)

    @staticmethod
    def from_play(
        tables: Tables,
        games: int = 500,
        *,
        rules: Rules | str | None = None,
        seed: int = 1,
        size: int = 2000,
        progress: bool | None = None,
    ) -> Suite:
        """Label up to `size` different positions of each phase, drawn from games of `perfect` in
        which a quarter of the moves are random."""
        rules, chance = Rules(rules or tables.rules), random.Random(seed)
        met: dict[Phase, dict[Position, int]] = defaultdict(dict)
        for game in counted(range(games), "game", progress):
            for position in careless_game(f"perfect:{tables.folder}", rules, chance):
                met[phase_of(position)].setdefault(position, game)
        drawn: dict[Position, int] = {}
        for positions in met.values():
            drawn.update(chance.sample(list(positions.items()), min(size, len(positions))))
        name = f"{rules}, {games} games, seed {seed}, size {size}"
        return _labelled(tables, counted(drawn, "position", progress), drawn, name)

    def questions(self) -> Iterator[dict[str, Any]]:
        """Each position that allows a mistake, as plain data for `score_answer`."""
        for at, case in enumerate(self.cases):
            if allows_mistake(case):
                position = case.position
                yield {
                    "version": _QUESTIONS_VERSION,
                    "id": f"{self.name}/{at}",
                    "game": self._details[at].game if self._details else None,
                    "rules": str(position.rules),
                    "position": str(position),
                    "diagram": position.diagram(),
                    "side": position.side_to_move,
                    "phase": phase_of(position),
                    "legal_moves": sorted(map(str, position.legal_moves())),
                    "value": case.value,
                    "keeping": sorted(map(str, case.keeping)),
                }

    def to_jsonl(self, path: str | os.PathLike[str]) -> None:
        """Write its `questions` to a new file, as JSON lines."""
        with Path(path).open("x", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{json.dumps(it)}\n" for it in self.questions())


def _labelled(
    tables: Tables, positions: Iterable[Position], games: dict[Position, int], name: str
) -> Suite:
    labels: list[tuple[Case, Detail]] = []
    with keeping_on_interrupt(lambda: suite_of(f"{name}, the first {len(labels)}", labels)):
        for position in positions:
            if not isinstance(position, Position):
                raise TypeError(f"expected a Position, not {type(position).__name__}")
            if not position.is_over:
                labels.append(label(tables, position, games.get(position)))
    return suite_of(name, labels)


def suite_of(name: str, labels: list[tuple[Case, Detail]]) -> Suite:
    return Suite(name, tuple(case for case, _ in labels), tuple(detail for _, detail in labels))


def _moves(position: Position, digits: str) -> frozenset[Move]:
    bits, moves = int(digits, 16), sorted(position.legal_moves(), key=str)
    return frozenset(move for at, move in enumerate(moves) if bits >> at & 1)


@functools.cache
def _read(name: str) -> Suite:
    """A line has a position, its value, and the moves that keep it: in hexadecimal, a bit for each
    of its sorted moves. From version 2 the drawing moves follow, the distance or -, and the game.
    """
    rules, cases, details = Rules(name.partition("-")[0]), [], []
    for line in (_FOLDER / f"{name}.tsv").read_text("utf-8").splitlines():
        text, value, keeping, *more = line.split("\t")
        position = Position(rules, text)
        cases.append(Case(position, int(value), _moves(position, keeping)))
        if more:
            drawing, distance, game = more
            turns = None if distance == "-" else int(distance)
            details.append(Detail(_moves(position, drawing), turns, int(game)))
    return Suite(name, tuple(cases), tuple(details))
