"""Playing by touch."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from merels._names import EventKind, Phase, Point, Prompt, Side
from merels._native import Board, Game, Move, Outcome, Position, RawSession, Rules


@dataclass(frozen=True)
class Piece:
    """A piece on the board. Its `id`, from 0 to 23, stays with it through moves and undo."""

    id: int
    side: Side
    point: Point


@dataclass(frozen=True, repr=False)
class Event:
    """Something that happened. The fields that its `kind` does not use are None.

    ==============================================  ========================================
    placed, picked_up, put_down, captured           piece, side, point
    moved                                           piece, side, from_point, to_point
    mill_closed                                     side, lines
    turn_ended                                      side, move, number
    phase_changed                                   side, phase
    undone                                          piece, side, move, number, restored
    draw_offered, draw_offer_ended                  side
    game_over                                       outcome
    reopened
    ignored                                         point, code, message
    ==============================================  ========================================
    """

    kind: EventKind
    piece: int | None = None
    side: Side | None = None
    point: Point | None = None
    from_point: Point | None = None
    to_point: Point | None = None
    lines: tuple[tuple[Point, Point, Point], ...] | None = None
    move: Move | None = None
    number: int | None = None
    phase: Phase | None = None
    restored: tuple[Piece, ...] | None = None
    outcome: Outcome | None = None
    code: str | None = None
    message: str | None = None

    def __repr__(self) -> str:
        used = ((field.name, getattr(self, field.name)) for field in fields(self))
        return f"Event({', '.join(f'{name}={it!r}' for name, it in used if it is not None)})"


@dataclass(frozen=True)
class View:
    """All that a screen shows. A tap does something exactly on the first three sets of points."""

    targets: frozenset[Point]
    """Lit: where a piece may be placed, or the held one may go."""
    movable: frozenset[Point]
    """Ringed: the pieces that can move."""
    capturable: frozenset[Point]
    """Red: the pieces that may be taken."""
    in_mill: frozenset[Point]
    """Gold: the pieces in a mill."""
    held: Point | None
    prompt: Prompt
    board: Board
    pieces: tuple[Piece, ...]
    hands: dict[Side, int]
    lost: dict[Side, int]
    phases: dict[Side, Phase]
    side_to_move: Side
    move_number: int
    partial_move: Move | None
    last_move: Move | None
    draw_offer: Side | None
    turns_until_draw: int | None
    outcome: Outcome | None


def _pieces(pieces: list[dict[str, Any]]) -> tuple[Piece, ...]:
    return tuple(Piece(**piece) for piece in pieces)


_RENAMED = {"from": "from_point", "to": "to_point"}
_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(["targets", "movable", "capturable", "in_mill"], frozenset),
    **dict.fromkeys(["move", "partial_move", "last_move"], Move),
    **dict.fromkeys(["pieces", "restored"], _pieces),
    "board": Board,
    "lines": lambda lines: tuple(tuple(line.split("-")) for line in lines),
    "outcome": lambda outcome: Outcome(**outcome),
}


def _converted(plain: dict[str, Any]) -> dict[str, Any]:
    return {
        _RENAMED.get(name, name): (
            _CONVERTERS[name](value) if name in _CONVERTERS and value is not None else value
        )
        for name, value in plain.items()
    }


def _events(text: str) -> list[Event]:
    return [Event(**_converted(event)) for event in json.loads(text)]


class Session:
    """A game as a touch screen plays it: send taps, animate the events, and draw the view."""

    def __init__(
        self,
        rules: Rules | str | None = None,
        position: Position | str | None = None,
        *,
        first: Side | None = None,
    ) -> None:
        self._raw = RawSession(Game(rules, position, first=first))

    @classmethod
    def from_game(cls, game: Game) -> Session:
        """A session that goes on with a copy of a game."""
        session = cls()
        session._raw = RawSession(game)
        return session

    @classmethod
    def from_json(cls, text: str) -> Session:
        """Resume what `to_json` wrote."""
        session = cls()
        session._raw = RawSession.from_json(text)
        return session

    def to_json(self) -> str:
        """Everything, in mid-turn too, in the versioned form that all bindings share."""
        return self._raw.to_json()

    @property
    def game(self) -> Game:
        """A copy of the game, without any half turn."""
        return self._raw.game()

    def view(self) -> View:
        """What to draw now."""
        return View(**_converted(json.loads(self._raw.view())))

    def to_svg(self) -> str:
        """The view as an SVG image."""
        return self._raw.to_svg()

    def tap(self, point: Point) -> list[Event]:
        """A tap. One that does nothing gives an "ignored" event, whose code says why."""
        return _events(self._raw.tap(point))

    def drag(self, from_point: Point | None, to_point: Point) -> list[Event]:
        """A drag from a point, or with None from the hand."""
        return _events(self._raw.drag(from_point, to_point))

    def play(self, move: Move | str) -> list[Event]:
        """Play a whole move from a bot or the network, with the events that taps would give."""
        return _events(self._raw.play(move))

    def play_as(self, side: Side, number: int, move: Move | str) -> list[Event]:
        """Play a client's move as the game's move `number`, from 1. A stale one is refused."""
        return _events(self._raw.play_as(side, number, move))

    def adopt(self, game: Game) -> list[Event]:
        """Take the server's game after a reconnect, with the events in between."""
        return _events(self._raw.adopt(game))

    def undo(self) -> list[Event]:
        """Take back the half turn if there is one, and otherwise the last move."""
        return _events(self._raw.undo())

    def redo(self) -> list[Event]:
        """Play again the move that was undone last."""
        return _events(self._raw.redo())

    def reopen(self) -> list[Event]:
        """Withdraw an ending off the board."""
        return _events(self._raw.reopen())

    def resign(self, side: Side) -> list[Event]:
        """A side resigns. Like every ending, this discards a half turn."""
        return _events(self._raw.resign(side))

    def time_out(self, side: Side) -> list[Event]:
        """A side loses on time."""
        return _events(self._raw.time_out(side))

    def abandon(self, side: Side) -> list[Event]:
        """A side has left, and loses."""
        return _events(self._raw.abandon(side))

    def offer_draw(self, side: Side) -> list[Event]:
        """A side offers a draw."""
        return _events(self._raw.offer_draw(side))

    def accept_draw(self, side: Side) -> list[Event]:
        """A side accepts the other's offer."""
        return _events(self._raw.accept_draw(side))

    def decline_draw(self, side: Side) -> list[Event]:
        """A side turns down the other's offer."""
        return _events(self._raw.decline_draw(side))

    def set_locked(self, side: Side, locked: bool) -> None:
        """Lock a side that a bot or a remote player moves against taps, or unlock it."""
        self._raw.set_locked(side, locked)

    def is_locked(self, side: Side) -> bool:
        """Whether a side is locked against taps."""
        return self._raw.is_locked(side)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __eq__(self, other: object) -> bool:
        return self._raw == other._raw if isinstance(other, Session) else NotImplemented

    def __repr__(self) -> str:
        game = self.game
        return f"<Session of {game.rules} at '{game.position}', prompt: {self.view().prompt}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_raw": self.to_json()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _raw=RawSession.from_json(state["_raw"]))
