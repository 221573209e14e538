"""The game as pure functions of JAX arrays, in the shape of a Pgx environment.

This states the rules a second time, since nothing native can run inside `jit`. The board comes from
the core, and tests hold each step to it.
"""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import ArrayLike
from numpy.typing import DTypeLike

import merels
from merels._arguments import check_counts
from merels._names import SIDES
from merels._network import Where, episode_of

__all__ = ["ENDINGS", "Env", "State", "make"]

ENDINGS = None, "illegal_action", "two_pieces", "board_full", "blocked", "quiet_limit", "repetition"
"""What each number in `State.ending` means. Where several hold, the first counts."""

_FREE_OPTIONS = {"board", "pieces", "flying", "protection", "move_while_placing"}
_FREE_OPTIONS |= {"quiet_limit", "repetition"}
_OTHER_VALUES = {("max_captures", 2), ("blocked", "draw")}
_FEWEST_PIECES, _MOST_QUIET_TURNS, _LONGEST_HISTORY, _QUIET_BASE = 3, 65_535, 2000, 250

_Tree = TypeVar("_Tree")


class _Game(NamedTuple):
    """As the player to act sees it. A set of points has a bit for each, in reading order."""

    player: Any
    ours: Any
    theirs: Any
    our_hand: Any
    their_hand: Any
    quiet_turns: Any
    turns: Any
    history: Any
    """The `_identity` of each position since a placement or capture, the latest first."""
    owed: Any = 0
    """How many captures are pending."""
    first_step: Any = -1
    first_capture: Any = -1
    """The actions so far in this turn, with -1 for none."""
    forfeits: Any = 0


@jax.tree_util.register_dataclass
@dataclasses.dataclass(frozen=True)
class State:
    """One game between two steps, or under `vmap` many."""

    current_player: Array
    """0 for White, 1 for Black. After a mill it is the same player again."""
    observation: Array
    legal_action_mask: Array
    """All true once the game has terminated, as in Pgx, so that a softmax stays finite."""
    rewards: Array
    """White's and Black's, for the last step."""
    terminated: Array
    truncated: Array
    ending: Array
    """Why it has terminated, as an index into `ENDINGS`."""
    _game: _Game
    _rules: merels.Rules = dataclasses.field(metadata={"static": True})

    def replace(self, **fields: Any) -> State:
        """A copy with other values in some fields."""
        return dataclasses.replace(self, **fields)


def _choose(condition: Any, yes: _Tree, no: _Tree) -> _Tree:
    chosen: _Tree = jax.tree.map(lambda a, b: jnp.where(condition, a, b), yes, no)
    return chosen


def _identity(player: Any, ours: Any, theirs: Any) -> tuple[Any, Any]:
    """Two words that tell apart positions with the same hands. The first is never zero."""
    return ours | (1 + player) << 24, theirs


def _total(pieces: Array, hand: Array) -> Array:
    return jax.lax.population_count(pieces) + hand


class Env:
    """What `make` returns. Its calls take one game: use `jax.vmap` for many."""

    num_players = 2

    def __init__(self, encoder: merels.Encoder, max_turns: int | None) -> None:
        self.encoder, self.rules, self.max_turns = encoder, encoder.rules, max_turns
        self.num_actions, self.observation_shape = encoder.action_count, encoder.shape
        board = merels.Board(self.rules.board)
        self._points, self._bits = board.points, 1 << np.arange(len(board.points), dtype=np.int32)
        self._lines = [self._set(line) for line in board.lines]
        self._neighbours = np.array([self._set(board.neighbours(it)) for it in board.points], "i4")
        self._columns, self._rows = np.transpose(list(map(board.coordinates, board.points)))
        longest = 2 * self.rules.quiet_limit or _LONGEST_HISTORY
        self._history_length = longest + 1 if self.rules.repetition else 0

    def init(self, key: ArrayLike | None = None) -> State:
        """The start. The game has no chance, so `key` is not used, and White always begins."""
        if key is not None and jax.random.key_data(jnp.asarray(key)).ndim > 1:
            raise TypeError("init takes one key: use jax.vmap for many")
        return self._show(jax.tree.map(jnp.int32, self._begin(merels.Position(self.rules), 0)))

    def step(self, state: State, action: ArrayLike, key: ArrayLike | None = None) -> State:
        """The state after an action. An illegal one loses the game, and changes nothing else.

        A game that has terminated or been truncated stays as it is, with no more rewards.
        """
        game, action = self._check(state), jnp.asarray(action)
        if action.ndim or not jnp.issubdtype(action.dtype, jnp.integer):
            raise TypeError(f"an action is one integer, not {action.dtype} of shape {action.shape}")
        action = action.astype(int)
        is_legal = (action >= 0) & (action < self.num_actions) & state.legal_action_mask[action]
        was_over = state.terminated | state.truncated
        played = self._play(game, action.astype(jnp.int32))
        played = _choose(is_legal, played, game._replace(forfeits=1))
        after = self._show(_choose(was_over, game, played))
        return after.replace(rewards=jnp.where(was_over, 0, after.rewards))

    def restart(self, state: State) -> State:
        """The start, if this game has terminated or been truncated, and otherwise the same."""
        self._check(state)
        return _choose(state.terminated | state.truncated, self.init(), state)

    def observe(self, state: State, player_id: ArrayLike | None = None) -> Array:
        """What a player sees, by default the one to act."""
        game = self._check(state)
        if not (player_id is None or isinstance(player_id, Array) or player_id in (0, 1)):
            raise merels.MerelsError(f"a player is 0 or 1, not {player_id!r}", "bad_value")
        return self._observe(game, True if player_id is None else game.player == player_id)

    def from_merels(self, where: Where | Iterable[Where]) -> State:
        """A `State`, `Episode`, `Position` or `Game` as arrays, or a list as a batch.

        An episode or a game brings its repetitions. `max_turns` counts from here. Not for `jit`.
        """
        if isinstance(where, str | Where) or not isinstance(where, Iterable):
            one: State = jax.tree.map(lambda array: array[0], self.from_merels([where]))
            return one
        traces = list(map(self._trace, where))
        if not traces:
            raise merels.MerelsError("there are no states to convert", "wrong_length")
        starts, steps = zip(*traces, strict=True)
        games = jax.tree.map(lambda *rows: np.array(rows, np.int32), *starts)
        for actions in itertools.zip_longest(*steps, fillvalue=-1):
            games = self._replay(games, np.array(actions, np.int32))
        batch: State = self._show_all(games)
        return batch

    def to_merels(self, state: State) -> Any:
        """A `merels.State`, or `States` for a batch. They have no history. Not for `jit`."""
        fields = jax.device_get(self._check(state, may_be_many=True)._replace(history=state.ending))
        states = [self._native(_Game(*it)) for it in zip(*map(np.ravel, fields), strict=True)]
        return merels.States(states, self.rules) if jnp.ndim(state.ending) else states[0]

    def _check(self, state: State, may_be_many: bool = False) -> _Game:
        if not isinstance(state, State):
            raise TypeError(f"expected a state from init or from_merels, not {type(state)}")
        if jnp.ndim(state.ending) and not may_be_many:
            raise TypeError(f"expected one game, not {state.ending.shape}: use jax.vmap for many")
        self._check_rules(state._rules)
        return state._game

    def _check_rules(self, rules: merels.Rules) -> None:
        if rules != self.rules:
            message = f"expected a state under the rules {self.rules}, not {rules}"
            raise merels.MerelsError(message, "other_rules")

    @functools.partial(jax.jit, static_argnums=0)
    def _replay(self, games: _Game, actions: Array) -> _Game:
        """Makes an action in each game, or for -1 none."""
        return jax.vmap(_choose)(actions >= 0, jax.vmap(self._play)(games, actions), games)

    @functools.partial(jax.jit, static_argnums=0)
    def _show_all(self, games: _Game) -> State:
        return jax.vmap(self._show)(games)

    def _play(self, game: _Game, action: Array) -> _Game:
        origin, to = self._ends(action)
        is_capture = game.owed > 0
        is_placement = ~is_capture & (origin == 0)
        ours = jnp.where(is_capture, game.ours, game.ours ^ origin ^ to)
        theirs, our_hand = game.theirs & ~to, game.our_hand - is_placement
        mills = sum((ours & line == line) & (to & line != 0) for line in self._lines)
        owed = jnp.where(is_capture, game.owed - 1, jnp.minimum(mills, self.rules.max_captures))
        has_lost = _total(theirs, game.their_hand) < _FEWEST_PIECES
        goes_on = (owed > 0) & (self._unprotected(theirs) != 0) & ~has_lost
        first_step, first_capture = _choose(is_capture, (game.first_step, action), (action, -1))
        same_turn = game._replace(ours=ours, theirs=theirs, our_hand=our_hand, owed=owed)
        same_turn = same_turn._replace(first_step=first_step, first_capture=first_capture)

        is_quiet = ~(is_capture | is_placement)
        quiet_turns = jnp.minimum(game.quiet_turns + 1, _MOST_QUIET_TURNS) * is_quiet
        swapped = 1 - game.player, theirs, ours, game.their_hand, our_hand
        history = tuple(
            jnp.append(new, old * is_quiet)[: self._history_length]
            for new, old in zip(_identity(*swapped[:3]), game.history, strict=True)
        )
        return _choose(goes_on, same_turn, _Game(*swapped, quiet_turns, game.turns + 1, history))

    def _ends(self, action: Any) -> tuple[Any, Any]:
        """Where an action comes from and goes, as sets. A placement or capture has no origin."""
        row, column = divmod(action, len(self._points))
        return (1 << row) >> 1, 1 << column

    def _unprotected(self, pieces: Array) -> Array:
        loose = pieces
        for line in self._lines if self.rules.protection != "none" else ():
            loose = jnp.where(pieces & line == line, loose & ~line, loose)
        return jnp.where((loose == 0) & (self.rules.protection == "unless_all"), pieces, loose)

    def _legal(self, game: _Game, empty: Array) -> Array:
        """Sets of points in the order of the ids: to place on or take, then each one's shifts."""
        is_free, has_hand = game.owed == 0, game.our_hand > 0
        points = jnp.where(is_free, empty * has_hand, self._unprotected(game.theirs))
        movers = game.ours * (is_free & (~has_hand | self.rules.move_while_placing))
        flies = self.rules.flying & (_total(game.ours, game.our_hand) == _FEWEST_PIECES)
        shifts = jnp.where(flies, empty, empty & self._neighbours) * self._members(movers)
        return jnp.concatenate([points[None], shifts])

    def _occurrences(self, game: _Game) -> Array:
        first, second = (words == words[:1] for words in game.history)
        return jnp.where(game.owed > 0, 1, (first & second).sum())

    def _show(self, game: _Game) -> State:
        rules, is_free = self.rules, game.owed == 0
        empty = int(self._bits.sum()) & ~(game.ours | game.theirs)
        legal = self._legal(game, empty)
        holds = (
            game.forfeits > 0,
            _total(game.ours, game.our_hand) < _FEWEST_PIECES,
            is_free & (empty == 0),
            ~legal.any(),
            is_free & (game.quiet_turns >= 2 * rules.quiet_limit) & (rules.quiet_limit > 0),
            (self._occurrences(game) >= rules.repetition) & (rules.repetition > 0),
        )
        losses = True, True, False, rules.blocked == "loss", False, False
        ending, is_lost = jnp.int32(0), jnp.bool_(False)
        for at in reversed(range(len(holds))):
            ending, is_lost = _choose(holds[at], (at + 1, losses[at]), (ending, is_lost))
        is_too_long = game.turns >= self.max_turns if self.max_turns else False
        has_forgotten = game.history[0][-1:].any()
        return State(
            current_player=jnp.int32(game.player),
            observation=self._observe(game, True),
            legal_action_mask=self._members(jnp.where(ending > 0, -1, legal)).ravel(),
            rewards=jnp.float32(is_lost * jnp.where(jnp.arange(2) == game.player, -1, 1)),
            terminated=ending > 0,
            truncated=(ending == 0) & (is_too_long | has_forgotten),
            ending=jnp.int32(ending),
            _game=jax.tree.map(jnp.int32, game),
            _rules=rules,
        )

    def _observe(self, game: _Game, is_our_turn: Any) -> Array:
        rules, encoder, limit = self.rules, self.encoder, 2 * self.rules.quiet_limit
        sides = (game.ours, game.our_hand), (game.theirs, game.their_hand)
        (ours, our_hand), (theirs, their_hand) = _choose(is_our_turn, sides, sides[::-1])
        quiet = jnp.minimum(game.quiet_turns, limit) * (game.owed == 0)
        counts_and_scales = {
            "our_hand": (our_hand, rules.pieces),
            "their_hand": (their_hand, rules.pieces),
            "our_turn": (is_our_turn, 1),
            "captures_pending": (game.owed, rules.max_captures),
            "quiet_turns": (quiet, max(limit, 1)),
            "quiet_turns_mod_250": (quiet % _QUIET_BASE, _QUIET_BASE),
            "quiet_turns_div_250": (quiet // _QUIET_BASE, limit // _QUIET_BASE),
            "occurrences": (self._occurrences(game), rules.repetition),
        }
        whole = jnp.stack([self._scaled(*counts_and_scales[it]) for it in encoder.global_features])
        pieces = self._members(jnp.stack([ours, theirs])).astype(encoder.dtype)
        if encoder.layout == "flat":
            return jnp.concatenate([pieces.ravel(), whole])
        features = jnp.concatenate([pieces, whole[:, None].repeat(len(self._points), 1)])
        if encoder.layout == "points":
            return features.T
        planes = jnp.zeros(encoder.shape, encoder.dtype).at[-1, self._rows, self._columns].set(1)
        return planes.at[:-1, self._rows, self._columns].set(features)

    def _scaled(self, count: Any, scale: int) -> Array:
        """It is looked up, since the compiler's division can differ from ours in the last bit."""
        counts = np.arange(scale + 1, dtype=self.encoder.dtype)
        table = counts / np.float32(scale) if self.encoder.dtype == "float32" else counts
        return jnp.asarray(table).at[jnp.int32(count)].get(mode="clip")

    def _members(self, sets: Array) -> Array:
        """Whether each point is in each set. Shifting is twice as fast as masking."""
        return (sets[..., None] >> np.arange(len(self._points), dtype=np.int32) & 1).astype(bool)

    def _set(self, points: Iterable[str]) -> int:
        return sum(1 << self._points.index(point) for point in points)

    def _begin(self, position: merels.Position, turns: int) -> _Game:
        player = SIDES.index(position.side_to_move)
        sides = SIDES[player], SIDES[1 - player]
        ours, theirs = (self._set(position.pieces(side)) for side in sides)
        is_latest = np.arange(self._history_length) == 0
        history = tuple(word * is_latest for word in _identity(player, ours, theirs))
        our_hand, their_hand = map(position.hand, sides)
        return _Game(
            player, ours, theirs, our_hand, their_hand, position.quiet_turns, turns, history
        )

    def _trace(self, where: Where) -> tuple[_Game, list[int]]:
        """Where its history begins, and the actions since."""
        if not isinstance(where, Where):
            raise TypeError(f"expected merels' State, Episode, Position or Game, not {type(where)}")
        episode = episode_of(where)
        state, history = episode.state, episode.history
        self._check_rules(state.rules)
        steps = [
            *map(str, history.moves),
            *str(state.partial_move or "").replace("x", " x").split(),
        ]
        start = self._begin(history.start, -len(history.moves))
        return start, list(map(state.action_id, steps))

    def _native(self, game: _Game) -> merels.State:
        """Takes back the steps of this turn, and has the core make them again."""
        steps = [int(it) for it in (game.first_step, game.first_capture) if it >= 0]
        origin, to = self._ends(steps[0]) if steps else (0, 0)
        ours = game.ours ^ origin ^ to, game.our_hand + (to > 0 and origin == 0)
        theirs = game.theirs | sum(1 << it for it in steps[1:]), game.their_hand
        (white, white_hand), (black, black_hand) = (theirs, ours) if game.player else (ours, theirs)
        signs = ("W" if white & bit else "B" if black & bit else "." for bit in self._bits)
        rows = str(merels.Position(self.rules)).split()[0].replace(".", "{}").format(*signs)
        text = f"{rows} {'wb'[game.player]} {white_hand} {black_hand} {game.quiet_turns}"
        state = merels.State(self.rules, text)
        for action in steps:
            state = state.apply(action)
        return state

    def __repr__(self) -> str:
        return f"<merels.jax.Env of {self.rules}>"


def make(
    rules: merels.Rules | str = "standard",
    *,
    layout: str = "flat",
    dtype: DTypeLike = "float32",
    version: int = 1,
    max_turns: int | None = None,
) -> Env:
    """The environment of a rule set. The keywords are those of `BatchEnv`.

    It refuses any option that `standard`, `tabletop`, `lasker`, `twelve`, `six` and `three` lack.
    """
    encoder, standard = merels.Encoder(rules, layout, dtype, version), merels.Rules().options()
    refused = [
        f"{name}={str(value).lower()}"
        for name, value in encoder.rules.options().items()
        if not (value == standard[name] or name in _FREE_OPTIONS or (name, value) in _OTHER_VALUES)
    ]
    if refused:
        message = f"merels.jax does not handle {', '.join(refused)}: use a BatchEnv"
        raise merels.RulesError(message, "unsupported_option")
    if max_turns is not None:
        check_counts(1, 2**31 - 1, max_turns=max_turns)
    return Env(encoder, max_turns)
