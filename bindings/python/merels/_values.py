"""The plain data that reads better written by hand. A test holds its fields to the schema."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Badge:
    """A badge that is awarded once, for a number of wins."""

    name: str
    """What players are shown."""
    wins: int
    id: str = ""
    """What standings know it by, which stays when the name is translated. By default, the name."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or self.name)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"id": state["name"], **state})


@dataclass(frozen=True)
class Evaluation:
    """How the mover stands. It prints as "+0.35", "win in 5" or "loss in 4"."""

    kind: Literal["estimate", "win", "loss"]
    value: int
    """An estimate in hundredths, or the turns of both sides until a forced end."""
    expected_score: float
    """The share of the points that it expects, with a draw as half a win."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


def read_evaluation(plain: Any) -> Evaluation:
    return Evaluation(plain["kind"], plain["value"], plain["expected_score"], plain["text"])


def repr_without_none(value: object) -> str:
    used = (f"{name}={it!r}" for name, it in vars(value).items() if it is not None)
    return f"{type(value).__name__}({', '.join(used)})"
