"""Positions reached in play, with the truth about each."""

from __future__ import annotations

import functools
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib import resources
from typing import NamedTuple

from merels._names import Phase
from merels._native import Bot, Game, Move, Position, Rules
from merels._tables import Tables
from merels._tasks import counted
from merels.errors import MerelsError

_WORTH = {"win": 1, "draw": 0, "loss": -1}
_PUBLISHED = ("standard", "six", "three")


class Case(NamedTuple):
    """A position whose game goes on."""

    position: Position
    value: int
    """1, 0 or -1 for the side to move."""
    keeping: frozenset[Move]
    """The moves that keep that value."""


def phase_of(position: Position) -> Phase:
    return position.phase(position.side_to_move)


@dataclass(frozen=True)
class Suite:
    """Positions to grade in. Labelling them is the slow part, so make one and use it often."""

    name: str
    """Figures compare only if this is the same."""
    cases: tuple[Case, ...] = field(repr=False)

    @staticmethod
    def published(rules: Rules | str = "standard", *, version: int = 1) -> Suite:
        """A suite that comes labelled with the package, and never changes.

        It goes by its rules and version, or by its name, such as "six-v1".
        """
        if isinstance(rules, str) and (named := re.fullmatch(r"(\w+)-v(\d{1,9})", rules)):
            rules, version = named[1], int(named[2])
        if version != 1:
            message = f"unknown suite version {version}: this release has version 1"
            raise MerelsError(message, "bad_value")
        if str(Rules(rules)) not in _PUBLISHED:
            message = f"{rules} has no published suite; these do: {', '.join(_PUBLISHED)}"
            raise MerelsError(message, "bad_value")
        return _read(str(Rules(rules)), version)

    @staticmethod
    def default(rules: Rules | str, tables: Tables | None = None) -> Suite | None:
        """The published suite of these rules, or else one from play if there are `tables`."""
        if str(Rules(rules)) in _PUBLISHED:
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
        cases = []
        for position in counted(positions, "position", progress):
            if not isinstance(position, Position):
                raise TypeError(f"expected a Position, not {type(position).__name__}")
            worth = {move: _WORTH[it.value] for move, it in tables.probe_moves(position).items()}
            if worth:
                value = max(worth.values())
                keeping = frozenset(move for move in worth if worth[move] == value)
                cases.append(Case(position, value, keeping))
        return Suite(name, tuple(cases))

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
        met: dict[Phase, dict[Position, None]] = defaultdict(dict)
        for _ in counted(range(games), "game", progress):
            for position in _careless_game(tables, rules, chance):
                met[phase_of(position)][position] = None
        drawn: list[Position] = []
        for positions in met.values():
            drawn += chance.sample(list(positions), min(size, len(positions)))
        name = f"{rules}, {games} games, seed {seed}, size {size}"
        return Suite.from_positions(tables, drawn, name=name, progress=progress)


def _careless_game(tables: Tables, rules: Rules, chance: random.Random) -> Iterator[Position]:
    game, seed = Game(rules), chance.getrandbits(64)
    perfect, careless = Bot(f"perfect:{tables.folder}", seed), Bot("random", seed)
    while move := (careless if chance.random() < 0.25 else perfect).choose(game):
        yield game.position
        game.play(move)


@functools.cache
def _read(preset: str, version: int) -> Suite:
    """A line has a position, its value, and in hexadecimal a bit for each of its sorted moves."""
    name, cases = f"{preset}-v{version}", []
    for line in (resources.files("merels") / "suites" / f"{name}.tsv").read_text().splitlines():
        text, value, digits = line.split("\t")
        position, bits = Position(preset, text), int(digits, 16)
        moves = sorted(position.legal_moves(), key=str)
        keeping = (move for at, move in enumerate(moves) if bits >> at & 1)
        cases.append(Case(position, int(value), frozenset(keeping)))
    return Suite(name, tuple(cases))
