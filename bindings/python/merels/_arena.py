"""Matches between bots, functions and outside engines."""

import contextlib
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from merels import _native
from merels._native import Bot, Game, Move, Position, Rules
from merels._records import Record, _record

Player: TypeAlias = str | Bot | Callable[[Game], Move | str | None]


@dataclass(frozen=True)
class Score:
    """The first player's results in a match."""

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


def _name(player: object) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)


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
    progress: bool | None = None,
    pgn: str | os.PathLike[str] | None = None,
    on_game: Callable[[Record], object] | None = None,
    engine_ms: int = 100,
    engine_patience: int = 5000,
    engine_options: Mapping[str, str] | None = None,
) -> Score:
    """Play a match, with each opening played with both colours.

    A player is a bot or its name, "uci:COMMAND", or a function from a game to a move. An
    exception from a function ends the match, and an illegal move forfeits the game.

    `opening` is how many random moves begin a game: by default 4 on an empty board. Games are
    added to the file `pgn`, and given to `on_game`, as they end. By default there is a progress
    bar on a terminal only. An outside engine thinks for `engine_ms` about each step, and forfeits
    if it is `engine_patience` milliseconds late.
    """
    if games < 1 or threads < 1:
        raise ValueError("games and threads must each be at least 1")
    from tqdm.auto import tqdm  # It would double the time that importing merels takes.

    players = [player.name if isinstance(player, Bot) else player for player in (a, b)]
    terms = {
        "names": list(map(_name, players)),
        "games": games,
        "opening": opening,
        "seed": seed,
        "threads": threads,
        "engine_ms": engine_ms,
        "engine_patience": engine_patience,
        "engine_options": list((engine_options or {}).items()),
        "wants_records": pgn is not None or on_game is not None,
    }
    forfeits: list[str] = []
    with contextlib.ExitStack() as stack:
        hidden = None if progress is None else not progress
        bar = stack.enter_context(tqdm(total=games, unit="game", leave=False, disable=hidden))
        file = None if pgn is None else stack.enter_context(open(pgn, "a", encoding="utf-8"))
        if file and file.seekable() and file.tell() > 0:
            file.write("\n")

        def report(record: str | None, forfeit: str | None) -> None:
            bar.update()
            if forfeit:
                forfeits.append(forfeit)
            if record and file:
                print(_native.write_record(record, True), end="", file=file, flush=True)
            if record and on_game:
                on_game(_record(record))

        summary = _native.arena(Position(rules, position), players, terms, report)
    return Score(*summary, tuple(forfeits))
