"""Values as the JSON that every language shares."""

import dataclasses
from typing import Any

from merels._native import Board, Move, Outcome, Rules
from merels._online_types import MatchEvent, Message
from merels._scoring import Elo, Glicko2, plain_system
from merels._types import Award, Event

_KEYS = {"from_point": "from", "to_point": "to", "_text": "text"}


def to_plain(value: object) -> Any:
    """A view, an event, a puzzle or other plain data, or a list of such, ready for `json.dumps`.

    The keys are those of the schema, so `<merels-board>` can draw such a view.
    """
    if isinstance(value, Elo | Glicko2):
        return plain_system(value)
    if dataclasses.is_dataclass(value):
        fields = {_KEYS.get(name, name): to_plain(it) for name, it in vars(value).items()}
        if isinstance(value, Event) and value.lines:
            fields["lines"] = ["-".join(line) for line in value.lines]
        has_kinds = isinstance(value, Event | Award | MatchEvent | Message)
        return {name: it for name, it in fields.items() if it is not None or not has_kinds}
    if isinstance(value, Outcome):
        return {"winner": value.winner, "reason": value.reason}
    if isinstance(value, dict):
        return {name: to_plain(it) for name, it in value.items()}
    if isinstance(value, list | tuple | frozenset):
        return list(map(to_plain, sorted(value) if isinstance(value, frozenset) else value))
    return str(value) if isinstance(value, Move | Board | Rules) else value
