"""A Gymnasium environment against a bot: `gymnasium.make("merels.gymnasium:Mill-v0")`."""

import copy
import warnings
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import DTypeLike, NDArray

from merels import Bot, Encoder, Episode, IllegalMoveError, Player, Rules, Side, State
from merels._adapter import (
    CopiesDeeply,
    box,
    checked_max_turns,
    chosen_player,
    info_of,
    is_truncated,
)
from merels._arguments import player_of
from merels._names import SIDES
from merels._player import Mover
from merels._render import RENDER_FPS, RENDER_MODES, checked_mode, render

__all__ = ["MillEnv"]

# These never vary, so that Python shows each once.
_FORFEITED = (
    "an illegal action has forfeited the episode, for a reward of -1. Most actions are illegal, "
    "so mask yours with action_masks() or info['action_mask'], as MaskablePPO does"
)
_ENDED = "step() after the end of the episode does nothing, and pays 0: call reset()"


class MillEnv(CopiesDeeply, gymnasium.Env[NDArray[Any], Any]):
    """One side of the game under any rules, against any `Player`.

    You play `side`, or with None a side drawn at each reset. Winning pays 1, and losing -1. An
    illegal action warns, and ends the episode with -1 and `info["illegal"]`, so mask your actions
    with `action_masks()` or `info["action_mask"]`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    _needs_first_reset = False
    _is_seeded = True

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        opponent: Player = "random",
        side: Side | None = None,
        max_turns: int | None = None,
        layout: str = "flat",
        dtype: DTypeLike = "float32",
        version: int = 1,
        render_mode: str | None = None,
    ) -> None:
        self.encoder = Encoder(rules, layout, dtype, version)
        self.observation_space = spaces.Box(**box(self.encoder))
        self.action_space = spaces.Discrete(self.encoder.action_count)
        self.render_mode = checked_mode(render_mode)
        self.episode = Episode(State(rules))
        self._bot, self._max_turns = self._seated(opponent), checked_max_turns(max_turns)
        self.side = side
        self._player, self._is_done = 0, True
        self._needs_first_reset, self._is_seeded = True, False

    @property
    def rules(self) -> Rules:
        """The rules of its games."""
        return self.encoder.rules

    @property
    def max_turns(self) -> int | None:
        """After how many whole moves a game is truncated."""
        return self._max_turns

    @property
    def side(self) -> Side | None:
        """The side that you play, or None if it is drawn. A change holds from the next reset."""
        return None if self._fixed_player is None else SIDES[self._fixed_player]

    @side.setter
    def side(self, side: Side | None) -> None:
        self._fixed_player = None if side is None else player_of(side)

    @property
    def opponent(self) -> Any:
        """The player, or a built-in bot's name. It can be changed between steps."""
        return self._bot.name if isinstance(self._bot, Bot) else self._bot.player

    @opponent.setter
    def opponent(self, player: Player) -> None:
        self._bot = self._seated(player, int(self.np_random.integers(2**63)))

    def _seated(self, player: Player, seed: int | None = None) -> Bot | Mover:
        unseeded = player.name if isinstance(player, Bot) else player
        mover = Mover(unseeded, "batch", encoder=self.encoder, seed=seed)
        return mover.mind if isinstance(mover.mind, Bot) else mover

    def _reply(self) -> None:
        if isinstance(self._bot, Bot):
            return self.episode.play_bot(self._bot)
        move = self._bot.moves([self.episode.history])[0]
        for action in self.episode.state.move_to_actions(move):
            self.episode.apply(action)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Begin a new game. `options={"side": "black"}` chooses your side for this one."""
        player = chosen_player(options, self._fixed_player)
        super().reset(seed=seed)
        self._needs_first_reset, self._is_seeded = False, self._is_seeded or seed is not None
        if isinstance(self._bot, Bot):
            self.opponent = self.opponent  # A fresh bot, so that the seed decides its play.
        self._player = int(self.np_random.integers(2)) if player is None else player
        self.episode, self._is_done = Episode(State(self.encoder.rules)), False
        if self.episode.player != self._player:
            self._reply()
        return self._observe(illegal=False)

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        if self._needs_first_reset:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        illegal, reward = False, 0.0
        if self._is_done:
            warnings.warn(_ENDED, stacklevel=2)
        elif self._try(action):
            self._is_done, reward = self._has_ended(), self.episode.rewards[self._player]
        else:
            warnings.warn(_FORFEITED, stacklevel=2)
            self._is_done, illegal, reward = True, True, -1.0
        truncated = self._is_done and not illegal and is_truncated(self.episode, self._max_turns)
        observation, info = self._observe(illegal)
        return observation, reward, self._is_done and not truncated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as MaskablePPO asks for them."""
        return self.episode.state.action_mask() & (not self._is_done)

    def render(self) -> Any:
        return render(self.episode.state, self.render_mode)

    def _has_ended(self) -> bool:
        return self.episode.is_over or is_truncated(self.episode, self._max_turns)

    def _try(self, action: Any) -> bool:
        """Takes an action for the side to move, with the bot's reply, and says if it was legal."""
        before = copy.deepcopy(self.episode)
        try:
            self.episode.apply(action)
        except IllegalMoveError:
            return False
        try:
            while self.episode.player != before.player and not self._has_ended():
                self._reply()
        except BaseException:
            # Or the next action would be taken for the bot's side.
            self.episode = before
            raise
        self._player = before.player
        return True

    def _observe(self, illegal: bool) -> tuple[NDArray[Any], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = info_of(self.action_masks(), self._player, illegal)
        return self.encoder.observe(self.episode, self._player), info

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        has_users_generator = self._np_random_seed == -1
        if not (self._is_seeded or has_users_generator):
            # Or copies in many workers would all play the same games.
            self._np_random = self._np_random_seed = None
            self._bot = self._seated(self.opponent)


gymnasium.register("Mill-v0", entry_point="merels.gymnasium:MillEnv")
