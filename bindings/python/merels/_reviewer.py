"""Reviewing a whole game."""

from collections.abc import Mapping

from merels._calls import Thinking
from merels._coach_types import GameReview, read_game_review
from merels._in_play import InPlay, game_of
from merels._names import ReasonCode
from merels._native import Stop


class Reviewer(Thinking):
    """The work of `merels.review`, to be done in slices."""

    def __init__(
        self,
        game: InPlay,
        name: str | None = None,
        *,
        words: Mapping[ReasonCode, str] | None = None,
    ) -> None:
        self._open("reviewer", game_of(game), name=name, words=words and dict(words))

    @property
    def review(self) -> GameReview:
        """What it has found so far."""
        return read_game_review(self._call("review"))


def review(
    game: InPlay,
    name: str | None = None,
    *,
    words: Mapping[ReasonCode, str] | None = None,
    stop: Stop | None = None,
) -> GameReview:
    """Judge each move of a game, with each side's accuracy and the turning point.

    With the `name` of a search or a level, it spends that much on each move. Without, it takes a
    quick look at each, and a long one at those in doubt. Another thread can cut it short with
    `stop`.
    """
    reviewer = Reviewer(game, name, words=words)
    reviewer._raw.finish(stop)
    return reviewer.review
