"""The strings that stand for the core's enums, as types."""

from typing import Literal, TypeAlias

Point: TypeAlias = str
Side: TypeAlias = Literal["white", "black"]
Phase: TypeAlias = Literal["placing", "moving", "flying"]
GameResult: TypeAlias = Literal["1-0", "0-1", "1/2-1/2", "*"]
Mode: TypeAlias = Literal["online", "computer", "local"]
Reason: TypeAlias = Literal[
    "two_pieces",
    "board_full",
    "blocked",
    "quiet_limit",
    "repetition",
    "resignation",
    "timeout",
    "abandonment",
    "agreement",
]
Prompt: TypeAlias = Literal[
    "place", "pick_up", "place_or_pick_up", "destination", "capture", "wait", "game_over"
]
EventKind: TypeAlias = Literal[
    "placed",
    "picked_up",
    "put_down",
    "moved",
    "mill_closed",
    "captured",
    "turn_ended",
    "phase_changed",
    "undone",
    "draw_offered",
    "draw_offer_ended",
    "game_over",
    "reopened",
    "ignored",
]

SIDES: tuple[Side, Side] = ("white", "black")
"""The sides, by player number."""
