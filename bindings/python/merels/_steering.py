"""Moves that risk nothing, and lead to where an opponent may err."""

from __future__ import annotations

import functools
import random

from merels._analyst import Analyst
from merels._names import Side
from merels._native import Bot, Game, Move, Position
from merels._suite import WORTH, placements
from merels._tables import Tables

_GLANCE, _SECOND_LOOKS = 1000, (2000, 10_000)
"""The nodes of the searches that stand in for the opponent."""
_FOOLED = 0.0, 0.1, 0.2, 1.0
"""What a position promises if so many of those lose in it, from the quickest on. Where all three
do, even `level:10` loses one time in three."""
_TRAPS = 0.3
"""What it promises if all of its moves lose."""
_NOISE = 0.05
_MOST_PLACEMENTS_TO_PROBE = 11
"""With more left on a large board, a probe is too long a search to make for every move."""


def is_small(position: Position) -> bool:
    return position.rules.board in ("six", "three")


def shape(position: Position) -> int:
    """The same for positions that differ by a symmetry."""
    return position.canonical()[0].key


class Pilot:
    """Plays `side` from `start` by the tables."""

    def __init__(self, tables: Tables, start: Position, side: Side, seed: int) -> None:
        self.tables, self.start, self.side = tables, start, side
        self._chance, self._glance = random.Random(seed), Analyst(f"search:nodes={_GLANCE},hash=1")
        self._second_looks = [Bot(f"search:nodes={it},hash=1", seed) for it in _SECOND_LOOKS]
        self._judged = functools.lru_cache(1 << 16)(self._judge)

    def worth(self, where: Game | Position) -> int:
        """The true value for us."""
        value = WORTH[self.tables.probe(where).value]
        return value if where.side_to_move == self.side else -value

    def aim(self, position: Position) -> int:
        """The value that our move keeps. A win from the start says nothing about the player, so
        our first move makes a draw of it."""
        is_first = position.hand(self.side) == self.start.hand(self.side)
        return 0 if is_first and self.worth(self.start) == 1 else self.worth(position)

    def steer(self, game: Game, plan: set[int]) -> Move:
        """The most promising move that keeps its aim, or one to a `shape` in the `plan`."""
        position, aim = game.position, self.aim(game.position)
        moves, is_placing = position.legal_moves(), placements(position) > 0
        if not is_placing:
            # The game's repetitions can make a draw of a win or a loss.
            verdicts = self.tables.probe_moves(game)
            nearest, best = next(iter(verdicts.items()))
            if best.value != "draw":
                return nearest
            moves = [move for move in verdicts if verdicts[move].value == "draw"]
        met = {it.key for it in game.positions}

        def appeal(move: Move) -> tuple[bool, bool, float]:
            following = position.after(move)
            return following.key not in met, shape(following) in plan, self.promise(following)

        moves.sort(key=appeal, reverse=True)
        safe = (it for it in moves if not is_placing or self.worth(position.after(it)) == aim)
        return next(safe, None) or next(iter(self.tables.probe_moves(position)))

    def promise(self, position: Position) -> float:
        """Higher where the opponent, who is to move, is pressed, and where searches go wrong."""
        return self._judged(position) + _NOISE * self._chance.random()

    def _judge(self, position: Position) -> float:
        if position.is_over:
            return -1
        hint = self._glance.analyse(Game(position=position), lines=1).hints[0]
        pressure, left = 1 - hint.evaluation.expected_score, placements(position)
        if left > _MOST_PLACEMENTS_TO_PROBE and not is_small(position):
            return pressure

        def loses(move: Move | None) -> bool:
            return move is not None and self.worth(position.after(move)) == 1

        fooled = int(loses(hint.move))
        for looks, bot in enumerate(self._second_looks, 1):
            fooled += fooled == looks and loses(bot.choose(position))
        replies = position.legal_moves() if is_small(position) or not left else []
        return pressure + _FOOLED[fooled] + _TRAPS * sum(map(loses, replies)) / max(len(replies), 1)
