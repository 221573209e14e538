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

from merels._analyst import REASONS, Analysis, Analyst, Evaluation, Hint, Review
from merels._answers import score_answer
from merels._arena import Score, arena
from merels._arrays import Network, Policy
from merels._batch import Batch, BatchEnv, Finished
from merels._client import Client
from merels._coach_types import (
    Action,
    Branch,
    ExerciseState,
    GameReview,
    Lesson,
    LessonStep,
    MoveReason,
    Place,
    Puzzle,
)
from merels._cursor import Cursor
from merels._dataset import Example, dataset
from merels._exercise import Exercise, course
from merels._exploit import Exploit, exploit
from merels._grade import Difference, Grade, GradedCase, PhaseGrade
from merels._grading import grade
from merels._names import (
    ActionKind,
    EventKind,
    ExerciseStatus,
    GameResult,
    MessageKind,
    Mode,
    MoveKind,
    Phase,
    Point,
    Prompt,
    Reason,
    ReasonCode,
    RemovalCause,
    Side,
    Stage,
    Theme,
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
from merels._online_types import Clock, MatchEvent, MatchStatus, Message, Terms
from merels._opponent import Opponent
from merels._options import OPTIONS, PRESETS, Option, Preset
from merels._plain import to_plain
from merels._player import Player
from merels._playouts import LANES, Playouts, playouts, rollouts
from merels._puzzles import PuzzleMaker, puzzles
from merels._records import Node, Record, Variation, read_records
from merels._referee import Referee
from merels._reviewer import Reviewer, review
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
from merels._starts import balanced_starts
from merels._states import States
from merels._suite import Case, Suite
from merels._tables import Labelled, Tables, Totals, Verdict, Verdicts
from merels._tournament import Rating, Tournament, tournament
from merels._types import Match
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
    "REASONS",
    "Action",
    "ActionKind",
    "Analysis",
    "Analyst",
    "Award",
    "Badge",
    "Batch",
    "BatchEnv",
    "Board",
    "Bot",
    "Branch",
    "Case",
    "Client",
    "Clock",
    "Cursor",
    "Decisions",
    "Difference",
    "Elo",
    "Encoder",
    "Episode",
    "Evaluation",
    "Event",
    "EventKind",
    "Example",
    "Exercise",
    "ExerciseState",
    "ExerciseStatus",
    "Exploit",
    "Finished",
    "FormatError",
    "Game",
    "GameError",
    "GameResult",
    "GameReview",
    "Glicko2",
    "Grade",
    "GradedCase",
    "Gumbel",
    "Hint",
    "IllegalMoveError",
    "Labelled",
    "Ladder",
    "Lesson",
    "LessonStep",
    "Match",
    "MatchEvent",
    "MatchStatus",
    "MerelsError",
    "Message",
    "MessageKind",
    "Mode",
    "Move",
    "MoveKind",
    "MoveReason",
    "Network",
    "NetworkBot",
    "Node",
    "NotationError",
    "Opponent",
    "Option",
    "Outcome",
    "Phase",
    "PhaseGrade",
    "Piece",
    "Place",
    "Player",
    "Playouts",
    "Point",
    "Policy",
    "Position",
    "Preset",
    "Prompt",
    "Puct",
    "Puzzle",
    "PuzzleMaker",
    "Rating",
    "Reason",
    "ReasonCode",
    "Record",
    "RecordError",
    "RecordWarning",
    "Referee",
    "RemovalCause",
    "Review",
    "Reviewer",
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
    "Stage",
    "Standing",
    "State",
    "States",
    "Stop",
    "Suite",
    "Symmetry",
    "Tables",
    "TablesError",
    "Terms",
    "Theme",
    "Title",
    "Totals",
    "Tournament",
    "Variation",
    "Verdict",
    "Verdicts",
    "View",
    "arena",
    "balanced_starts",
    "course",
    "dataset",
    "exploit",
    "grade",
    "playouts",
    "puzzles",
    "read_records",
    "review",
    "rollouts",
    "score_answer",
    "self_play",
    "settle",
    "to_plain",
    "tournament",
]
