"""Hints, and judging moves."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from merels._native import Game, Move, Position, RawAnalyst, Stop


@dataclass(frozen=True)
class Evaluation:
    """How the mover stands. It prints as "+0.35", "win in 5" or "loss in 4"."""

    kind: Literal["estimate", "win", "loss"]
    value: int
    """An estimate in hundredths, or the turns of both sides until a forced end."""
    expected_score: float
    """The share of the points that it expects, with a draw as half a win."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Hint:
    """A move, and what the search makes of it."""

    move: Move
    evaluation: Evaluation
    line: tuple[Move, ...]
    """The play that the search expects, beginning with the move."""


@dataclass(frozen=True)
class Analysis:
    """The best moves of a position, the best first. There are none if the game is over."""

    depth: int
    nodes: int
    hints: tuple[Hint, ...]


@dataclass(frozen=True)
class Review:
    """A move beside the best one."""

    played: Hint
    best: Hint
    slip: Literal["mistake", "blunder"] | None


def _hint(plain: Any) -> Hint:
    evaluation, line = plain
    return Hint(line[0], Evaluation(*evaluation), tuple(line))


class Analyst:
    """Finds the best moves, within the limits of a search or a level that is given by name."""

    def __init__(self, name: str = "search") -> None:
        self._name, self._raw = name, RawAnalyst(name)

    def analyse(
        self, game: Game | Position, lines: int = 1, *, stop: Stop | None = None
    ) -> Analysis:
        """The best `lines` moves. Another thread can cut it short with `stop`."""
        self.start(game, lines)
        self._raw.finish(stop)
        return self.analysis

    def start(self, game: Game | Position, lines: int = 1) -> None:
        """Begin an analysis that `think` carries on."""
        self._raw.start(game, lines)

    def think(self, ms: float) -> bool:
        """Think for about this many milliseconds, and say whether it has finished."""
        return self._raw.think(ms)

    @property
    def analysis(self) -> Analysis:
        """What it has found so far."""
        depth, nodes, hints = self._raw.analysis()
        return Analysis(depth, nodes, tuple(map(_hint, hints)))

    def review(
        self, game: Game | Position, move: Move | str, *, stop: Stop | None = None
    ) -> Review:
        """Judge a move as the next one of a game."""
        played, best, slip = self._raw.review(game, move, stop)
        return Review(_hint(played), _hint(best), slip)

    def review_game(self, game: Game) -> Iterator[Review]:
        """Judge each move of a game in turn."""
        if not isinstance(game, Game):
            raise TypeError(f"expected a Game, not {type(game).__name__}")
        so_far = Game(position=game.start)
        for move in game.moves:
            yield self.review(so_far, move)
            so_far.play(move)

    def __repr__(self) -> str:
        return f"Analyst({self._name!r})"

    def __reduce__(self) -> tuple[type["Analyst"], tuple[str]]:
        return Analyst, (self._name,)
