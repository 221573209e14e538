from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, ClassVar, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import DTypeLike, NDArray
from typing_extensions import Self

from merels._arrays import Network
from merels._batch import Batch
from merels._names import GameResult, Phase, Point, Reason, Side
from merels._network import Gumbel, Puct
from merels._scoring import Standing, Title

__all__ = [
    "VERSION",
    "Board",
    "Bot",
    "Encoder",
    "Episode",
    "Game",
    "Move",
    "Outcome",
    "Position",
    "RawAnalyst",
    "RawBatchEnv",
    "RawLadder",
    "RawReader",
    "RawRecordFile",
    "RawSession",
    "RawTables",
    "Rules",
    "State",
    "Stop",
    "Symmetry",
    "arena",
    "check_search",
    "decide",
    "describe_rules",
    "mill_defaults",
    "playouts",
    "read_record",
    "record_game",
    "record_of",
    "self_play",
    "settle",
    "total_score",
    "write_record",
]

_Line: TypeAlias = tuple[Point, Point, Point]
_Played: TypeAlias = tuple[str, str, bool, int | None]
_Subject: TypeAlias = Position | State | Game
_Found: TypeAlias = tuple[str, int, list[str]]
_Opponents: TypeAlias = tuple[
    list[str | Callable[[list[State]], NDArray[np.int64]]], NDArray[np.uintp] | None
]

VERSION: str

@final
class Rules:
    """A valid rule set: a preset or its text, with keyword options on top."""

    def __new__(
        cls, rules: Rules | str | None = None, **options: bool | int | str | Board
    ) -> Self: ...
    @property
    def board(self) -> str:
        """The board."""
    @property
    def pieces(self) -> int:
        """Each side's pieces at the start, from 3 to 12."""
    @property
    def flying(self) -> bool:
        """Whether a side with a total of three may move to any empty point."""
    @property
    def protection(self) -> str:
        """When a mill protects its pieces."""
    @property
    def max_captures(self) -> int:
        """How many pieces a move captures if it closes several lines at once: 1 or 2."""
    @property
    def move_while_placing(self) -> bool:
        """Whether a side with pieces in hand may shift instead of placing."""
    @property
    def blocked(self) -> str:
        """What becomes of a side that cannot move."""
    @property
    def quiet_limit(self) -> int:
        """How many quiet moves each draw the game, up to 1000; 0 is no limit."""
    @property
    def endgame_limit(self) -> int:
        """A second quiet limit, in force while either side's total is three."""
    @property
    def repetition(self) -> int:
        """Which occurrence of a position draws the game, from 2 to 9; 0 is off."""
    @property
    def different_mills(self) -> bool:
        """Whether each line pays each side only once."""
    @property
    def no_comeback(self) -> bool:
        """Whether the piece that broke a mill is barred from closing it again."""
    @property
    def no_swing(self) -> bool:
        """Whether swinging straight back between two mills is barred."""
    def options(self) -> dict[str, bool | int | str]:
        """Every option and its value."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Board:
    """A board as a graph: "nine", "twelve", "six" or "three"."""

    def __new__(cls, name: str = "nine") -> Self: ...
    @property
    def name(self) -> str:
        """Its name."""
    @property
    def points(self) -> list[Point]:
        """Its points in reading order, which is the order of action ids and observations."""
    @property
    def edges(self) -> list[tuple[Point, Point]]:
        """Each edge once."""
    @property
    def lines(self) -> list[_Line]:
        """Its lines of three, each from one end to the other."""
    @property
    def symmetries(self) -> list[Symmetry]:
        """Its symmetries, the identity first."""
    def neighbours(self, point: Point) -> frozenset[Point]:
        """The points one edge away."""
    def coordinates(self, point: Point) -> tuple[int, int]:
        """Where to draw a point, from a7 at (0, 0) to g1 at (6, 6)."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Symmetry:
    """A way to turn a board onto itself."""

    def __new__(cls, board: str, index: int) -> Self: ...
    @property
    def index(self) -> int:
        """Its place in `Board.symmetries`, and its row in an encoder's permutations."""
    @property
    def inverse(self) -> Symmetry:
        """The symmetry that undoes this one."""
    def point(self, point: Point) -> Point:
        """Where it takes a point."""
    def move(self, move: Move | str) -> Move:
        """The same move in a position that it has turned."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Move:
    """A whole turn, captures included. It equals, and hashes as, its text."""

    def __new__(cls, text: Move | str) -> Self: ...
    @property
    def from_point(self) -> Point | None:
        """Where the piece comes from, or None for the hand."""
    @property
    def to_point(self) -> Point:
        """Where the piece lands."""
    @property
    def captures(self) -> tuple[Point, ...]:
        """The points that it captures on, in alphabetical order."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Move | str, /) -> bool: ...
    def __le__(self, other: Move | str, /) -> bool: ...
    def __gt__(self, other: Move | str, /) -> bool: ...
    def __ge__(self, other: Move | str, /) -> bool: ...

@final
class Position:
    """The state of a game between two turns, with its rules. It is immutable and hashable."""

    def __new__(
        cls,
        rules: Rules | str | None = None,
        position: Position | str | None = None,
        *,
        first: Side | None = None,
    ) -> Self: ...
    @staticmethod
    def from_pieces(
        rules: Rules | str | None = None,
        *,
        white: Iterable[Point],
        black: Iterable[Point],
        white_hand: int = 0,
        black_hand: int = 0,
        side_to_move: Side | None = None,
        quiet_turns: int = 0,
    ) -> Position:
        """A position from each side's points and hand."""
    @staticmethod
    def from_bytes(rules: Rules | str, data: bytes | bytearray) -> Position:
        """Reads what `to_bytes` wrote under these rules."""
    def to_bytes(self) -> bytes:
        """A compact, versioned form, of one length for all positions of a rule set."""
    def to_fen(self) -> str:
        """Sanmill's FEN, which the constructor reads too."""
    @property
    def rules(self) -> Rules:
        """Its rules."""
    @property
    def board(self) -> Board:
        """Its board."""
    @property
    def side_to_move(self) -> Side:
        """ "white" or "black"."""
    @property
    def quiet_turns(self) -> int:
        """How many turns in a row have neither placed nor captured."""
    @property
    def turns_until_draw(self) -> int | None:
        """How many more quiet turns would draw the game, if a limit is in force."""
    @property
    def key(self) -> int:
        """A 64-bit hash of what the repetition rule compares, the same on every platform."""
    @property
    def outcome(self) -> Outcome | None:
        """How the game has ended here, if it has. Repetition takes a `Game`."""
    @property
    def is_over(self) -> bool:
        """Whether the game has ended here."""
    def pieces(self, side: Side) -> frozenset[Point]:
        """The points where a side has pieces."""
    def piece_at(self, point: Point) -> Side | None:
        """Whose piece stands on a point."""
    def hand(self, side: Side) -> int:
        """How many pieces a side has yet to place."""
    def total(self, side: Side) -> int:
        """A side's pieces on the board and in hand together."""
    def phase(self, side: Side) -> Phase:
        """ "placing", "moving" or "flying"."""
    def mills(self, side: Side) -> list[_Line]:
        """The lines that a side has filled."""
    def in_mill(self, side: Side) -> frozenset[Point]:
        """The pieces of a side that stand in a mill."""
    def unprotected(self, side: Side) -> frozenset[Point]:
        """The pieces of a side that a mill could take now."""
    def memory(self, side: Side) -> dict[str, Any]:
        """What a side remembers: its `closed_lines`, its `bars` by line, and its `swing`."""
    def destinations(self, point: Point) -> frozenset[Point]:
        """Where the mover's piece on a point may go."""
    def legal_moves(self) -> list[Move]:
        """The legal moves: none once the game is over."""
    def is_legal(self, move: Move | str) -> bool:
        """Whether a move is legal here."""
    def after(self, move: Move | str) -> Position:
        """The position after a move. An illegal one raises `IllegalMoveError`, which says why."""
    def transformed(self, symmetry: Symmetry) -> Position:
        """This position, turned by one of its board's symmetries."""
    def canonical(self) -> tuple[Position, Symmetry]:
        """The position that stands for all symmetric ones, and the symmetry that leads there."""
    def perft(self, depth: int) -> int:
        """How many sequences of `depth` moves can be played from here."""
    def diagram(self) -> str:
        """The board in characters."""
    def to_svg(self) -> str:
        """The board as an SVG image."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Outcome:
    """The end of a game. It prints as a sentence."""

    def __new__(cls, winner: Side | None, reason: Reason) -> Self: ...
    @property
    def winner(self) -> Side | None:
        """ "white", "black", or None for a draw."""
    @property
    def reason(self) -> Reason:
        """Why the game ended, such as "two_pieces"."""
    @property
    def result(self) -> GameResult:
        """ "1-0", "0-1" or "1/2-1/2"."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Game:
    """A game with its history, draw offers and outcome. A call that raises changes nothing."""

    def __new__(
        cls,
        rules: Rules | str | None = None,
        position: Position | str | None = None,
        *,
        first: Side | None = None,
    ) -> Self: ...
    @staticmethod
    def parse(text: str) -> Game:
        """Reads what `str(game)` wrote, or the short form "tabletop; d6 f4"."""
    @staticmethod
    def from_json(text: str) -> Game:
        """Reads what `to_json` wrote."""
    def to_json(self) -> str:
        """The versioned JSON form that all bindings share."""
    @property
    def rules(self) -> Rules:
        """Its rules."""
    @property
    def start(self) -> Position:
        """The first position."""
    @property
    def position(self) -> Position:
        """The present position."""
    @property
    def positions(self) -> list[Position]:
        """The first position, and the one after each move."""
    @property
    def moves(self) -> list[Move]:
        """The moves that led to the present position."""
    @property
    def undone_moves(self) -> list[Move]:
        """The moves that `redo` would play again, the next one first."""
    @property
    def side_to_move(self) -> Side:
        """ "white" or "black"."""
    @property
    def occurrences(self) -> int:
        """How often the present position has occurred."""
    @property
    def outcome(self) -> Outcome | None:
        """How it has ended, if it has."""
    @property
    def result(self) -> GameResult:
        """ "1-0", "0-1", "1/2-1/2", or "*" while it goes on."""
    @property
    def is_over(self) -> bool:
        """Whether it has ended."""
    @property
    def draw_offer(self) -> Side | None:
        """The side whose offer of a draw stands."""
    def legal_moves(self) -> list[Move]:
        """The legal moves: none once the game is over."""
    def is_legal(self, move: Move | str) -> bool:
        """Whether a move can be played now."""
    def play(self, move: Move | str) -> None:
        """Plays a move or its text. An illegal one raises `IllegalMoveError`, which says why."""
    def undo(self) -> Move | None:
        """Takes back the last move, with any offer or ending after it. Returns it, or None."""
    def redo(self) -> Move | None:
        """Brings back what `undo` took last. Returns the move, or None."""
    def resign(self, side: Side) -> Outcome:
        """A side resigns."""
    def time_out(self, side: Side) -> Outcome:
        """A side loses on time."""
    def abandon(self, side: Side) -> Outcome:
        """A side has left, and loses."""
    def accept_draw(self, side: Side) -> Outcome:
        """A side accepts the other's offer."""
    def offer_draw(self, side: Side) -> None:
        """A side offers a draw. The offer lapses when the other side moves."""
    def decline_draw(self, side: Side) -> None:
        """A side turns down the other's offer."""
    def reopen(self) -> Outcome | None:
        """Withdraws an ending off the board. Returns it, or None."""
    def copy(self) -> Game:
        """An independent copy."""
    def to_svg(self) -> str:
        """The board and the last move as an SVG image."""
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, _memo: object) -> Game: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class Bot:
    """A built-in player, such as "level:3" or "search:ms=100". A seed repeats its choices."""

    def __new__(cls, name: str, seed: int | None = None) -> Self: ...
    @property
    def name(self) -> str:
        """Its name."""
    def choose(self, game: Game | Position, *, stop: Stop | None = None) -> Move | None:
        """Its move, or None if the game is over. Another thread can hurry it with `stop`."""
    def start(self, game: Game | Position) -> None:
        """Begins on a move, which `think` carries on."""
    def think(self, ms: float) -> bool:
        """Thinks for about this many milliseconds, and says whether the move is decided."""
    @property
    def best_move(self) -> Move | None:
        """The best move so far, or None if the game is over or it has not started."""
    @property
    def nodes(self) -> int:
        """How many positions it has visited for this move, or simulations it has run."""

@final
class Stop:
    """Tells a bot or an analyst on another thread to answer now. Use a new one for each move."""

    def __new__(cls) -> Self: ...
    def stop(self) -> None:
        """Raises it, for good."""
    @property
    def is_stopped(self) -> bool:
        """Whether it has been raised."""

_Report: TypeAlias = Callable[[str, int, int], None]
_Arrays: TypeAlias = tuple[NDArray[np.int8], NDArray[np.int16]]

@final
class RawTables:
    def __new__(cls, folder: str | None, rules: Rules | str | None, cache: int) -> Self: ...
    @staticmethod
    def solve(
        folder: str, rules: Rules | str, max_pieces: int | None, openings: bool, report: _Report
    ) -> None: ...
    def verify(self, samples: int, report: _Report) -> int: ...
    def describe(self) -> tuple[Rules, Path, bool, list[tuple[int, int]]]: ...
    def totals(self, mover: int, opponent: int) -> tuple[int, int, int, int]: ...
    def probe(self, subject: _Subject) -> tuple[Any, int | None]: ...
    def probe_moves(self, subject: _Subject) -> list[tuple[Move, tuple[Any, int | None]]]: ...
    def probe_batch(self, states: Iterable[_Subject]) -> _Arrays: ...
    def action_values(self, states: Iterable[_Subject]) -> NDArray[np.int8]: ...
    def sample(
        self, count: int, seed: int | None, sector: tuple[int, int] | None, win_distance: int | None
    ) -> tuple[list[State], _Arrays]: ...

@final
class RawAnalyst:
    def __new__(cls, name: str) -> Self: ...
    def start(self, game: Game | Position, lines: int) -> None: ...
    def think(self, ms: float) -> bool: ...
    def finish(self, stop: Stop | None) -> None: ...
    def analysis(self) -> tuple[int, int, list[Any]]: ...
    def review(
        self, game: Game | Position, mv: Move | str, stop: Stop | None
    ) -> tuple[Any, Any, Any]: ...

@final
class State:
    """A position, perhaps in mid-turn, that is played by action ids. It is immutable and hashable.

    It has no history, so it cannot see a repetition: that takes an `Episode`.
    """

    def __new__(
        cls,
        rules: Rules | str | None = None,
        position: Position | str | None = None,
        *,
        first: Side | None = None,
    ) -> Self: ...
    @property
    def rules(self) -> Rules:
        """Its rules."""
    @property
    def position(self) -> Position:
        """The position in which this turn began."""
    @property
    def partial_move(self) -> Move | None:
        """The steps made in this turn, while a capture is pending."""
    @property
    def player(self) -> int:
        """Who acts next: 0 for White, 1 for Black. A capture is a second action by one player."""
    @property
    def capturable(self) -> frozenset[Point]:
        """The pieces that may be taken, while a capture is pending."""
    @property
    def action_count(self) -> int:
        """How many action ids its board has."""
    @property
    def outcome(self) -> Outcome | None:
        """How the game has ended, if it has."""
    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
    @property
    def rewards(self) -> tuple[float, float]:
        """For White and for Black: 1 for a win, -1 for a loss, and otherwise 0."""
    def pieces(self, side: Side) -> frozenset[Point]:
        """The points where a side has pieces, after the steps made so far."""
    def hand(self, side: Side) -> int:
        """How many pieces a side has in hand, after the steps made so far."""
    def legal_actions(self) -> list[int]:
        """The legal ids, from the lowest."""
    def action_mask(self) -> NDArray[np.bool_]:
        """Whether each id is legal."""
    def apply(self, action: SupportsIndex) -> State:
        """The state after an action. An illegal one raises `IllegalMoveError`."""
    def observation(
        self, layout: str = "flat", dtype: DTypeLike | None = None, *, version: int = 1
    ) -> NDArray[Any]:
        """What the player to act sees. See `Encoder`, which also encodes many at once."""
    def action_text(self, action: SupportsIndex) -> str:
        """The step that an id means here, as "d6", "d6-d5" or "xa1"."""
    def action_id(self, step: str) -> int:
        """The id of a step, written as "d6", "d6-d5" or "xa1"."""
    def move_to_actions(self, move: Move | str) -> list[int]:
        """The ids that play a legal move from the start of this turn, in a legal order."""
    def actions_to_move(self, actions: Iterable[SupportsIndex]) -> Move:
        """The move that these ids play from the start of this turn."""
    def transformed(self, symmetry: Symmetry) -> State:
        """This state, turned by one of its board's symmetries."""
    def diagram(self) -> str:
        """The board in characters, after the steps made so far."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Episode:
    """One game that is played by action ids, and honours the repetition rule.

    It begins at a `State`, or carries on from a `Game` with its history.
    """

    def __new__(cls, start: State | Game) -> Self: ...
    @property
    def state(self) -> State:
        """The present state."""
    @property
    def turns(self) -> int:
        """How many whole moves have been played."""
    @property
    def outcome(self) -> Outcome | None:
        """How it has ended, if it has."""
    @property
    def rewards(self) -> tuple[float, float]:
        """For White and for Black: 1 for a win, -1 for a loss, and otherwise 0."""
    def apply(self, action: SupportsIndex) -> None:
        """Takes an action. An illegal one raises `IllegalMoveError`, and changes nothing."""
    @property
    def player(self) -> int:
        """Who acts next: 0 for White, 1 for Black."""
    @property
    def is_over(self) -> bool:
        """Whether it has ended."""
    def legal_actions(self) -> list[int]:
        """The legal ids, from the lowest: none once it has ended."""
    def play_bot(self, bot: Bot) -> None:
        """Has a bot play a whole move, at the start of a turn."""
    def __deepcopy__(self, _memo: object) -> Episode: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class Encoder:
    """Turns the states of one rule set into NumPy arrays.

    `layout` is "flat", "points" or "planes". `dtype` is float32, from 0 to 1, or uint8, with the
    counts themselves. `version` pins what the observations contain.
    """

    def __new__(
        cls,
        rules: Rules | str | None = None,
        layout: str = "flat",
        dtype: DTypeLike | None = None,
        version: int = 1,
    ) -> Self: ...
    @property
    def rules(self) -> Rules:
        """The rules that it encodes."""
    @property
    def layout(self) -> str:
        """ "flat", "points" or "planes"."""
    @property
    def dtype(self) -> str:
        """ "float32" or "uint8"."""
    @property
    def version(self) -> int:
        """The version of what its observations contain."""
    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of one observation."""
    @property
    def action_count(self) -> int:
        """How many action ids the board has."""
    @property
    def point_features(self) -> list[str]:
        """The names of the features that each point has, in order."""
    @property
    def global_features(self) -> list[str]:
        """The names of the features of the whole state, which follow those of the points."""
    def observe(self, state: State, player: int | None = None) -> NDArray[Any]:
        """The observation of one state, as `player` sees it. The default is the player to act."""
    def encode(self, states: Iterable[State]) -> NDArray[Any]:
        """The observations of many states in one array, each as the player to act sees it."""
    def action_masks(self, states: Iterable[State]) -> NDArray[np.bool_]:
        """The action masks of many states in one array."""
    def edge_index(self) -> NDArray[np.int64]:
        """The edges in both directions, as two rows of point numbers, for graph networks."""
    def observation_permutations(self) -> NDArray[np.int64]:
        """A row for each symmetry. `observation.ravel()[row]` is that of the turned state."""
    def action_permutations(self) -> NDArray[np.int64]:
        """A row for each symmetry. `policy[row]` is the policy, or mask, of the turned state."""

@final
class RawSession:
    """A session whose views and events are JSON."""

    def __new__(cls, game: Game) -> Self: ...
    @staticmethod
    def from_json(text: str) -> RawSession: ...
    def game(self) -> Game: ...
    def to_json(self) -> str: ...
    def view(self) -> str: ...
    def to_svg(self) -> str: ...
    def undo(self) -> str: ...
    def redo(self) -> str: ...
    def reopen(self) -> str: ...
    def is_locked(self, side: Side) -> bool: ...
    def set_locked(self, side: Side, locked: bool) -> None: ...
    def tap(self, point: Point) -> str: ...
    def drag(self, from_point: Point | None, to_point: Point) -> str: ...
    def play(self, move: Move | str) -> str: ...
    def play_as(self, side: Side, number: int, move: Move | str) -> str: ...
    def adopt(self, game: Game) -> str: ...
    def resign(self, side: Side) -> str: ...
    def time_out(self, side: Side) -> str: ...
    def abandon(self, side: Side) -> str: ...
    def accept_draw(self, side: Side) -> str: ...
    def offer_draw(self, side: Side) -> str: ...
    def decline_draw(self, side: Side) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class RawLadder:
    """A ladder whose answers are JSON."""

    def __new__(cls, system: str) -> Self: ...
    @staticmethod
    def from_json(text: str) -> RawLadder: ...
    def to_json(self) -> str: ...
    def titles(self) -> str: ...
    def add_title(self, title: Title) -> None: ...
    def record(self, id: str, title: str, white: str, black: str, played: _Played) -> str: ...
    def standing(self, title: str, player: str) -> str: ...
    def set_standing(self, title: str, player: str, standing: Standing) -> None: ...
    def leaderboard(self, title: str, by: str, limit: int | None) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class RawReader:
    """The games of a file. It goes on after one has raised."""

    def __new__(
        cls, next_chunk: Callable[[], bytes], encoding: str, fallback: Position
    ) -> Self: ...
    def read(self) -> _Found | None: ...

@final
class RawRecordFile:
    """A file that games are added to, until it is closed."""

    def __new__(cls, path: Path) -> Self: ...
    def add(self, text: str) -> None: ...
    def close(self) -> None: ...

@final
class RawBatchEnv:
    """A batch that writes into the arrays that it is given."""

    def __new__(
        cls, encoder: Encoder, games: int, seed: int | None, threads: int, max_turns: int | None
    ) -> Self: ...
    def reset(
        self, encoder: Encoder, out: Batch, opponents: _Opponents, seed: int | None
    ) -> None: ...
    def reset_games(
        self,
        encoder: Encoder,
        out: Batch,
        opponents: _Opponents,
        seed: int | None,
        players: NDArray[np.int8],
    ) -> None: ...
    def reseed(self) -> None: ...
    def step(
        self, encoder: Encoder, out: Batch, opponents: _Opponents, actions: NDArray[np.int64]
    ) -> None: ...
    def observe(self, encoder: Encoder, out: Batch) -> None: ...
    def random_actions(self) -> NDArray[np.int64]: ...
    def state(self, game: int) -> State: ...
    def states(self) -> list[State]: ...
    def set_states(self, states: Iterable[State]) -> None: ...
    def finished(
        self, encoder: Encoder
    ) -> tuple[NDArray[np.int64], NDArray[Any], NDArray[np.int8], list[Outcome | None]]: ...

def describe_rules() -> str: ...
def mill_defaults() -> str: ...
def settle(title: Title, system: str, white: Standing, black: Standing, played: _Played) -> str: ...
def arena(
    start: Position,
    players: list[Any],
    terms: dict[str, Any],
    report: Callable[[str | None, str | None], None],
) -> str: ...
def total_score(
    parts: list[str],
) -> tuple[int, int, int, float, float, tuple[float, float], tuple[float, float]]: ...
def check_search(search: Puct | Gumbel | None) -> None: ...
def decide(
    encoder: Encoder, function: Network, search: Puct | Gumbel | None, many: Iterable[Episode]
) -> dict[str, NDArray[Any]]: ...
def self_play(
    encoder: Encoder, function: Network, start: State, terms: dict[str, Any], first: int, end: int
) -> tuple[dict[str, NDArray[Any]], list[Outcome | None]]: ...
def playouts(
    start: Position, games: int, seed: int | None
) -> tuple[list[tuple[Outcome | None, int]], int]: ...
def read_record(text: str, fallback: Position) -> _Found: ...
def record_of(game: Game, earlier: str | None) -> str: ...
def record_game(json: str) -> Game: ...
def write_record(json: str, as_pgn: bool) -> str: ...
