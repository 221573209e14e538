"""A Gymnasium environment against a bot: `gymnasium.make("merels.gymnasium:Mill-v0")`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import DTypeLike, NDArray

from merels import Bot, Encoder, Episode, IllegalMoveError, Rules, Side, State
from merels._adapter import CopiesDeeply, box, checked_max_turns, is_truncated, player_of
from merels._render import RENDER_MODES, checked_mode, render

__all__ = ["MillEnv"]


class MillEnv(CopiesDeeply, gymnasium.Env[NDArray[Any], Any]):
    """One side of the game under any rules, against the bot named `opponent`.

    You play `side`, or with None a side drawn at each reset. Winning pays 1, and losing -1. An
    illegal action ends the episode with -1 and `info["illegal"]`, so mask your actions with
    `action_masks()` or `info["action_mask"]`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        opponent: str = "random",
        side: Side | None = None,
        max_turns: int | None = None,
        layout: str = "flat",
        dtype: DTypeLike = "float32",
        render_mode: str | None = None,
    ) -> None:
        self.encoder = Encoder(rules, layout, dtype, version=1)
        self.observation_space = spaces.Box(**box(self.encoder))
        self.action_space = spaces.Discrete(self.encoder.action_count)
        self.render_mode = checked_mode(render_mode)
        self.episode = Episode(State(rules))
        self._bot, self._max_turns = Bot(opponent), checked_max_turns(max_turns)
        self._fixed_player = None if side is None else player_of(side)
        self._player, self._is_done = 0, True

    @property
    def opponent(self) -> str:
        """The name of the bot. It can be changed between steps."""
        return self._bot.name

    @opponent.setter
    def opponent(self, name: str) -> None:
        self._bot = Bot(name, int(self.np_random.integers(2**63)))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Begin a new game. `options={"side": "black"}` chooses your side for this one."""
        player = player_of(options["side"]) if options and "side" in options else self._fixed_player
        super().reset(seed=seed)
        self.opponent = self.opponent  # A fresh bot, so that the seed decides its play.
        self._player = int(self.np_random.integers(2)) if player is None else player
        self.episode, self._is_done = Episode(State(self.encoder.rules)), False
        if self.episode.player != self._player:
            self.episode.play_bot(self._bot)
        return self._observe(illegal=False)

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        episode = self.episode
        illegal = self._is_done or not self._try(action)
        goes_on = episode.outcome is None and not is_truncated(episode, self._max_turns)
        if goes_on and not illegal and episode.player != self._player:
            episode.play_bot(self._bot)
        terminated = illegal or episode.outcome is not None
        truncated = not illegal and is_truncated(episode, self._max_turns)
        self._is_done = terminated or truncated
        observation, info = self._observe(illegal)
        reward = -1.0 if illegal else episode.rewards[self._player]
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as MaskablePPO asks for them."""
        return self.episode.state.action_mask() & (not self._is_done)

    def render(self) -> Any:
        return render(self.episode.state, self.render_mode)

    def _try(self, action: Any) -> bool:
        try:
            self.episode.apply(action)
        except IllegalMoveError:
            return False
        return True

    def _observe(self, illegal: bool) -> tuple[NDArray[Any], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        mask = self.action_masks().view(np.int8)
        info = {"action_mask": mask, "player": self._player, "illegal": illegal}
        return self.encoder.observe(self.episode.state, self._player), info


gymnasium.register("Mill-v0", entry_point="merels.gymnasium:MillEnv")
