"""A PettingZoo environment: `env()`, or `pettingzoo.make("aec", "merels/mill-v0")`.

The agents are "white" and "black". One acts twice in a row when it captures.
"""

import warnings
from typing import Any, ClassVar

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import DTypeLike, NDArray

from merels import Encoder, Episode, Position, Rules, State
from merels._adapter import CopiesDeeply, box, checked_max_turns, is_truncated
from merels._arguments import player_of
from merels._names import SIDES
from merels._render import RENDER_FPS, RENDER_MODES, checked_mode, render

__all__ = ["MillEnv", "env", "raw_env"]


class MillEnv(CopiesDeeply, pettingzoo.AECEnv):
    """The game under any rules. An illegal action raises, and changes nothing."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "mill_v0",
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        position: Position | str | None = None,
        max_turns: int | None = None,
        max_cycles: int | None = None,
        layout: str = "flat",
        dtype: DTypeLike = "float32",
        version: int = 1,
        render_mode: str | None = None,
    ) -> None:
        """`max_cycles` is PettingZoo's name for a limit in moves by each side."""
        super().__init__()
        self._start = State(rules, position)
        limits = map(checked_max_turns, (max_turns, max_cycles and 2 * max_cycles))
        self._max_turns = min(filter(None, limits), default=None)
        self.encoder = Encoder(self._start.rules, layout, dtype, version)
        self.render_mode = checked_mode(render_mode)
        self.possible_agents = list(SIDES)
        count = self.encoder.action_count
        self.action_spaces: dict[str, Any] = {side: spaces.Discrete(count) for side in SIDES}
        self.observation_spaces: dict[str, Any] = {
            side: spaces.Dict(
                observation=spaces.Box(**box(self.encoder)),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for side in SIDES
        }
        self._restart()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a new game. The game has no chance in it, so the seed is not used."""
        if options:  # PettingZoo's own tests pass one, so it cannot be an error.
            warnings.warn(f"reset() has no options, and ignores {list(options)}", stacklevel=2)
        self._restart()
        if self.render_mode == "human":
            self.render()

    def _restart(self) -> None:
        self.episode = Episode(self._start)
        self.agents = list(SIDES)
        self.agent_selection: str = SIDES[self._start.player]
        self.rewards = dict(zip(self.agents, self.episode.rewards, strict=True))
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, self.episode.outcome is not None)
        self.truncations = dict.fromkeys(self.agents, self.episode.is_deadlocked)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def _is_live(self, agent: str) -> bool:
        """Wrappers end a game by setting these flags, so they decide."""
        return agent in self.agents and not (self.terminations[agent] or self.truncations[agent])

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        state, player = self.episode.state, player_of(agent)
        if player == state.player and self._is_live(agent):
            mask = state.action_mask().view(np.int8)
        else:
            mask = np.zeros(self.encoder.action_count, np.int8)
        return {"observation": self.encoder.observe(self.episode, player), "action_mask": mask}

    def step(self, action: Any) -> None:
        if not self.agents:
            warnings.warn(
                "step() does nothing once all agents are done: call reset()", stacklevel=2
            )
            return
        if not self._is_live(self.agent_selection):
            self._was_dead_step(action)
            return
        episode = self.episode
        episode.apply(action)
        self.agent_selection = SIDES[episode.player]
        truncated = is_truncated(episode, self._max_turns)
        if truncated or episode.outcome is not None:
            self.terminations = dict.fromkeys(self.agents, not truncated)
            self.truncations = dict.fromkeys(self.agents, truncated)
            self.rewards = dict(zip(self.agents, episode.rewards, strict=True))
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | NDArray[np.uint8] | None:
        return render(self.episode.state, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""


env = raw_env = MillEnv

pettingzoo.register("aec", "merels/mill-v0", entry_point="merels.pettingzoo:env")
