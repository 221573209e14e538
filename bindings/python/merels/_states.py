"""Many states in one array, for a search of your own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from merels._memory import reports_memory
from merels._native import Encoder, RawStates, Rules, State
from merels.errors import MerelsError

Mask: TypeAlias = Literal["bool", "bits"]
Selection: TypeAlias = slice | Sequence[int] | NDArray[Any] | tuple[NDArray[Any], ...]

_INT64 = np.dtype(np.int64)


def as_actions(actions: ArrayLike, whose: str = "the") -> NDArray[np.int64]:
    if (
        type(actions) is np.ndarray
        and actions.dtype is _INT64
        and actions.ndim == 1
        and actions.flags.carray
    ):
        return actions
    return _converted(actions, f"{whose} actions must be one integer for each game")


@reports_memory
def _converted(actions: ArrayLike, expected: str) -> NDArray[np.int64]:
    try:
        array = np.asarray(actions)
    except ValueError as error:
        raise MerelsError(f"{expected}, not a ragged sequence", "bad_value") from error
    if array.ndim != 1 or (array.dtype.kind not in "iu" and array.size):
        found = f"{array.dtype} of shape {array.shape}"
        raise MerelsError(f"{expected}, not {found}", "bad_value")
    if array.dtype == np.uint64 and array.max(initial=0) > np.iinfo(np.int64).max:
        raise MerelsError(f"{expected} that fits in int64, not {array.max()}", "bad_value")
    return array.astype(np.int64)


class States:
    """An array of states under one rule set, with no Python object for each.

    Its calls answer as a `State` does, with a row for each. As an index, an integer gives a
    `State`, and a slice, integers or a mask give new `States`. An empty one is under `rules`, by
    default the standard ones.
    """

    def __init__(self, states: Iterable[State], rules: Rules | str | None = None) -> None:
        self._raw = RawStates(states, rules)

    @classmethod
    def _of(cls, raw: RawStates) -> States:
        states = object.__new__(cls)
        states._raw = raw
        return states

    @staticmethod
    @reports_memory
    def concatenate(parts: Iterable[States]) -> States:
        """The states of all the `parts`, in order."""
        parts = list(parts)
        if not all(isinstance(part, States) for part in parts):
            raise TypeError("concatenate takes States, such as [states, States([state])]")
        blank = States([State(parts[0].rules if parts else None)])
        whole, start = blank[np.zeros(sum(map(len, parts)), np.intp)], 0
        for part in parts:
            whole[start : start + len(part)] = part
            start += len(part)
        return whole

    @property
    def rules(self) -> Rules:
        """The rules of them all."""
        return self._raw.rules

    @property
    def player(self) -> NDArray[np.int8]:
        """Who acts next in each: 0 for White, 1 for Black."""
        return self._raw.players()

    @property
    def is_over(self) -> NDArray[np.bool_]:
        """Whether each one's game has ended."""
        return self._raw.are_over()

    @property
    def rewards(self) -> NDArray[np.float32]:
        """A column for White and one for Black: 1 for a win, -1 for a loss, and otherwise 0."""
        return self._raw.rewards()

    def action_mask(self, mask: Mask = "bool") -> NDArray[Any]:
        """The legal actions of each, as "bool" or packed as "bits"."""
        return Encoder(self.rules).action_masks(self, mask=mask)

    def observation(
        self, layout: str = "flat", dtype: DTypeLike | None = None, *, version: int = 1
    ) -> NDArray[Any]:
        """What the player to act sees of each. See `Encoder`."""
        return Encoder(self.rules, layout, dtype, version).encode(self)

    def apply(self, actions: ArrayLike) -> States:
        """New states, after one action in each and any forced passes.

        An illegal action raises `IllegalMoveError`, whose `game` says where. A state that is over
        has no legal action.
        """
        return States._of(self._raw.apply(as_actions(actions)))

    def copy(self) -> States:
        """An independent copy."""
        return self[:]

    def __len__(self) -> int:
        return len(self._raw)

    def __iter__(self) -> Iterator[State]:
        return iter(self._raw.tolist())

    @overload
    def __getitem__(self, index: Selection) -> States: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: SupportsIndex) -> State: ...
    @reports_memory
    def __getitem__(self, index: SupportsIndex | Selection) -> State | States:
        chosen = States._of(self._raw.select(self._indices(index)))
        return chosen._raw.tolist()[0] if _is_one(index) else chosen

    @reports_memory
    def __setitem__(
        self, index: SupportsIndex | Selection, states: State | Iterable[State]
    ) -> None:
        indices = self._indices(index)
        if isinstance(states, State):
            states = States([states])[np.zeros(len(indices), np.intp)]
        elif states is self or not isinstance(states, States):
            states = States(states, self.rules)
        self._raw.assign(indices, states._raw)

    def _indices(self, index: Any) -> NDArray[np.uintp]:
        count = len(self)
        if isinstance(index, tuple):  # Such as `numpy.nonzero` gives.
            if len(index) != 1:
                raise IndexError(f"states have one axis, but the index is a tuple of {len(index)}")
            index = index[0]
        if isinstance(index, slice):
            return np.arange(*index.indices(count)).astype(np.uintp)
        if _is_one(index):
            _check_range(int(index), int(index), count)
            return np.array([int(index) % count], np.uintp)
        array = np.asarray(index)
        if array.dtype == np.bool_ and array.shape == (count,):
            return np.flatnonzero(array).astype(np.uintp)
        if array.ndim != 1 or (array.dtype.kind not in "iu" and array.size):
            expected = f"an integer, a slice, a row of integers or a mask of {count}"
            raise IndexError(f"an index is {expected}, not {array.dtype} of shape {array.shape}")
        lowest, highest = (int(array.min()), int(array.max())) if array.size else (0, -1)
        _check_range(lowest, highest, count)
        return (array.astype(np.intp) % count if lowest < 0 else array).astype(np.uintp)

    def __eq__(self, other: object) -> bool:
        return self._raw == other._raw if isinstance(other, States) else NotImplemented

    def __copy__(self) -> States:
        return self.copy()

    def __deepcopy__(self, memo: object) -> States:
        return self.copy()

    def __repr__(self) -> str:
        return f"<{len(self)} States of {self.rules}>"


def _is_one(index: object) -> bool:
    if isinstance(index, np.ndarray):
        return index.ndim == 0 and index.dtype.kind in "iu"
    return isinstance(index, int | np.integer) and not isinstance(index, bool)


def _check_range(lowest: int, highest: int, count: int) -> None:
    if lowest < -count or highest >= count:
        outside = highest if highest >= count else lowest
        raise IndexError(f"index {outside} is out of range for {count} states")
