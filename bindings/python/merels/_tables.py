"""Tables of perfect play."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from merels._arguments import check_counts
from merels._native import Episode, Game, Move, Position, RawTables, Rules, State
from merels._tasks import progress_bar
from merels.errors import TablesError

Where: TypeAlias = Position | State | Episode | Game

_USUAL_CACHE = 256 << 20


class Verdict(NamedTuple):
    """The result of perfect play, for the side to move."""

    value: Literal["win", "draw", "loss"]
    distance: int | None
    """The turns until the next capture or the end. There is none for a draw, or while placing."""


class Verdicts(NamedTuple):
    """Values as 1, 0 and -1 for the side to move, and distances with -1 for none."""

    values: NDArray[np.int8]
    distances: NDArray[np.int16]


class Labelled(NamedTuple):
    """Some states, with their values and distances as in `Verdicts`."""

    states: list[State]
    values: NDArray[np.int8]
    distances: NDArray[np.int16]


class Totals(NamedTuple):
    """The positions that have the same numbers of pieces, counting symmetric ones apart."""

    wins: int
    draws: int
    losses: int
    longest_win: int


@contextlib.contextmanager
def _bar(progress: bool | None) -> Iterator[Callable[[str, int, int], None]]:
    with progress_bar(progress, unit_scale=True) as bar:

        def report(doing: str, done: int, total: int) -> None:
            bar.desc, bar.total = doing, total
            bar.update(done - bar.n)

        yield report


class Tables:
    """The tables in a folder, or those of a small game, which are solved on the spot.

    `Tables("six")` and `Tables("three")` need no folder, and nor does `Tables(rules=...)` on those
    boards. With a folder, `rules` are checked against its own. `cache` is in bytes.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        rules: Rules | str | None = None,
        cache: int = _USUAL_CACHE,
    ) -> None:
        if isinstance(folder, str) and folder in ("six", "three") and not os.path.isdir(folder):
            if rules and Rules(rules).board != folder:
                raise TablesError(f"the rules {rules} are not on the board {folder}", "other_rules")
            folder, rules = None, rules or folder
        path = None if folder is None else os.fspath(folder)
        self._raw = RawTables(path and os.path.abspath(path), rules, cache)
        self._cache = cache
        self._rules, self._folder, self._is_temporary, self._sectors = self._raw.describe()

    @staticmethod
    def solve(
        folder: str | os.PathLike[str],
        *,
        rules: Rules | str = "standard",
        max_pieces: int | None = None,
        openings: bool = True,
        progress: bool | None = None,
    ) -> Tables:
        """Build what a folder lacks, on all cores, as `merels solve` does."""
        if max_pieces is not None:
            check_counts(3, 255, max_pieces=max_pieces)
        with _bar(progress) as report:
            RawTables.solve(os.fspath(folder), rules, max_pieces, openings, report)
        return Tables(folder)

    @property
    def rules(self) -> Rules:
        """The rules that they were built for. They serve any `pieces` and `repetition`."""
        return self._rules

    @property
    def folder(self) -> Path:
        """Where they are. The bot that plays from them is f"perfect:{tables.folder}"."""
        return self._folder

    @property
    def sectors(self) -> list[tuple[int, int]]:
        """The numbers of pieces that they cover, the mover's first."""
        return list(self._sectors)

    def totals(self, sector: tuple[int, int]) -> Totals:
        """How many of a sector's positions are won, drawn and lost."""
        return Totals(*self._raw.totals(*sector))

    def probe(self, where: Where) -> Verdict:
        """The true value. That of a game or an episode takes in its repetitions, and is its result
        once it is over."""
        return Verdict(*self._raw.probe(where))

    def probe_moves(self, where: Where) -> dict[Move, Verdict]:
        """What each move is worth to the mover, the best first."""
        return {move: Verdict(*plain) for move, plain in self._raw.probe_moves(where)}

    def probe_batch(self, many: Iterable[Where]) -> Verdicts:
        """The values and distances of many."""
        return Verdicts(*self._raw.probe_batch(many))

    def action_values(self, many: Iterable[Where]) -> NDArray[np.int8]:
        """A row for each, with each action's value to the mover, or -2 if it is illegal."""
        return self._raw.action_values(many)

    def action_distances(self, many: Iterable[Where]) -> NDArray[np.int16]:
        """The same with each action's distance, or -1 if it has none or is illegal.

        To finish a win, take the nearest of the winning actions: others may go round for ever.
        """
        return self._raw.action_distances(many)

    def sample(
        self,
        count: int,
        *,
        seed: int | None = None,
        sector: tuple[int, int] | None = None,
        win_distance: int | None = None,
    ) -> Labelled:
        """Positions of the moving phase, each as likely as any other, with White to move.

        `sector` keeps to some numbers of pieces, and `win_distance` to the wins at a distance.
        For positions that play reaches, see `dataset`.
        """
        states, arrays = self._raw.sample(count, seed, sector, win_distance)
        return Labelled(states, *arrays)

    def verify(self, samples: int = 5000, *, progress: bool | None = None) -> int:
        """Check them as `merels solve --verify` does, and say how many positions that was."""
        with _bar(progress) as report:
            return self._raw.verify(samples, report)

    def __repr__(self) -> str:
        return f"Tables({os.fspath(self.folder)!r}, rules='{self.rules}')"

    def __reduce__(self) -> tuple[Callable[..., Tables], tuple[str | None, str, int]]:
        folder = None if self._is_temporary else os.fspath(self.folder)
        return _reopen, (folder, str(self.rules), self._cache)


def _reopen(folder: str | None, rules: str, cache: int) -> Tables:
    return Tables(folder, rules=rules, cache=cache)
