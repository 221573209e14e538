"""The server's half of an online match."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from merels._calls import Stored
from merels._names import Side
from merels._native import Game, Rules
from merels._online_types import (
    Clock,
    MatchEvent,
    MatchStatus,
    Message,
    Terms,
    read_match_event,
    read_match_status,
    read_terms,
)
from merels._plain import to_plain
from merels._records import Record, read_record
from merels._types import Match, read_match


def received(value: object) -> str:
    """What came from the network, as text that the native part can take whatever is in it."""
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return json.dumps(to_plain(value))


class Referee(Stored):
    """Rules on one match. It has no thread, socket or clock: give it messages and the time.

    After a call that changes its `revision`, store it, send the events to everyone, and set a
    timer for `deadline_ms`. What is left out has its usual value: see `terms`.
    """

    _SAVED = "saved_referee"

    def __init__(
        self,
        rules: Rules | str | None = None,
        clock: Clock | None = None,
        *,
        rated: bool = True,
        players: Mapping[Side, str] | None = None,
        first_move_ms: float | None = None,
        grace_ms: float | None = None,
        draw_offers: int | None = None,
        takebacks: int | None = None,
        now_ms: float | None = None,
    ) -> None:
        self._open(
            "referee",
            rules=rules,
            clock=to_plain(clock),
            rated=rated,
            players=players and dict(players),
            first_move_ms=first_move_ms,
            grace_ms=grace_ms,
            draw_offers=draw_offers,
            takebacks=takebacks,
            now_ms=now_ms,
        )

    def _change(self, kind: str, **arguments: object) -> list[MatchEvent]:
        return [read_match_event(event) for event in self._call(kind, None, **arguments)]

    def receive(
        self, side: Side | None, message: Message | dict[str, Any] | str | bytes, now_ms: float
    ) -> list[MatchEvent]:
        """Take a message from a side, or with None from a spectator. A retry has no events."""
        return self._change("receive", side=side, message=received(message), now_ms=now_ms)

    def tick(self, now_ms: float) -> list[MatchEvent]:
        """Tell it the time. There are no events unless its deadline has come."""
        return self._change("tick", now_ms=now_ms)

    def leave(self, side: Side, now_ms: float) -> list[MatchEvent]:
        """A side has left, and its grace period begins."""
        return self._change("leave", side=side, now_ms=now_ms)

    def come_back(self, side: Side, now_ms: float) -> list[MatchEvent]:
        """A side has come back."""
        return self._change("come_back", side=side, now_ms=now_ms)

    def credit_lag(self, side: Side, ms: float, now_ms: float) -> list[MatchEvent]:
        """Give a side back up to `ms` of its present turn, or else of its last."""
        return self._change("credit_lag", side=side, ms=ms, now_ms=now_ms)

    def pause(self, now_ms: float) -> list[MatchEvent]:
        """Stop all time, for the host's own downtime."""
        return self._change("pause", now_ms=now_ms)

    def resume(self, now_ms: float) -> list[MatchEvent]:
        """Let time run again."""
        return self._change("resume", now_ms=now_ms)

    def remaining_ms(self, side: Side, now_ms: float) -> int | None:
        """The time that a side has, if there is a clock."""
        remaining: int | None = self._call("remaining_ms", side=side, now_ms=now_ms)
        return remaining

    def status(self, now_ms: float) -> MatchStatus:
        """How it stands."""
        return read_match_status(self._call("status", now_ms=now_ms))

    @property
    def deadline_ms(self) -> int | None:
        """When to call `tick`, if time can end the match. It is 0 until it is told the time."""
        deadline: int | None = self._call("deadline_ms")
        return deadline

    @property
    def revision(self) -> int:
        """How many times it has changed."""
        return int(self._call("revision"))

    @property
    def terms(self) -> Terms:
        """What it is played under."""
        return read_terms(self._call("terms"))

    @property
    def game(self) -> Game:
        """A copy of the game. An aborted match leaves it unfinished."""
        return Game.from_json(self._raw.call('{"kind": "save_game"}'))

    @property
    def match(self) -> Match | None:
        """What to `settle`, if the match is rated and finished."""
        played = self._call("match")
        return None if played is None else read_match(played)

    def record(self) -> Record:
        """The game so far, with the players, `TimeControl` and `[%clk]`."""
        return read_record(self._call("record"))

    def rematch(self) -> Referee:
        """A new match on the same terms, in which the players have swapped colours."""
        return self.from_json(self._raw.call('{"kind": "rematch"}'))

    def __repr__(self) -> str:
        return f"<Referee of {self.terms.rules} at revision {self.revision}>"
