"""Matches between all of some players, and their ratings."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from merels._arena import Score, arena
from merels._intervals import Z
from merels._player import Mover, Player, name_of
from merels._starts import Start
from merels._tasks import keeping_on_interrupt, progress_bar, shared_seed
from merels.errors import MerelsError

_ELO = 400 / math.log(10)
_IMAGINED_DRAWS = 1.0
"""For each player, shared between its matches, so that a whitewash has a finite rating."""


class Rating(NamedTuple):
    """A player's Elo above the anchor's."""

    elo: float
    interval: tuple[float, float]
    """Of 95%."""


@dataclass(frozen=True)
class Tournament:
    """The results of a round robin."""

    anchor: str
    ratings: dict[str, Rating]
    """The strongest first."""
    scores: dict[tuple[str, str], Score]
    """Each match, for the first of the two names."""

    @property
    def table(self) -> dict[str, dict[str, float]]:
        """The cross-table: `table[a][b]` is the share of the points that `a` took from `b`."""
        shares = {names: score.share for names, score in self.scores.items()}
        shares |= {(b, a): 1 - share for (a, b), share in shares.items()}
        names = self.ratings
        return {a: {b: shares[a, b] for b in names if (a, b) in shares} for a in names}

    def __str__(self) -> str:
        names, table = list(self.ratings), self.table
        width = max(map(len, names))
        numbers = "".join(f"{number:>8}" for number in range(1, len(names) + 1))
        lines = [f"{'':{width + 3}}{'Elo':>7}{'95% interval':>18}{numbers}"]
        for number, (name, (elo, (low, high))) in enumerate(self.ratings.items(), 1):
            interval = "anchor" if name == self.anchor else f"{low:+.0f} to {high:+.0f}"
            shares = (f"{table[name][it]:.1%}" if it in table[name] else "-" for it in names)
            cells = "".join(f"{share:>8}" for share in shares)
            lines.append(f"{number:>2} {name:{width}}{elo:>+7.0f}{interval:>18}{cells}")
        for (a, b), score in self.scores.items():
            if score.forfeits:
                lines.append(f"Games forfeited between {a} and {b}: {len(score.forfeits)}")
        return "\n".join(lines)


def tournament(
    players: Iterable[Player] | Mapping[str, Player],
    games: int = 100,
    *,
    anchor: str | None = None,
    starts: Iterable[Start] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Tournament:
    """Play a match of `games` between each two players, and rate them all.

    Players go by their own names, or by their keys in a dict. The one named `anchor`, by default
    the first, is rated 0. The other keywords are those of `arena`. After Ctrl-C, the
    `KeyboardInterrupt` has the matches that have ended as its `result`.
    """
    named = _named(players)
    anchor = next(iter(named)) if anchor is None else anchor
    if anchor not in named:
        raise MerelsError(f"the anchor {anchor!r} is none of {', '.join(named)}", "bad_name")
    # The anchor's matches come first, so that every player who has played is linked to it.
    names = sorted(named, key=lambda name: name != anchor)
    pairs, chance = list(itertools.combinations(names, 2)), random.Random(int(shared_seed(seed)))
    starts = starts if starts is None or isinstance(starts, Sequence) else list(starts)
    options |= {"starts": starts, "executor": executor, "progress": progress}
    scores: dict[tuple[str, str], Score] = {}

    def so_far() -> Tournament:
        return Tournament(anchor, rate(anchor, scores), scores)

    with (
        progress_bar(progress, total=len(pairs), unit="match") as bar,
        keeping_on_interrupt(so_far),
    ):
        for a, b in pairs:
            scores[a, b] = arena(named[a], named[b], games, seed=chance.getrandbits(64), **options)
            bar.update()
    return so_far()


def _named(players: Iterable[Player] | Mapping[str, Player]) -> dict[str, Player]:
    if isinstance(players, str):
        raise TypeError("players is a list or a dict, not one name")
    named: dict[str, Player] = {}
    pairs = (
        players.items() if isinstance(players, Mapping) else ((name_of(it), it) for it in players)
    )
    for name, player in pairs:
        if name in named:
            raise MerelsError(f"two players are named {name}: name them in a dict", "bad_name")
        Mover(player)  # A bad one should fail now, and not after hours of other matches.
        named[name] = player
    if len(named) < 2:
        raise MerelsError("a tournament needs two players or more", "wrong_length")
    return named


def rate(anchor: str, scores: Mapping[tuple[str, str], Score]) -> dict[str, Rating]:
    """The Bradley-Terry model's likeliest ratings, with each match weighed by its evidence."""
    rated = [name for name in dict.fromkeys(itertools.chain(*scores)) if name != anchor]
    ratings = {anchor: Rating(0.0, (0.0, 0.0))}
    if not rated:
        return ratings
    signs = np.array([[(name == a) - (name == b) for name in rated] for a, b in scores], float)
    evidence = np.array([score.evidence for score in scores.values()], float)
    imagined, shares = _IMAGINED_DRAWS / len(rated), [score.share for score in scores.values()]
    points, trials = evidence * shares + imagined / 2, evidence + imagined
    strengths = np.zeros(len(rated))
    for _ in range(200):
        expected = 1 / (1 + np.exp(-signs @ strengths))
        covariance = np.linalg.inv(signs.T * (trials * expected * (1 - expected)) @ signs)
        step = covariance @ signs.T @ (points - trials * expected)
        # Newton's method can overshoot from far away.
        strengths += step / max(1, abs(step).max())
    reaches = Z * _ELO * np.sqrt(covariance.diagonal())
    for name, elo, reach in zip(rated, (_ELO * strengths).tolist(), reaches.tolist(), strict=True):
        ratings[name] = Rating(elo, (elo - reach, elo + reach))
    return dict(sorted(ratings.items(), key=lambda it: -it[1].elo))
