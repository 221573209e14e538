"""Nine Men's Morris (the Mill) and its family.

>>> import merels
>>> game = merels.Game("tabletop,flying=false")
>>> game.play("d6")
>>> len(game.legal_moves())
23

Points, sides, phases, reasons and results are plain strings, such as "d6" and "white".
The adapters `merels.pettingzoo`, `merels.gymnasium`, `merels.sb3` and `merels.openspiel` are
imported by name, and need their frameworks.
"""

from merels._batch import Batch, BatchEnv, Finished, Policy
from merels._bots import Playouts, Score, arena, playouts
from merels._names import GameResult, Mode, Phase, Point, Reason, Side
from merels._native import VERSION as _VERSION
from merels._native import (
    Board,
    Bot,
    Encoder,
    Episode,
    Game,
    Move,
    Outcome,
    Position,
    Rules,
    State,
    Symmetry,
)
from merels._options import OPTIONS, PRESETS, Option, Preset
from merels._records import Node, Record, Variation, read_records
from merels._scoring import (
    MILL,
    Award,
    Badge,
    Elo,
    Glicko2,
    Ladder,
    Settlement,
    Standing,
    Title,
    settle,
)
from merels._session import Event, Piece, Session, View
from merels.errors import (
    FormatError,
    GameError,
    IllegalMoveError,
    MerelsError,
    NotationError,
    RecordError,
    RecordWarning,
    RulesError,
    ScoreError,
    SessionError,
    SetupError,
)

__version__: str = _VERSION

__all__ = [
    "MILL",
    "OPTIONS",
    "PRESETS",
    "Award",
    "Badge",
    "Batch",
    "BatchEnv",
    "Board",
    "Bot",
    "Elo",
    "Encoder",
    "Episode",
    "Event",
    "Finished",
    "FormatError",
    "Game",
    "GameError",
    "GameResult",
    "Glicko2",
    "IllegalMoveError",
    "Ladder",
    "MerelsError",
    "Mode",
    "Move",
    "Node",
    "NotationError",
    "Option",
    "Outcome",
    "Phase",
    "Piece",
    "Playouts",
    "Point",
    "Policy",
    "Position",
    "Preset",
    "Reason",
    "Record",
    "RecordError",
    "RecordWarning",
    "Rules",
    "RulesError",
    "Score",
    "ScoreError",
    "Session",
    "SessionError",
    "Settlement",
    "SetupError",
    "Side",
    "Standing",
    "State",
    "Symmetry",
    "Title",
    "Variation",
    "View",
    "arena",
    "playouts",
    "read_records",
    "settle",
]
