"""Making the calls of merels-api."""

import json
import secrets
from typing import Any, ClassVar, TypeVar

from merels import _native
from merels._native import Game, Move, RawObject, Rules

_Self = TypeVar("_Self", bound="Stored")


def _simple(value: Any) -> object:
    """What JSON can hold of a move, of rules, or of a number from NumPy or a database."""
    if isinstance(value, Move | Rules):
        return str(value)
    if hasattr(value, "dtype"):
        return value.tolist()
    if hasattr(value, "__index__") or hasattr(value, "__float__"):
        return int(value) if hasattr(value, "__index__") else float(value)
    raise TypeError(f"expected a string or a number, not {type(value).__name__}")


request = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=_simple).encode


def library(kind: str, game: Game | None = None, **arguments: object) -> Any:
    """The reply to a call that needs no object."""
    return json.loads(_native.call(request({"kind": kind, **arguments}), game))


class Remote:
    """A class whose work is done by an object of merels-api."""

    def _open(self, kind: str, game: Game | None = None, **arguments: object) -> None:
        self._raw = RawObject(request({"kind": kind, **arguments}), game)

    def _call(self, kind: str, game: Game | None = None, **arguments: object) -> Any:
        return json.loads(self._raw.call(request({"kind": kind, **arguments}), game))

    def __getstate__(self) -> dict[str, Any]:
        name = type(self).__name__
        raise TypeError(f"this {name} cannot be copied or pickled: keep what it was made from")


class Thinking(Remote):
    """One that thinks, and can do so in slices."""

    def think(self, ms: float) -> bool:
        """Think for about this many milliseconds, and say whether it has finished."""
        return self._raw.think(ms)

    @property
    def progress(self) -> float:
        """How much of the work is done, from 0 to 1."""
        return float(self._call("progress"))


class Stored(Remote):
    """One that has a stored form."""

    _SAVED: ClassVar[str]
    """The kind of request that opens it."""

    @classmethod
    def from_json(cls: type[_Self], text: str) -> _Self:
        """Open what `to_json` wrote."""
        opened = cls()
        opened._open(cls._SAVED, saved=text)
        return opened

    def to_json(self) -> str:
        """Everything, in the versioned form that all bindings share."""
        return self._raw.call(request({"kind": "save"}))

    def __eq__(self, other: object) -> bool:
        return self._raw == other._raw if isinstance(other, Stored) else NotImplemented

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_raw": self.to_json()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._open(self._SAVED, saved=state["_raw"])


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed


SETTINGS = library("settings")
