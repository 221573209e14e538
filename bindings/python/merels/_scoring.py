"""Points, badges and ratings."""

from __future__ import annotations

import json
import operator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from merels import _native
from merels._arguments import check_counts
from merels._names import GameResult, Mode, Side
from merels._native import Game, RawLadder

_T = TypeVar("_T")

_mill, _newcomer, _glicko2, _elo = json.loads(_native.mill_defaults())


@dataclass(frozen=True)
class Badge:
    """A badge that is awarded once, for a number of wins."""

    name: str
    """What players are shown."""
    wins: int
    id: str = ""
    """What standings know it by, which stays when the name is translated. By default, the name."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or self.name)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"id": state["name"], **state})


@dataclass(frozen=True)
class Title:
    """One of a host's rated games, with the points that it pays."""

    id: str
    win: int
    draw: int
    loss: int
    badge: Badge | None = None


@dataclass(frozen=True)
class Standing:
    """A player's standing in one title. The first four fields are shared by all titles."""

    rating: float = _newcomer["rating"]
    deviation: float = _newcomer["deviation"]
    volatility: float = _newcomer["volatility"]
    last_played: int | None = None
    points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    badges: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.badges, list):
            object.__setattr__(self, "badges", tuple(self.badges))


@dataclass(frozen=True)
class Glicko2:
    """Glicko-2. A deviation grows once for each `idle_period` seconds without a match."""

    idle_period: int = _glicko2["idle_period"]


@dataclass(frozen=True)
class Elo:
    """Elo, in which one match moves a rating by `k` at most."""

    k: int = _elo["k"]


@dataclass(frozen=True)
class Award:
    """Something to announce: `points`, a badge's `name`, or a rating `before` and `after`."""

    kind: Literal["points", "badge", "rating"]
    side: Side
    points: int | None = None
    name: str | None = None
    before: float | None = None
    after: float | None = None


class Settlement(NamedTuple):
    """The standings to store after a match, and what to announce."""

    white: Standing
    black: Standing
    awards: list[Award]


def _title(plain: dict[str, Any]) -> Title:
    return Title(**{**plain, "badge": plain["badge"] and Badge(**plain["badge"])})


def _system(ratings: Glicko2 | Elo | None) -> str:
    if isinstance(ratings, Glicko2):
        check_counts(0, 2**32 - 1, idle_period=ratings.idle_period)
        return json.dumps({"kind": "glicko2", "idle_period": operator.index(ratings.idle_period)})
    if isinstance(ratings, Elo):
        # The core names the range, once the number fits its field.
        return json.dumps({"kind": "elo", "k": min(max(operator.index(ratings.k), 0), 2**16 - 1)})
    if ratings is None:
        return json.dumps({"kind": "none"})
    raise TypeError(f"ratings must be Glicko2(), Elo() or None, not {ratings!r}")


def _checked(value: _T, kind: type[_T]) -> _T:
    if not isinstance(value, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(value).__name__}")
    return value


def _played(
    result: GameResult | Game, mode: Mode, abandoned: bool, time: int | None
) -> tuple[str, str, bool, int | None]:
    if time is not None:
        check_counts(0, 2**64 - 1, time=time)
    if isinstance(result, Game):
        left = result.outcome is not None and result.outcome.reason == "abandonment"
        return result.result, mode, abandoned or left, time
    return result, mode, abandoned, time


MILL: Title = _title(_mill)
"""The Mill: 18, 8 and 3 points, and "Three in a Row" on the fifth win."""

_GLICKO2 = Glicko2()


def settle(
    white: Standing,
    black: Standing,
    result: GameResult | Game,
    *,
    mode: Mode,
    title: Title = MILL,
    ratings: Glicko2 | Elo | None = _GLICKO2,
    abandoned: bool = False,
    time: int | None = None,
) -> Settlement:
    """Work out what a finished match does to two standings, without storing anything.

    Only an "online" match counts. If it was `abandoned`, the loser gets no points. `time` is in
    whole seconds, and only inactivity needs it. With `ratings=None`, ratings stay as they are.
    """
    played = _played(result, mode, abandoned, time)
    white, black = _checked(white, Standing), _checked(black, Standing)
    settled = json.loads(
        _native.settle(_checked(title, Title), _system(ratings), white, black, played)
    )
    standings, awards = settled["standings"], [Award(**award) for award in settled["awards"]]
    return Settlement(Standing(**standings["white"]), Standing(**standings["black"]), awards)


class Ladder:
    """All players' standings in all titles, and the matches that have been paid."""

    def __init__(self, ratings: Glicko2 | Elo | None = _GLICKO2) -> None:
        self._raw = RawLadder(_system(ratings))

    @classmethod
    def from_json(cls, text: str) -> Ladder:
        """Open what `to_json` wrote."""
        ladder = cls()
        ladder._raw = RawLadder.from_json(text)
        return ladder

    def to_json(self) -> str:
        """Everything, in the versioned form that all bindings share."""
        return self._raw.to_json()

    @property
    def titles(self) -> dict[str, Title]:
        """Its titles by id. It begins with the Mill."""
        return {title["id"]: _title(title) for title in json.loads(self._raw.titles())}

    def add_title(self, title: Title) -> None:
        """Add a title, or change what the one with its id pays from now on."""
        self._raw.add_title(_checked(title, Title))

    def record(
        self,
        id: str,
        white: str,
        black: str,
        result: GameResult | Game,
        mode: Mode,
        *,
        title: str = MILL.id,
        abandoned: bool = False,
        time: int | None = None,
    ) -> list[Award]:
        """Settle a match, as `settle` does, and return what to announce.

        The same match again pays nothing. The same id for another match is an error.
        """
        awards = self._raw.record(id, title, white, black, _played(result, mode, abandoned, time))
        return [Award(**award) for award in json.loads(awards)]

    def standing(self, player: str, title: str = MILL.id) -> Standing:
        """Where a player stands. One who has never played has a newcomer's standing."""
        return Standing(**json.loads(self._raw.standing(title, player)))

    def set_standing(self, player: str, standing: Standing, title: str = MILL.id) -> None:
        """Give a player a standing from elsewhere. Its rating holds for all titles."""
        self._raw.set_standing(title, player, _checked(standing, Standing))

    def leaderboard(
        self,
        title: str = MILL.id,
        *,
        by: Literal["rating", "points"] = "rating",
        limit: int | None = None,
    ) -> list[tuple[str, Standing]]:
        """The players and their standings, best first."""
        rows = json.loads(self._raw.leaderboard(title, by, limit))
        return [(player, Standing(**standing)) for player, standing in rows]

    def __eq__(self, other: object) -> bool:
        return self._raw == other._raw if isinstance(other, Ladder) else NotImplemented

    def __repr__(self) -> str:
        return f"<Ladder of {', '.join(self.titles)}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_raw": self.to_json()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _raw=RawLadder.from_json(state["_raw"]))
