"""Labelled positions to learn from."""

from __future__ import annotations

import hashlib
import itertools
import random
from collections.abc import Iterator
from typing import Literal, NamedTuple

from merels._arguments import check_counts
from merels._native import Position, Rules, State
from merels._plausible import careless_game, identifier
from merels._suite import PUBLISHED, WORTH, Suite
from merels._tables import Tables
from merels._tasks import progress_bar, shared_seed
from merels.errors import MerelsError

Split = Literal["train", "validation", "test"]

_BOT = "level:4"
_TENTHS: tuple[Split, ...] = ("train",) * 8 + ("validation", "test")
_MOST_BARREN_GAMES = 2000


class Example(NamedTuple):
    """A position whose game goes on, with the truth about it."""

    state: State
    value: int
    """1, 0 or -1 for the side to move."""
    distance: int
    """As in `Verdicts`, with -1 for none."""
    game: int
    """The number of the game that reached it."""


def dataset(
    tables: Tables,
    n: int,
    *,
    seed: int | None = None,
    split: Split = "train",
    progress: bool | None = None,
) -> Iterator[Example]:
    """Stream `n` different positions from plausible play, placing included.

    Whatever the seeds, no position is in two splits, or in one and a published suite, even turned
    or with the colours swapped. If play stops finding new ones, it raises `MerelsError`.
    """
    if not isinstance(tables, Tables):
        raise TypeError(f"expected Tables, not {type(tables).__name__}")
    check_counts(0, 2**32 - 1, n=n)
    if split not in _TENTHS:
        raise MerelsError(f"expected train, validation or test, not {split!r}", "bad_name")
    found = _new_positions(tables.rules, split, random.Random(int(shared_seed(seed))))
    return _labelled(tables, itertools.islice(found, n), n, progress)


def _labelled(
    tables: Tables, found: Iterator[tuple[int, Position]], n: int, progress: bool | None
) -> Iterator[Example]:
    with progress_bar(progress, total=n, unit="position") as bar:
        for game, position in found:
            value, distance = tables.probe(position)
            bar.update()
            state = State(position=position)
            yield Example(state, WORTH[value], -1 if distance is None else distance, game)


def _new_positions(
    rules: Rules, split: Split, chance: random.Random
) -> Iterator[tuple[int, Position]]:
    identify, met = identifier(rules), _published_on(rules.board)
    published, game, fruitful = len(met), 0, 0
    while game - fruitful < _MOST_BARREN_GAMES:
        for position in careless_game(_BOT, rules, chance):
            identity = identify(position)
            if identity not in met and _split_of(identity) == split:
                met.add(identity)
                fruitful = game
                yield game, position
        game += 1
    count = len(met) - published
    raise MerelsError(f"play reaches only {count} positions in the split {split}", "out_of_range")


def _split_of(identity: bytes) -> Split:
    return _TENTHS[int.from_bytes(hashlib.sha256(identity).digest(), "big") % len(_TENTHS)]


def _published_on(board: str) -> set[bytes]:
    identities: set[bytes] = set()
    for name in PUBLISHED:
        if (rules := Rules(name.partition("-")[0])).board == board:
            positions = (case.position for case in Suite.published(name).cases)
            identities.update(map(identifier(rules), positions))
    return identities
