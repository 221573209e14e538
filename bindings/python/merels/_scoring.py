"""Points, badges and ratings."""

from __future__ import annotations

import math
import operator
import sys
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from merels._arguments import check_counts
from merels._calls import SETTINGS, Stored, library
from merels._names import GameResult, Mode
from merels._native import Game
from merels._types import Award, Match, Standing, Title, read_award, read_standing, read_title
from merels._values import Badge

# Pickles of standings and titles may name this module.
__all__ = [
    "MILL",
    "Award",
    "Badge",
    "Elo",
    "Glicko2",
    "Ladder",
    "Settlement",
    "Standing",
    "Title",
    "settle",
]


@dataclass(frozen=True)
class Glicko2:
    """Glicko-2. A deviation grows once for each `idle_period` seconds without a match."""

    idle_period: int = SETTINGS["glicko2"]["idle_period"]


@dataclass(frozen=True)
class Elo:
    """Elo, in which one match moves a rating by `k` at most."""

    k: int = SETTINGS["elo"]["k"]


class Settlement(NamedTuple):
    """The standings to store after a match, and what to announce."""

    white: Standing
    black: Standing
    awards: list[Award]


def plain_system(ratings: Glicko2 | Elo | None) -> dict[str, object]:
    if isinstance(ratings, Glicko2):
        check_counts(0, 2**32 - 1, idle_period=ratings.idle_period)
        return {"kind": "glicko2", "idle_period": ratings.idle_period}
    if isinstance(ratings, Elo):
        # The core names the range, once the number fits its field.
        return {"kind": "elo", "k": min(max(operator.index(ratings.k), 0), 2**16 - 1)}
    if ratings is None:
        return {"kind": "none"}
    raise TypeError(f"ratings must be Glicko2(), Elo() or None, not {ratings!r}")


def _fields(value: Any, kind: type[Standing | Title]) -> dict[str, Any]:
    if not isinstance(value, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(value).__name__}")
    fields: dict[str, Any] = {name: getattr(value, name) for name in kind.__match_args__}
    for name, it in fields.items():
        if isinstance(it, Badge):
            fields[name] = vars(it)
        elif isinstance(it, float) and not math.isfinite(it):
            # JSON has no NaN. The core names the range of a number that is too large.
            fields[name] = sys.float_info.max
    return fields


def _match(
    result: GameResult | Game | Match, mode: Mode | None, abandoned: bool, time: int | None
) -> object:
    if isinstance(result, Match):
        if (mode, abandoned, time) != (None, False, None):
            raise TypeError("a Match has its own mode, abandoned and time")
        return vars(result)
    if result is None:
        raise TypeError("there is no result: a casual, unfinished or aborted match is not settled")
    if mode is None:
        raise TypeError('mode is required: "online", "computer" or "local"')
    if time is not None:
        check_counts(0, 2**64 - 1, time=time)
    game, text = (result, None) if isinstance(result, Game) else (None, result)
    return library("match_of", game, result=text, mode=mode, abandoned=abandoned, time=time)


MILL: Title = read_title(SETTINGS["mill"])
"""The Mill: 18, 8 and 3 points, and "Three in a Row" on the fifth win."""

_GLICKO2 = Glicko2()


def settle(
    white: Standing,
    black: Standing,
    result: GameResult | Game | Match,
    *,
    mode: Mode | None = None,
    title: Title = MILL,
    ratings: Glicko2 | Elo | None = _GLICKO2,
    abandoned: bool = False,
    time: int | None = None,
) -> Settlement:
    """Work out what a finished match does to two standings, without storing anything.

    `mode` is required, but for a referee's `Match`. Only an "online" match counts.
    If it was `abandoned`, the loser gets no points. `time` is in
    whole seconds, and only inactivity needs it. With `ratings=None`, ratings stay as they are.
    """
    settled = library(
        "settle",
        match=_match(result, mode, abandoned, time),
        before={"white": _fields(white, Standing), "black": _fields(black, Standing)},
        title=_fields(title, Title),
        ratings=plain_system(ratings),
    )
    after = settled["standings"]
    if ratings is None:
        # A host's own NaN for "unrated" would not come back through JSON.
        for side, before in (("white", white), ("black", black)):
            after[side] |= {it: getattr(before, it) for it in ("rating", "deviation", "volatility")}
    white, black = (read_standing(after[side]) for side in ("white", "black"))
    return Settlement(white, black, list(map(read_award, settled["awards"])))


class Ladder(Stored):
    """All players' standings in all titles, and the matches that have been paid."""

    _SAVED = "saved_ladder"

    def __init__(self, ratings: Glicko2 | Elo | None = _GLICKO2) -> None:
        self._open("ladder", ratings=plain_system(ratings))

    @property
    def titles(self) -> dict[str, Title]:
        """Its titles by id. It begins with the Mill."""
        return {title["id"]: read_title(title) for title in self._call("titles")}

    def add_title(self, title: Title) -> None:
        """Add a title, or change what the one with its id pays from now on."""
        self._call("add_title", title=_fields(title, Title))

    def record(
        self,
        id: str,
        white: str,
        black: str,
        result: GameResult | Game | Match,
        mode: Mode | None = None,
        *,
        title: str = MILL.id,
        abandoned: bool = False,
        time: int | None = None,
    ) -> list[Award]:
        """Settle a match, as `settle` does, and return what to announce.

        The same match again pays nothing. The same id for another match is an error.
        """
        played = _match(result, mode, abandoned, time)
        awards = self._call("record", id=id, white=white, black=black, match=played, title=title)
        return list(map(read_award, awards))

    def standing(self, player: str, title: str = MILL.id) -> Standing:
        """Where a player stands. One who has never played has a newcomer's standing."""
        return read_standing(self._call("standing", player=player, title=title))

    def set_standing(self, player: str, standing: Standing, title: str = MILL.id) -> None:
        """Give a player a standing from elsewhere. Its rating holds for all titles."""
        self._call("set_standing", player=player, standing=_fields(standing, Standing), title=title)

    def leaderboard(
        self,
        title: str = MILL.id,
        *,
        by: Literal["rating", "points"] = "rating",
        limit: int | None = None,
    ) -> list[tuple[str, Standing]]:
        """The players and their standings, best first."""
        rows = self._call("leaderboard", title=title, by=by, limit=limit)
        return [(player, read_standing(standing)) for player, standing in rows]

    def __repr__(self) -> str:
        return f"<Ladder of {', '.join(self.titles)}>"
