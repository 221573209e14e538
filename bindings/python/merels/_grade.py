"""A player's marks, worked out from what it did in each position."""

from __future__ import annotations

import math
import statistics
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from merels._intervals import difference_interval, share_interval
from merels._names import Phase
from merels.errors import MerelsError

PHASES: tuple[Phase, ...] = ("placing", "moving", "flying")
# These do not say which game reached each position, so intervals assume the worst: that a game's
# positions are worth one trial together.
_GAMES_OF_FIRST_SUITES = {"standard-v1": 100, "six-v1": 500, "three-v1": 500}


class GradedCase(TypedDict):
    """What a player did in one position. Values are 1, 0 or -1 for that player."""

    position: str
    game: int | None
    phase: Phase
    graded: bool
    """Whether a mistake was possible."""
    move: str
    kept: bool
    value: int
    value_after: int | None
    distance: int | None
    random: float
    """The chance that `random` keeps the result."""
    estimate: float | None
    """Its own value."""
    converted: bool | None
    """Whether it went on to win, if the position was played out."""


@dataclass(frozen=True)
class PhaseGrade:
    """A player's marks in one phase. Intervals are of 95%, and clustered by game."""

    graded: int
    """In how many positions a mistake was possible."""
    kept: float
    """The share of those in which it kept the true result."""
    random: float
    """The share that `random` keeps there, on average."""
    value_error: float | None
    """The mean distance of its values from the true ones, in all the phase's positions."""
    value_baseline: float | None = None
    """That of a constant zero."""
    kept_interval: tuple[float, float] | None = None
    played_out: int = 0
    """How many won positions it played against the best defence."""
    conversion: float | None = None
    """The share of those that it won."""
    conversion_interval: tuple[float, float] | None = None


class Difference(NamedTuple):
    """How much more one player keeps than another, in the same positions."""

    kept: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Grade:
    """A player's marks, for each phase in which the suite allows a mistake."""

    suite: str
    phases: dict[Phase, PhaseGrade]
    cases: tuple[GradedCase, ...] = field(default=(), repr=False)
    """A row for each position, as `pandas.DataFrame` takes them."""

    @property
    def kept(self) -> float:
        """The share of true results kept, in its worst phase."""
        return min(phase.kept for phase in self.phases.values())

    @property
    def conversion(self) -> float | None:
        """The share of won positions that it won, in its worst phase, if any were played out."""
        rates = (phase.conversion for phase in self.phases.values())
        return min((rate for rate in rates if rate is not None), default=None)

    def compare(self, other: Grade) -> dict[Phase, Difference]:
        """How much more it keeps than `other`, position by position, which is much sharper than
        comparing their intervals."""
        if not isinstance(other, Grade):
            raise TypeError(f"expected a Grade, not {type(other).__name__}")
        ours, theirs = ([row["position"] for row in it.cases] for it in (self, other))
        if ours != theirs or not ours:
            message = f"the grades in {self.suite} and {other.suite} are not of the same cases"
            raise MerelsError(message, "bad_value")
        pairs, differences = list(zip(self.cases, other.cases, strict=True)), {}
        for phase in self.phases:
            both = [(a, b) for a, b in pairs if a["graded"] and a["phase"] == phase]
            gains, games = [a["kept"] - b["kept"] for a, b in both], _games([a for a, _ in both])
            differences[phase] = Difference(
                statistics.fmean(gains), difference_interval(gains, games, _most_trials(self.suite))
            )
        return differences

    def __str__(self) -> str:
        row = "{:8}{:>7}{:>23}{:>8}{:>23}{:>13}{:>10}".format
        lines = [row("Phase", "Graded", "Kept", "Random", "Converted", "Value error", "Baseline")]
        for name, it in self.phases.items():
            errors = ("-" if e is None else f"{e:.3f}" for e in (it.value_error, it.value_baseline))
            kept, won = (
                _text(it.kept, it.kept_interval),
                _text(it.conversion, it.conversion_interval),
            )
            lines.append(row(name, it.graded, kept, f"{it.random:.1%}", won, *errors))
        return "\n".join([f"Suite {self.suite}", *lines])


def _text(share: float | None, interval: tuple[float, float] | None) -> str:
    ends = f" ({100 * interval[0]:.1f}-{100 * interval[1]:.1f})" if interval else ""
    return "-" if share is None else f"{share:.1%}{ends}"


def _games(rows: Sequence[GradedCase]) -> list[Hashable]:
    return [row["position"] if row["game"] is None else row["game"] for row in rows]


def _most_trials(suite: str) -> float:
    return _GAMES_OF_FIRST_SUITES.get(suite.partition(",")[0], math.inf)


def grade_of(suite: str, rows: Sequence[GradedCase]) -> Grade:
    marks = {
        phase: _mark([row for row in rows if row["phase"] == phase], _most_trials(suite))
        for phase in PHASES
    }
    return Grade(suite, {phase: mark for phase, mark in marks.items() if mark}, tuple(rows))


def _mark(rows: Sequence[GradedCase], most_trials: float) -> PhaseGrade | None:
    graded = [row for row in rows if row["graded"]]
    if not graded:
        return None
    played = [row for row in rows if row["converted"] is not None]
    kept, won = [row["kept"] for row in graded], [bool(row["converted"]) for row in played]
    errors = [abs(row["estimate"] - row["value"]) for row in rows if row["estimate"] is not None]
    return PhaseGrade(
        graded=len(graded),
        kept=statistics.fmean(kept),
        kept_interval=share_interval(kept, _games(graded), most_trials),
        random=statistics.fmean(row["random"] for row in graded),
        value_error=statistics.fmean(errors) if errors else None,
        value_baseline=statistics.fmean(abs(row["value"]) for row in rows),
        played_out=len(played),
        conversion=statistics.fmean(won) if won else None,
        conversion_interval=share_interval(won, _games(played), most_trials) if won else None,
    )
