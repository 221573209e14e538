"""A walk of the lines that safe moves reach against a player, the most promising first."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Callable
from typing import NamedTuple

from merels._native import Game, Move, Position
from merels._steering import Pilot, is_small, shape
from merels._suite import WORTH, placements

_SHARPEST_PLACEMENTS, _DULLING = 7, 0.04
"""With fewer placements left, a search sees further. Each turn after that promises so much less."""
_MIRRORED = 0.5
"""How much less a position promises if it has been met turned."""


class _Line(NamedTuple):
    """A position, and how it was reached."""

    position: Position
    move: Move | None = None
    before: _Line | None = None

    def then(self, move: Move) -> _Line:
        return _Line(self.position.after(move), move, self)

    def game(self) -> Game:
        """It stops early if the line repeats itself too often."""
        line, moves = self, []
        while line.before and line.move:
            moves.append(line.move)
            line = line.before
        game = Game(position=line.position)
        while moves and not game.is_over:
            game.play(moves.pop())
        return game


class Walk:
    """It asks about each position once, so it ends when it has tried every line."""

    def __init__(self, pilot: Pilot, sees_counter: bool, is_steered: bool) -> None:
        """Steering is most of the work, and of no use if all lines are to be tried."""
        self._is_steered = is_steered
        self._pilot, self._sees_counter, self._order = pilot, sees_counter, itertools.count()
        self._waiting: list[tuple[float, int, int, _Line]] = []
        self._fewest_quiet_turns: dict[tuple[int, int], int] = {}
        self._shapes: set[int] = set()
        if pilot.start.side_to_move == pilot.side:
            self._branch(_Line(pilot.start))
        else:
            self._wait(_Line(pilot.start), pilot.worth(pilot.start))

    @property
    def has_ended(self) -> bool:
        return not self._waiting

    def advance(self, ask: Callable[[list[Position]], list[Move]], batch: int) -> list[Game]:
        """Asks about up to `batch` positions, and gives the games in which that has lost."""
        lines: list[_Line] = []
        while self._waiting and len(lines) < batch:
            *_, aim, line = heapq.heappop(self._waiting)
            if self._pilot.worth(line.position) == aim:
                lines.append(line)
        lost = []
        for line in map(_Line.then, lines, ask([it.position for it in lines])):
            if self._pilot.aim(line.position) == 1:
                lost.append(line.game())
            else:
                self._branch(line)
        return lost

    def _branch(self, line: _Line) -> None:
        position, aim = line.position, self._pilot.aim(line.position)
        moves = position.legal_moves()
        # On a large board, a placement's probe waits until its line's turn comes.
        if is_small(position) or not placements(position):
            verdicts = self._pilot.tables.probe_moves(position)
            moves = [move for move, verdict in verdicts.items() if WORTH[verdict.value] == aim]
        for move in moves:
            self._wait(line.then(move), aim)

    def _wait(self, line: _Line, aim: int) -> None:
        # The same pieces with fewer quiet turns leave more time to win, so they are new.
        position, quiet = line.position, line.position.quiet_turns
        key = position.key, quiet if self._sees_counter else 0
        if not position.is_over and quiet < self._fewest_quiet_turns.get(key, quiet + 1):
            self._fewest_quiet_turns[key] = quiet
            delay = -self._promise(position) if self._is_steered else quiet
            heapq.heappush(self._waiting, (delay, next(self._order), aim, line))

    def _promise(self, position: Position) -> float:
        lateness = max(0, _SHARPEST_PLACEMENTS - placements(position) + position.quiet_turns)
        is_mirrored = (key := shape(position)) in self._shapes
        self._shapes.add(key)
        return self._pilot.promise(position) - _DULLING * lateness - _MIRRORED * is_mirrored
