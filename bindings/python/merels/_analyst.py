"""Hints, and judging moves."""

from collections.abc import Iterator

from merels._calls import Remote
from merels._native import Game, Move, Position, Stop
from merels._types import Analysis, Hint, Review, read_analysis, read_review
from merels._values import Evaluation

# Pickles of hints may name this module.
__all__ = ["Analysis", "Analyst", "Evaluation", "Hint", "Review"]


def _game(game: Game | Position) -> Game:
    if not isinstance(game, Game | Position):
        raise TypeError(f"expected a Game or a Position, not {type(game).__name__}")
    return game if isinstance(game, Game) else Game(position=game)


class Analyst(Remote):
    """Finds the best moves, within the limits of a search or a level that is given by name."""

    def __init__(self, name: str = "search") -> None:
        self._name = name
        self._open("analyst", name=name)

    def analyse(
        self, game: Game | Position, lines: int = 1, *, stop: Stop | None = None
    ) -> Analysis:
        """The best `lines` moves. Another thread can cut it short with `stop`."""
        self.start(game, lines)
        self._raw.finish(stop)
        return self.analysis

    def start(self, game: Game | Position, lines: int = 1) -> None:
        """Begin an analysis that `think` carries on."""
        self._call("start", _game(game), lines=lines)

    def think(self, ms: float) -> bool:
        """Think for about this many milliseconds, and say whether it has finished."""
        return self._raw.think(ms)

    @property
    def analysis(self) -> Analysis:
        """What it has found so far."""
        return read_analysis(self._call("analysis"))

    def review(
        self, game: Game | Position, move: Move | str, *, stop: Stop | None = None
    ) -> Review:
        """Judge a move as the next one of a game."""
        return self._judged(self._call("start_review", _game(game), move=move), stop)

    def review_game(self, game: Game) -> Iterator[Review]:
        """Judge each move of a game in turn."""
        if not isinstance(game, Game):
            raise TypeError(f"expected a Game, not {type(game).__name__}")
        game = game.copy()
        for number in range(1, len(game.moves) + 1):
            yield self._judged(self._call("start_review_of", game, number=number), None)

    def _judged(self, move: str, stop: Stop | None) -> Review:
        self._raw.finish(stop)
        return read_review(self._call("review", move=move))

    def __repr__(self) -> str:
        return f"Analyst({self._name!r})"

    def __reduce__(self) -> tuple[type["Analyst"], tuple[str]]:
        return Analyst, (self._name,)
