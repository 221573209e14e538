"""Matches between bots, functions and outside engines."""

import functools
import inspect
import json
import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from merels import _native
from merels._arguments import check_counts
from merels._native import Bot, Game, Move, Position, Rules
from merels._network import NetworkBot
from merels._records import Record, open_to_add, read_record, write_record
from merels._seat import SharedSeat
from merels._tasks import in_parts, progress_bar, shared_seed

Player: TypeAlias = str | Bot | NetworkBot | Callable[[Game], Move | str | None]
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

    def __str__(self) -> str:
        counts = f"{self.wins} won, {self.draws} drawn, {self.losses} lost ({self.share:.1%})"
        low, high = self.elo_interval
        elo = f"Elo difference: {self.elo:+.0f} (95% interval {low:+.0f} to {high:+.0f})"
        return "\n".join([counts, elo, *self.forfeits])


def _takes_one_argument(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return False
    except ValueError:  # A built-in function need not have a signature.
        pass
    return True


def _seat(player: Player) -> tuple[str, object]:
    """Its name, and the name or function that the native arena takes."""
    if isinstance(player, NetworkBot):
        return player.name, SharedSeat(player)
    if isinstance(player, Bot | str):
        name = player if isinstance(player, str) else player.name
        return name, name
    if callable(player) and not _takes_one_argument(player):
        raise TypeError("a player takes just a game: seat a network as NetworkBot(network)")
    return getattr(player, "__name__", type(player).__name__), player


def _play_part(
    start: Position, players: list[object], terms: dict[str, Any], first: int, end: int
) -> tuple[str, list[_News]]:
    news: list[_News] = []
    terms = {**terms, "first_pair": first // 2, "games": end - first}
    return _native.arena(start, players, terms, lambda *it: news.append(it)), news


def arena(
    a: Player,
    b: Player,
    games: int = 100,
    *,
    rules: Rules | str | None = None,
    position: Position | str | None = None,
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

    A player is a bot or its name, a `NetworkBot`, "uci:COMMAND", or a function from a game to a
    move. An illegal move forfeits the game. An exception, or text that is no move, ends the match.
    `seed` gives the openings and the bots' chance: a seated `Bot`'s own seed is not used.

    `threads` games are played at once, and those that wait for a `NetworkBot` share each call of
    its network. An `executor` gets a few games in each task, which has that many threads.

    `opening` is how many random moves begin a game: by default 4 on an empty board. Games are
    added to the file `pgn`, and given to `on_game`, as they end. By default there is a progress
    bar on a terminal only. An outside engine thinks for `engine_ms` about each step, and forfeits
    if it is `engine_patience` milliseconds late.
    """
    check_counts(1, 2**32 - 1, games=games)
    check_counts(1, 1024, threads=threads)
    check_counts(0, 2**16 - 1, opening=opening or 0)
    check_counts(0, 2**32 - 1, engine_ms=engine_ms, engine_patience=engine_patience)
    start, seats = Position(rules, position), [_seat(a), _seat(b)]
    players = [player for _, player in seats]
    terms = {
        "names": [name for name, _ in seats],
        "first_pair": 0,
        "games": games,
        "opening": opening,
        "seed": shared_seed(seed),
        "threads": threads,
        "engine_ms": engine_ms,
        "engine_patience": engine_patience,
        "engine_options": list((engine_options or {}).items()),
        "wants_records": pgn is not None or on_game is not None,
    }
    forfeits: list[str] = []
    scores: list[str] = []
    with ExitStack() as stack:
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
            scores.append(_native.arena(start, players, terms, report))
        else:
            size = 2 * max(_FEWEST_PAIRS, threads, min(games // _USUAL_TASKS // 2, _MOST_PAIRS))
            play = functools.partial(_play_part, start, players, terms)
            in_parts(executor, play, games, size, take)
    return Score(*_native.total_score(scores), tuple(forfeits))
