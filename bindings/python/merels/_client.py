"""A player's or a spectator's half of an online match."""

from collections.abc import Sequence
from typing import Any

from merels._names import MessageKind, Side
from merels._online_types import MatchEvent, MatchStatus, Message, read_match_status, read_message
from merels._referee import received
from merels._touch import Touchable
from merels._types import Event


class Client(Touchable):
    """Plays a side, or with None watches. It shows its own move at once, and takes it back if the
    referee refuses it. Its times are on its own clock.
    """

    def __init__(self, side: Side | None) -> None:
        self._open("client", side=side)

    def receive(
        self, events: Sequence[MatchEvent | dict[str, Any]] | str | bytes, now_ms: float
    ) -> list[Event]:
        """Take the server's events, in any order and however often, and give its board's."""
        return self._act("receive", events=received(events), now_ms=now_ms)

    def outgoing(self, now_ms: float) -> list[Message]:
        """The messages to send now. Ask after each action, and a few times a second."""
        return [read_message(it) for it in self._call("outgoing", now_ms=now_ms)]

    def send(self, kind: MessageKind) -> None:
        """Make a message of any kind but a move outgoing, unless the referee would refuse it."""
        self._call("send", message=kind)

    def reconnect(self) -> None:
        """Ask for the state, and send again all that has had no answer."""
        self._call("reconnect")

    def status(self, now_ms: float) -> MatchStatus | None:
        """How the match stands, with the clocks counted down, once it has had a state."""
        status = self._call("status", now_ms=now_ms)
        return None if status is None else read_match_status(status)
