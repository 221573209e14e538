"""How far a player is from perfect."""

from __future__ import annotations

import statistics
import weakref
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from merels._arrays import Network
from merels._batch import Policy
from merels._names import Phase
from merels._native import Bot, Episode, Move, State
from merels._network import NetworkBot, whole_moves
from merels._states import as_actions
from merels._suite import Case, Suite, phase_of
from merels._tables import Tables
from merels.errors import IllegalMoveError, MerelsError

_PHASES: tuple[Phase, ...] = ("placing", "moving", "flying")
_SUITES: weakref.WeakKeyDictionary[Tables, Suite] = weakref.WeakKeyDictionary()


@dataclass(frozen=True)
class PhaseGrade:
    """A player's marks in one phase."""

    graded: int
    """In how many positions a mistake was possible."""
    kept: float
    """The share of those in which it kept the true result."""
    random: float
    """The share that `random` keeps there, on average."""
    value_error: float | None
    """The mean distance of its values from the true ones, in all the phase's positions."""


@dataclass(frozen=True)
class Grade:
    """A player's marks, for each phase in which the suite allows a mistake."""

    suite: str
    phases: dict[Phase, PhaseGrade]

    @property
    def kept(self) -> float:
        """The share of true results kept, in its worst phase."""
        return min(phase.kept for phase in self.phases.values())

    def __str__(self) -> str:
        lines = [f"Suite {self.suite}", "Phase    Graded    Kept  Random  Value error"]
        for name, it in self.phases.items():
            error = "-" if it.value_error is None else f"{it.value_error:.3f}"
            lines.append(f"{name:8} {it.graded:6} {it.kept:7.1%} {it.random:7.1%} {error:>12}")
        return "\n".join(lines)


class _AsNetwork:
    """A network as it is, or a `Policy` as a network that is sure of its actions."""

    def __init__(self, function: Network | Policy) -> None:
        self._function, self.has_values = function, True

    def __call__(self, seen: NDArray[Any], mask: NDArray[np.bool_]) -> tuple[ArrayLike, ArrayLike]:
        answer: Any = self._function(seen, mask.copy())
        if isinstance(answer, tuple):
            return answer
        actions, self.has_values = as_actions(answer, "a policy's"), False
        if len(actions) != len(mask):
            raise MerelsError(f"got {len(actions)} actions for {len(mask)} states", "wrong_length")
        priors = mask & (actions[:, None] == np.arange(mask.shape[1]))
        if not priors.any(1).all():
            row = priors.any(1).argmin()
            raise IllegalMoveError(f"action {actions[row]} in row {row} is masked", "bad_value")
        return priors, np.zeros(len(mask))


def grade(policy: Network | Policy | NetworkBot | Bot | str, tables: Tables | Suite) -> Grade:
    """Say how often a player's whole move keeps the true result, where a mistake is possible.

    The player is a network, a `NetworkBot` for one with a search or another layout, a `Policy`
    as `BatchEnv` takes, or a built-in bot. Given tables, it is graded in `Suite.default` of their
    rules.
    """
    function = _AsNetwork(policy) if callable(policy) else None
    player = NetworkBot(function) if function else policy
    if player == "perfect" and isinstance(tables, Tables):
        player = f"perfect:{tables.folder}"
    if isinstance(player, str):
        player = Bot(player, seed=0)
    if not isinstance(player, Bot | NetworkBot):
        raise TypeError(f"a policy is a function, a bot or its name, not {type(policy).__name__}")
    suite = _suite(tables)
    by_phase: dict[Phase, list[Case]] = defaultdict(list)
    for case in suite.cases:
        by_phase[phase_of(case.position)].append(case)
    marks = {phase: _mark(player, by_phase[phase]) for phase in _PHASES}
    phases = {phase: mark for phase, mark in marks.items() if mark}
    if not phases:
        raise MerelsError("no position of the suite allows a mistake", "bad_value")
    if function and not function.has_values:
        phases = {phase: replace(mark, value_error=None) for phase, mark in phases.items()}
    return Grade(suite.name, phases)


def _suite(tables: Tables | Suite) -> Suite:
    if isinstance(tables, Suite):
        return tables
    if not isinstance(tables, Tables):
        raise TypeError(f"expected Tables or a Suite, not {type(tables).__name__}")
    suite = _SUITES.get(tables) or Suite.default(tables.rules, tables)
    assert suite is not None
    return _SUITES.setdefault(tables, suite)


def _mark(player: NetworkBot | Bot, cases: list[Case]) -> PhaseGrade | None:
    graded = [at for at, it in enumerate(cases) if len(it.keeping) < len(it.position.legal_moves())]
    if not graded:
        return None
    moves: Sequence[Move | None]
    if isinstance(player, Bot):
        moves, error = [player.choose(cases[at].position) for at in graded], None
    else:
        chosen, values = whole_moves([Episode(State(position=it.position)) for it in cases], player)
        moves = [chosen[at] for at in graded]
        error = float(abs(values - [case.value for case in cases]).mean())
    kept = [move in cases[at].keeping for at, move in zip(graded, moves, strict=True)]
    luck = [_luck(State(position=cases[at].position), cases[at].keeping) for at in graded]
    return PhaseGrade(len(graded), statistics.fmean(kept), statistics.fmean(luck), error)


def _luck(state: State, keeping: frozenset[Move], *taken: int) -> float:
    """The chance that uniform steps from `state`, after those `taken`, make one of the moves."""

    def after(action: int) -> float:
        following = state.apply(action)
        if following.partial_move is None:
            return state.actions_to_move((*taken, action)) in keeping
        return _luck(following, keeping, *taken, action)

    return statistics.fmean(map(after, state.legal_actions()))
