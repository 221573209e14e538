"""Playing by touch."""

from __future__ import annotations

from merels._calls import Stored
from merels._coach_types import Action
from merels._names import Side
from merels._native import Game, Move, Position, Rules
from merels._plain import to_plain
from merels._touch import Touchable
from merels._types import Event, Piece, View

# Pickles of views and events may name this module.
__all__ = ["Event", "Piece", "Session", "View"]


class Session(Touchable, Stored):
    """A game as a touch screen plays it: send taps, animate the events, and draw the view."""

    _SAVED = "saved_session"

    def __init__(
        self,
        rules: Rules | str | None = None,
        position: Position | str | None = None,
        *,
        first: Side | None = None,
    ) -> None:
        self._open("session_of", Game(rules, position, first=first))

    @classmethod
    def from_game(cls, game: Game) -> Session:
        """A session that goes on with a copy of a game."""
        session = cls()
        session._open("session_of", game)
        return session

    @property
    def game(self) -> Game:
        """A copy of the game, without any half turn."""
        return self._raw.game()

    def act(self, action: Action | None) -> list[Event]:
        """Carry out what an `Opponent` has decided, unless the game has changed since."""
        return [] if action is None else self._act("act", action=to_plain(action))

    def play_as(self, side: Side, number: int, move: Move | str) -> list[Event]:
        """Play a client's move as the game's move `number`, from 1. A stale one is refused."""
        return self._act("play_as", side=side, number=number, move=move)

    def adopt(self, game: Game) -> list[Event]:
        """Take the server's game after a reconnect, with the events in between."""
        return self._act("adopt", game)

    def undo(self) -> list[Event]:
        """Take back the half turn if there is one, and otherwise the last move."""
        return self._act("undo")

    def undo_to_turn(self, side: Side) -> list[Event]:
        """Go back to a side's last choice: its half turn, or else its last move."""
        return self._act("undo_to_turn", side=side)

    def redo(self) -> list[Event]:
        """Play again the move that was undone last."""
        return self._act("redo")

    def reopen(self) -> list[Event]:
        """Withdraw an ending off the board."""
        return self._act("reopen")

    def resign(self, side: Side) -> list[Event]:
        """A side resigns. Like every ending, this discards a half turn."""
        return self._act("resign", side=side)

    def time_out(self, side: Side) -> list[Event]:
        """A side loses on time."""
        return self._act("time_out", side=side)

    def abandon(self, side: Side) -> list[Event]:
        """A side has left, and loses."""
        return self._act("abandon", side=side)

    def offer_draw(self, side: Side) -> list[Event]:
        """A side offers a draw."""
        return self._act("offer_draw", side=side)

    def accept_draw(self, side: Side) -> list[Event]:
        """A side accepts the other's offer."""
        return self._act("accept_draw", side=side)

    def decline_draw(self, side: Side) -> list[Event]:
        """A side turns down the other's offer."""
        return self._act("decline_draw", side=side)

    def set_locked(self, side: Side, locked: bool) -> None:
        """Lock a side that a bot or a remote player moves against taps, or unlock it."""
        self._call("set_locked", side=side, locked=locked)

    def is_locked(self, side: Side) -> bool:
        """Whether a side is locked against taps."""
        return bool(self._call("is_locked", side=side))

    def __repr__(self) -> str:
        game = self.game
        return f"<Session of {game.rules} at '{game.position}', prompt: {self.view().prompt}>"
