"""Hints, and judging moves."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from merels._calls import SETTINGS, Thinking
from merels._coach_types import Analysis, Hint, Review, read_analysis, read_review
from merels._in_play import InPlay, game_of, partial_move_of
from merels._names import ReasonCode
from merels._native import Game, Move, Stop
from merels._reviewer import review
from merels._values import Evaluation

# Pickles of hints may name this module.
__all__ = ["REASONS", "Analysis", "Analyst", "Evaluation", "Hint", "Review"]

REASONS: Mapping[ReasonCode, str] = MappingProxyType(SETTINGS["reasons"])
"""The English sentence of each reason."""


class Analyst(Thinking):
    """Finds the best moves, within the limits of a search or a level that is given by name.

    `words` replace the sentences of its reasons, by code.
    """

    def __init__(
        self, name: str | None = None, words: Mapping[ReasonCode, str] | None = None
    ) -> None:
        self._name, self._words = name, words and dict(words)
        self._open("analyst", name=name, words=self._words)

    def analyse(self, game: InPlay, lines: int = 1, *, stop: Stop | None = None) -> Analysis:
        """The best `lines` moves. Another thread can cut it short with `stop`.

        For a session or a state in mid-capture, they are those that finish the move.
        """
        self.start(game, lines)
        self._raw.finish(stop)
        return self.analysis

    def start(self, game: InPlay, lines: int = 1) -> None:
        """Begin an analysis that `think` carries on."""
        self._call("start", game_of(game), lines=lines, partial_move=partial_move_of(game))

    @property
    def analysis(self) -> Analysis:
        """What it has found so far."""
        return read_analysis(self._call("analysis"))

    def review(self, game: InPlay, move: Move | str, *, stop: Stop | None = None) -> Review:
        """Judge a move as the next one of a game."""
        self._call("start_review", game_of(game), move=move)
        self._raw.finish(stop)
        return read_review(self._call("review", move=move))

    def review_game(self, game: Game) -> Iterator[Review]:
        """The `moves` of `merels.review`, with this analyst's name and words."""
        yield from review(game, self._name, words=self._words).moves

    def __repr__(self) -> str:
        return "Analyst()" if self._name is None else f"Analyst({self._name!r})"

    def __reduce__(self) -> tuple[type["Analyst"], tuple[object, object]]:
        return Analyst, (self._name, self._words)
