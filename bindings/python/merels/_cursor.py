"""Looking through a game."""

from collections.abc import Iterable

from merels._coach_types import Branch, Place, read_place
from merels._native import Game
from merels._plain import to_plain
from merels._records import Record
from merels._touch import Touchable
from merels._types import Event


class Cursor(Touchable):
    """Walks a copy of a game, or of a record's tree, from its start. Taps try other moves."""

    def __init__(self, game: Game | Record) -> None:
        if isinstance(game, Record):
            self._open("record_cursor", record=game._unchecked_json())
        elif isinstance(game, Game):
            self._open("cursor", game)
        else:
            raise TypeError(f"expected a Game or a Record, not {type(game).__name__}")

    def place(self) -> Place:
        """Where it stands, and what the record says there."""
        return read_place(self._call("place"))

    def forward(self) -> list[Event]:
        """Play the next move of its line. There are no events at the end."""
        return self._act("forward")

    def back(self) -> list[Event]:
        """Take back the half turn if there is one, and otherwise a move."""
        return self._act("back")

    def to_start(self) -> list[Event]:
        """Go to the first position."""
        return self._act("to_start")

    def to_end(self) -> list[Event]:
        """Go to the end of its line, or of the moves that it is trying."""
        return self._act("to_end")

    def go_to(self, number: int, path: Iterable[Branch] = ()) -> list[Event]:
        """Go to the position after `number` moves of the main line, or of a path of variations."""
        return self._act("go_to", number=number, path=to_plain(list(path)))

    def enter(self, index: int) -> list[Event]:
        """Play the first move of one of its place's variations."""
        return self._act("enter", index=index)

    def leave(self) -> list[Event]:
        """Return to where it began to try moves, or else to where it entered its variation."""
        return self._act("leave")

    def reopen(self) -> list[Event]:
        """Set aside an ending off the board, so that moves can be tried after it."""
        return self._act("reopen")

    def __repr__(self) -> str:
        return f"<Cursor after move {self.place().number}>"
