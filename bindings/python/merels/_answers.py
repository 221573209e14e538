"""Moves in free text, such as a language model's answers."""

import re
from collections.abc import Mapping
from typing import Any

from merels._native import Move
from merels.errors import NotationError

_POINT = "[a-g][1-7]"
_TO = "->|to|[-\N{HYPHEN}-\N{EM DASH}\N{MINUS SIGN}\N{RIGHTWARDS ARROW}]"
_TAKING = "[x\N{MULTIPLICATION SIGN}]|,? *(?:and +)?(?:captur|tak|remov)(?:e|es|ing)"
_MOVE = re.compile(
    rf"(?<![a-z0-9])({_POINT})(?:(?: ?(?:{_TO}) ?)?({_POINT}))?"
    rf"((?: ?(?:{_TAKING}) ?{_POINT})*)(?![a-z0-9])"
)
_LABEL = re.compile(r"answer(?: is|\W{0,3}:)")


def score_answer(question: Mapping[str, Any], text: str) -> bool:
    """Whether `text` gives a move that keeps the true result, in one of a suite's `questions`.

    Its move is the first after its last "Answer:", or else its last. It is false if there is
    none, or that move is illegal or lacks its capture.
    """
    if not (isinstance(question, Mapping) and "keeping" in question and isinstance(text, str)):
        raise TypeError("expected a question, as a dict with the key 'keeping', and text")
    keeping = set(map(Move, question["keeping"]))
    *reasons, answer = _LABEL.split(" ".join(text.lower().split()))
    # Where pieces shift, a bare point is only talk.
    places = any(move.from_point is None for move in keeping)
    found = [move for move in _MOVE.findall(answer) if places or move[1]]
    if not found:
        return False
    first, second, captures = found[0 if reasons else -1]
    step = f"{first}-{second}" if second else first
    try:
        return Move("x".join([step, *re.findall(_POINT, captures)])) in keeping
    except NotationError:
        return False
