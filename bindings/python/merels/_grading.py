"""Putting a player to a suite's positions."""

from __future__ import annotations

import statistics
import weakref
from collections.abc import Iterator

from merels._arguments import check_counts
from merels._grade import PHASES, Grade, GradedCase, grade_of
from merels._names import SIDES
from merels._native import Game, Move, Position, State
from merels._player import Mover, Player
from merels._suite import WORTH, Suite, allows_mistake, phase_of, placements
from merels._tables import Tables
from merels._tasks import keeping_on_interrupt, progress_bar
from merels.errors import MerelsError

_SUITES: weakref.WeakKeyDictionary[Tables, Suite] = weakref.WeakKeyDictionary()
_USUALLY_PLAYED_OUT = 200
_BATCH = 256
# Under rules without limits, a player could put a win off for ever.
_MOST_MOVES = 1000


def grade(
    player: Player,
    tables: Tables | Suite,
    *,
    suite: Suite | str | None = None,
    play_out: int | None = None,
    progress: bool | None = None,
) -> Grade:
    """Say how often a player's whole move keeps the true result, where a mistake is possible.

    Given tables, it is graded in `suite`, which may be a published one's name, or else in
    `Suite.default` of their rules. It then also plays up to `play_out` won positions of each
    phase, by default 200, against `perfect`, to show how many it really wins. After Ctrl-C, the
    `KeyboardInterrupt` has the grade so far as its `result`.
    """
    truth = tables if isinstance(tables, Tables) else None
    if play_out and truth is None:
        raise MerelsError(
            "playing out needs Tables: pass those, and the suite as suite=", "no_tables"
        )
    play_out = _USUALLY_PLAYED_OUT if play_out is None else play_out
    check_counts(0, 2**32 - 1, play_out=play_out)
    mover = Mover(player, "batch", seed=0, tables=truth)
    suite = _suite(tables, Suite.published(suite) if isinstance(suite, str) else suite)
    cases, is_graded = suite.cases, list(map(allows_mistake, suite.cases))
    if not any(is_graded):
        raise MerelsError("no position of the suite allows a mistake", "bad_value")
    phases = [PHASES.index(phase_of(case.position)) for case in cases]
    won = [at for at, it in enumerate(cases) if it.value == 1 and _covers(truth, it.position)]
    won = [
        at for n in range(len(PHASES)) for at in [it for it in won if phases[it] == n][:play_out]
    ]
    rows: dict[int, GradedCase] = {}

    def so_far(name: str = f"{suite.name}, cut short") -> Grade:
        return grade_of(name, [rows[at] for at in sorted(rows)])

    bar = progress_bar(progress, total=len(cases) + len(won), unit="position")
    with bar, keeping_on_interrupt(so_far):
        # The graded come first, so that the others cannot change a seeded bot's marks.
        order = sorted(range(len(cases)), key=lambda at: (not is_graded[at], phases[at]))
        for some in _batches(order):
            moves, values = mover.moves_and_values(
                [Game(position=cases[at].position) for at in some]
            )
            for n, at in enumerate(some):
                rows[at] = _row(suite, at, moves[n], truth)
                rows[at]["estimate"] = values[n] if values else None
            bar.update(len(some))
        for some in _batches(won):
            assert truth is not None
            wins = _converts(mover, [cases[at].position for at in some], truth)
            for at, is_won in zip(some, wins, strict=True):
                rows[at]["converted"] = is_won
            bar.update(len(some))
    return so_far(suite.name)


def _batches(indices: list[int]) -> Iterator[list[int]]:
    return (indices[first : first + _BATCH] for first in range(0, len(indices), _BATCH))


def _suite(tables: Tables | Suite, suite: Suite | None) -> Suite:
    if not isinstance(tables, Tables | Suite) or not isinstance(suite, Suite | None):
        found = type(suite or tables).__name__
        raise TypeError(f"expected Tables or a Suite, such as Suite.published(name), not {found}")
    if isinstance(tables, Suite):
        if suite:
            raise TypeError("got two suites: the second argument should be Tables")
        return tables
    if suite is None:
        suite = _SUITES.get(tables) or Suite.default(tables.rules, tables)
        assert suite is not None
        _SUITES[tables] = suite
    return suite


def _covers(tables: Tables | None, position: Position) -> bool:
    return tables is not None and tuple(map(position.total, SIDES)) in tables.sectors


def _row(suite: Suite, at: int, move: Move, tables: Tables | None) -> GradedCase:
    position, value, keeping = case = suite.cases[at]
    following, graded = position.after(move), allows_mistake(case)
    # A draw can only be lost, but a win may become either.
    after = value if move in keeping else -1 if value == 0 else None
    game = distance = None
    if suite._details:
        drawing, distance, game = suite._details[at]
        after = after if after is not None else 0 if move in drawing else -1
    elif tables and _covers(tables, position):
        after = after if after is not None else -WORTH[tables.probe(following).value]
        distance = None if placements(position) else tables.probe(position).distance
    return GradedCase(
        position=str(position),
        game=game,
        phase=phase_of(position),
        graded=graded,
        move=str(move),
        kept=move in keeping,
        value=value,
        value_after=after,
        distance=distance,
        random=_luck(State(position=position), keeping) if graded else 1.0,
        estimate=None,
        converted=None,
    )


def _converts(mover: Mover, positions: list[Position], tables: Tables) -> list[bool]:
    """Whether it wins each against the best defence. A game stops once the win is gone."""
    defence = Mover("perfect", seed=0, tables=tables)
    games = live = [Game(position=position) for position in positions]
    for _ in range(_MOST_MOVES):
        for player, value_to_go_on in (mover, "loss"), (defence, "win"):
            for game, move in zip(live, player.moves(live), strict=True):
                game.play(move)
            live = [
                it for it in live if not it.is_over and tables.probe(it).value == value_to_go_on
            ]
    winners = [game.outcome and game.outcome.winner for game in games]
    return [winner == it.side_to_move for winner, it in zip(winners, positions, strict=True)]


def _luck(state: State, keeping: frozenset[Move], *taken: int) -> float:
    """The chance that uniform steps from `state`, after those `taken`, make one of the moves."""

    def after(action: int) -> float:
        following = state.apply(action)
        if following.partial_move is None:
            return state.actions_to_move((*taken, action)) in keeping
        return _luck(following, keeping, *taken, action)

    return statistics.fmean(map(after, state.legal_actions()))
