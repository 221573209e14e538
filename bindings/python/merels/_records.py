"""Game records: PGN, PlayOK and JSON."""

from __future__ import annotations

import contextlib
import json
import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from merels import _native
from merels._calls import library
from merels._names import GameResult, Reason
from merels._native import Game, Move, Position, RawReader, RawRecordFile, Rules
from merels.errors import RecordError, RecordWarning

_CHUNK = 1 << 16
_UTF16_OR_JSON = re.compile(rb'\xff\xfe|\xfe\xff|(\xef\xbb\xbf)?[\s\[]*\{\s*"\w+"\s*:')


@dataclass
class Node:
    """A move with its marks (1 is "!", 2 is "?"), comments and alternatives."""

    move: Move
    marks: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[Variation] = field(default_factory=list)


@dataclass
class Variation:
    """A run of moves: the main line, or an alternative to a move."""

    moves: list[Node] = field(default_factory=list)
    comments_before: list[str] = field(default_factory=list)
    comments_after: list[str] = field(default_factory=list)


@dataclass
class Record:
    """A game with its tags, comments and variations. Edit it freely: writing checks it."""

    start: Position = field(default_factory=Position)
    main_line: Variation = field(default_factory=Variation)
    tags: list[tuple[str, str]] = field(default_factory=list)
    """Names and values, but for the rules, start, result and ending, which have fields."""
    result: GameResult = "*"
    """The declared result, which the board need not show."""
    ending: Reason | None = None
    """Why the game ended off the board, if the record says."""

    @staticmethod
    def from_game(game: Game, **tags: object) -> Record:
        """The record of a game, with tags such as `White="Ada"`."""
        record = read_record(library("record_of", game))
        record.tags = [(name, str(value)) for name, value in tags.items()]
        return record

    @staticmethod
    def parse(text: str, *, rules: Rules | str | None = None) -> Record:
        """The one game in some PGN, PlayOK or JSON. `rules` apply if it names none."""
        return _found(library("read_record", text=text, rules=str(Rules(rules))))

    def tag(self, name: str) -> str | None:
        """The value of the first tag with this name, in any case."""
        return next((value for known, value in self.tags if known.lower() == name.lower()), None)

    def following(self, game: Game) -> Record:
        """The record of `game`, with these tags and all that is said of the moves both share."""
        return read_record(library("record_of", game, earlier=self._unchecked_json()))

    def to_game(self) -> Game:
        """The main line as a game."""
        return _native.record_game(self._unchecked_json())

    def to_pgn(self) -> str:
        """PGN. Several can be joined into one file."""
        return write_record(self._unchecked_json(), "pgn")

    def to_json(self) -> str:
        """One line of versioned JSON. Several can be joined into one file."""
        return write_record(self._unchecked_json(), "json")

    def _unchecked_json(self) -> str:
        if isinstance(self.tags, Mapping):
            raise TypeError("tags must be a list of (name, value), not a mapping")
        header = {"version": 1, "rules": str(self.start.rules), "start": str(self.start)}
        facts = {"tags": self.tags, "result": self.result, "ending": self.ending}
        return json.dumps({**header, **facts, **_plain(self.main_line)}, ensure_ascii=False)


def write_record(stored: str, format: str) -> str:
    return str(library("write_record", record=stored, format=format))


def _plain(line: Variation) -> dict[str, Any]:
    moves = [
        {**vars(node), "move": str(node.move), "variations": list(map(_plain, node.variations))}
        if node.marks or node.comments or node.variations
        else str(node.move)
        for node in line.moves
    ]
    return {**vars(line), "moves": moves}


def _node(plain: str | dict[str, Any]) -> Node:
    if isinstance(plain, str):
        return Node(Move(plain))
    variations = list(map(_variation, plain.get("variations", [])))
    return Node(Move(plain["move"]), plain.get("marks", []), plain.get("comments", []), variations)


def _variation(plain: dict[str, Any]) -> Variation:
    before, after = plain.get("comments_before", []), plain.get("comments_after", [])
    return Variation(list(map(_node, plain["moves"])), before, after)


def read_record(plain: dict[str, Any]) -> Record:
    start, tags = Position(plain["rules"], plain["start"]), [tuple(tag) for tag in plain["tags"]]
    return Record(start, _variation(plain), tags, plain["result"], plain["ending"])


def _found(entry: dict[str, Any]) -> Record:
    for message in entry["warnings"]:
        warnings.warn(f"line {entry['line']}: {message}", RecordWarning, stacklevel=3)
    return read_record(entry["record"])


def read_records(
    file: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    rules: Rules | str | None = None,
    encoding: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """Stream the games of a PGN, PlayOK or JSON file, given as a path or an open file.

    A bad game raises `RecordError`, unless `on_error` is given: that is called with the error,
    and reading goes on. `rules` apply to games that name none. Bytes are UTF-8, or what their
    byte-order mark says, unless you give an `encoding` such as "windows-1252".
    """
    with contextlib.ExitStack() as stack:
        stream: Any = file
        if isinstance(file, str | os.PathLike):
            stream = stack.enter_context(open(file, "rb"))

        def next_chunk() -> bytes:
            chunk = stream.read(_CHUNK)
            return chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else bytes(chunk)

        is_text = isinstance(stream.read(0), str)
        label = "utf-8" if is_text or encoding is None else encoding
        reader = RawReader(next_chunk, label, Position(rules))
        while True:
            try:
                found = reader.read()
            except RecordError as error:
                if on_error is None:
                    raise
                on_error(error)
                continue
            if found is None:
                return
            yield _found(json.loads(found))


def open_to_add(path: Path) -> RawRecordFile:
    """Opens a file to add games to, unless it is something other than PGN in UTF-8."""
    if path.is_file():
        with path.open("rb") as old:
            if _UTF16_OR_JSON.match(old.read(_CHUNK)):
                message = f"cannot add games to {path}: it is not PGN in UTF-8"
                raise RecordError(message, "bad_record")
    return RawRecordFile(path)
