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

from merels._analyst import Analysis, Analyst, Evaluation, Hint, Review
from merels._arena import Player, Score, arena
from merels._arrays import Network
from merels._batch import Batch, BatchEnv, Finished, Policy
from merels._grade import Grade, PhaseGrade, grade
from merels._names import (
    EventKind,
    GameResult,
    Mode,
    MoveKind,
    Phase,
    Point,
    Prompt,
    Reason,
    RemovalCause,
    Side,
)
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
    Stop,
    Symmetry,
)
from merels._network import Decisions, Gumbel, NetworkBot, Puct
from merels._options import OPTIONS, PRESETS, Option, Preset
from merels._plain import to_plain
from merels._playouts import LANES, Playouts, playouts, rollouts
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
from merels._self_play import Samples, self_play
from merels._session import Event, Piece, Session, View
from merels._states import States
from merels._suite import Case, Suite
from merels._tables import Labelled, Tables, Totals, Verdict, Verdicts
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
    TablesError,
)

__version__: str = _VERSION

__all__ = [
    "LANES",
    "MILL",
    "OPTIONS",
    "PRESETS",
    "Analysis",
    "Analyst",
    "Award",
    "Badge",
    "Batch",
    "BatchEnv",
    "Board",
    "Bot",
    "Case",
    "Decisions",
    "Elo",
    "Encoder",
    "Episode",
    "Evaluation",
    "Event",
    "EventKind",
    "Finished",
    "FormatError",
    "Game",
    "GameError",
    "GameResult",
    "Glicko2",
    "Grade",
    "Gumbel",
    "Hint",
    "IllegalMoveError",
    "Labelled",
    "Ladder",
    "MerelsError",
    "Mode",
    "Move",
    "MoveKind",
    "Network",
    "NetworkBot",
    "Node",
    "NotationError",
    "Option",
    "Outcome",
    "Phase",
    "PhaseGrade",
    "Piece",
    "Player",
    "Playouts",
    "Point",
    "Policy",
    "Position",
    "Preset",
    "Prompt",
    "Puct",
    "Reason",
    "Record",
    "RecordError",
    "RecordWarning",
    "RemovalCause",
    "Review",
    "Rules",
    "RulesError",
    "Samples",
    "Score",
    "ScoreError",
    "Session",
    "SessionError",
    "Settlement",
    "SetupError",
    "Side",
    "Standing",
    "State",
    "States",
    "Stop",
    "Suite",
    "Symmetry",
    "Tables",
    "TablesError",
    "Title",
    "Totals",
    "Variation",
    "Verdict",
    "Verdicts",
    "View",
    "arena",
    "grade",
    "playouts",
    "read_records",
    "rollouts",
    "self_play",
    "settle",
    "to_plain",
]
