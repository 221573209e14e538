"""Matches between bots, functions and outside engines."""

import functools
import json
import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from merels import _native
from merels._arguments import check_counts
from merels._native import Bot, Position, Rules, State
from merels._network import NetworkBot
from merels._player import Mover, Player, name_of
from merels._records import Record, open_to_add, read_record, write_record
from merels._seat import SharedSeat
from merels._starts import Start, read_starts
from merels._tasks import in_parts, keeping_on_interrupt, progress_bar, shared_seed
from merels.errors import MerelsError

_News: TypeAlias = tuple[str | None, str | None]
"""A game's record if that is wanted, and the report of any forfeit."""

# Few enough tasks that sending the players costs little, and enough to even out the workers.
_USUAL_TASKS = 256
_FEWEST_PAIRS, _MOST_PAIRS = 4, 1000


@dataclass(frozen=True)
class Score:
    """The results of `a` in a match, with both colours."""

    wins: int
    draws: int
    losses: int
    share: float
    """Its share of the points, with a draw as half a win."""
    elo: float
    """How much stronger it is. After a whitewash, this is infinite."""
    elo_interval: tuple[float, float]
    """The 95% interval of that."""
    ms_per_move: tuple[float, float]
    """The mean time of each player."""
    forfeits: tuple[str, ...]
    """A report of each game that a player lost by hanging, dying or an illegal move."""
    distinct: int | None = None
    """How many of the games differ. Only those count towards the interval."""
    evidence: float | None = None
    """How many tosses of a coin would say as much about `share`."""
    share_as_white: float | None = None
    share_as_black: float | None = None
    """None if it never had that colour."""

    def __str__(self) -> str:
        if not self.wins + self.draws + self.losses:
            return "No game was played"
        counts = f"{self.wins} won, {self.draws} drawn, {self.losses} lost ({self.share:.1%})"
        low, high = self.elo_interval
        elo = f"Elo difference: {self.elo:+.0f} (95% interval {low:+.0f} to {high:+.0f})"
        shares = self.share_as_white, self.share_as_black
        white, black = ("-" if it is None else f"{it:.1%}" for it in shares)
        colours = f"As White {white}, as Black {black}; distinct games: {self.distinct or '-'}"
        return "\n".join([counts, elo, colours, *self.forfeits])


def _seat(player: Player) -> object:
    """The name or function that the native arena takes."""
    if isinstance(player, Bot | str):
        return name_of(player)
    mind = Mover(player).mind
    return SharedSeat(mind) if isinstance(mind, NetworkBot) else mind


def _whole(start: Position | State) -> Position:
    if isinstance(start, State) and start.partial_move:
        raise MerelsError(f"a match cannot begin in mid-turn, as at {start}", "bad_value")
    return start.position if isinstance(start, State) else start


def _play_part(
    starts: list[Position], players: list[object], terms: dict[str, Any], first: int, end: int
) -> tuple[str, list[_News]]:
    news: list[_News] = []
    scores: list[str] = []
    terms = {**terms, "first_pair": first // 2, "games": end - first}
    _native.arena(starts, players, terms, lambda *it: news.append(it), scores)
    return scores[0], news


def arena(
    a: Player,
    b: Player,
    games: int = 100,
    *,
    rules: Rules | str | None = None,
    position: Position | str | None = None,
    starts: Iterable[Start] | None = None,
    opening: int | None = None,
    seed: int | None = None,
    threads: int = 1,
    executor: Executor | None = None,
    progress: bool | None = None,
    pgn: str | os.PathLike[str] | None = None,
    on_game: Callable[[Record], object] | None = None,
    engine_ms: int = 100,
    engine_patience: int = 5000,
    engine_options: Mapping[str, str] | None = None,
) -> Score:
    """Play a match, with each opening played with both colours.

    An illegal move forfeits the game. An exception, text that is no move, or a masked action ends
    the match. After Ctrl-C, the `KeyboardInterrupt` has the score so far as its `result`.
    `seed` gives the openings and the bots' chance: a seated `Bot`'s own seed is not used.

    `threads` games are played at once, and those that wait for a `NetworkBot` share each call of
    its network. An `executor` gets a few games in each task, which has that many threads.

    Each pair of games begins at `position`, or at the next of `starts`, and then has `opening`
    random moves: by default 4 on an empty board, and none after `starts`. Games are added to the
    file `pgn`, and given to `on_game`, as they end. By default there is a progress bar on a
    terminal only. An outside engine thinks for `engine_ms` about each step, and forfeits if it is
    `engine_patience` milliseconds late.
    """
    check_counts(1, 2**32 - 1, games=games)
    check_counts(1, 1024, threads=threads)
    check_counts(0, 2**16 - 1, opening=opening or 0)
    check_counts(0, 2**32 - 1, engine_ms=engine_ms, engine_patience=engine_patience)
    positions = list(map(_whole, read_starts(rules, position, starts)))
    players = [_seat(a), _seat(b)]
    terms = {
        "names": [name_of(a), name_of(b)],
        "first_pair": 0,
        "games": games,
        "opening": opening if starts is None else opening or 0,
        "seed": shared_seed(seed),
        "threads": threads,
        "engine_ms": engine_ms,
        "engine_patience": engine_patience,
        "engine_options": list((engine_options or {}).items()),
        "wants_records": pgn is not None or on_game is not None,
    }
    forfeits: list[str] = []
    scores: list[str] = []

    def total() -> Score:
        return Score(**_native.total_score(scores), forfeits=tuple(forfeits))

    with ExitStack() as stack:
        stack.enter_context(keeping_on_interrupt(total))
        bar = stack.enter_context(progress_bar(progress, total=games, unit="game"))
        file = None if pgn is None else stack.enter_context(closing(open_to_add(Path(pgn))))

        def report(record: str | None, forfeit: str | None) -> None:
            bar.update()
            if forfeit:
                forfeits.append(forfeit)
            if record and file:
                file.add(write_record(record, "pgn"))
            if record and on_game:
                on_game(read_record(json.loads(record)))

        def take(part: tuple[str, list[_News]]) -> None:
            scores.append(part[0])
            for record, forfeit in part[1]:
                report(record, forfeit)

        if executor is None:
            _native.arena(positions, players, terms, report, scores)
        else:
            size = 2 * max(_FEWEST_PAIRS, threads, min(games // _USUAL_TASKS // 2, _MOST_PAIRS))
            play = functools.partial(_play_part, positions, players, terms)
            in_parts(executor, play, games, size, take)
    return total()
