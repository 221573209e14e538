"""What sessions, cursors and exercises share."""

from merels._calls import Remote
from merels._names import Point
from merels._native import Game, Move
from merels._types import Event, View, read_event, read_view


class Touchable(Remote):
    """Takes taps, and gives events to animate and a view to draw."""

    def _act(self, kind: str, game: Game | None = None, **arguments: object) -> list[Event]:
        return [read_event(event) for event in self._call(kind, game, **arguments)]

    @property
    def game(self) -> Game:
        """A copy of the game so far, without any half turn."""
        return Game.from_json(self._raw.call('{"kind": "save_game"}'))

    def view(self) -> View:
        """What to draw now."""
        return read_view(self._call("view"))

    def to_svg(self) -> str:
        """The view as an SVG image."""
        return str(self._call("to_svg"))

    def tap(self, point: Point) -> list[Event]:
        """A tap. One that does nothing gives an "ignored" event, whose code says why."""
        return self._act("tap", point=point)

    def drag(self, from_point: Point | None, to_point: Point) -> list[Event]:
        """A drag from a point, or with None from the hand."""
        return self._act("drag", None, **{"from": from_point, "to": to_point})

    def play(self, move: Move | str) -> list[Event]:
        """Play a whole move, with the events that taps would give."""
        return self._act("play", move=move)

    def _repr_svg_(self) -> str:
        return self.to_svg()
