"""A Stable-Baselines3 vector environment over `BatchEnv`, which MaskablePPO trains on."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from merels import BatchEnv, MerelsError, Policy, Rules
from merels._adapter import CopiesDeeply, box
from merels._render import checked_mode, render

__all__ = ["MillVecEnv"]

_Indices = int | Iterable[int] | None


class MillVecEnv(CopiesDeeply, VecEnv):
    """`n` games against an opponent, with colours alternating. Other keywords go to `BatchEnv`.

    Set `env.batch.opponent` to change the opponent. An illegal action raises.
    """

    def __init__(
        self,
        n: int,
        rules: Rules | str | None = None,
        *,
        opponent: str | Policy = "random",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if opponent is None:
            raise MerelsError("a vector environment needs an opponent", "bad_value")
        self.batch = BatchEnv(n, rules, opponent=opponent, **options)
        self.render_mode = checked_mode(render_mode)
        self._latest = self.batch.observe()
        self._actions = np.zeros(n, np.int64)
        encoder = self.batch.encoder
        super().__init__(n, spaces.Box(**box(encoder)), spaces.Discrete(encoder.action_count))

    def reset(self) -> NDArray[Any]:
        self._latest = self.batch.reset(self._seeds[0])
        self._reset_seeds()
        return self._latest.observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(
        self,
    ) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        learner = self._latest.player
        latest = self._latest = self.batch.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        games, observations, _, outcomes = self.batch.finished()
        for game, last, outcome in zip(games, observations, outcomes, strict=True):
            infos[game] = {"terminal_observation": last, "TimeLimit.truncated": outcome is None}
        rewards = latest.reward[np.arange(self.num_envs), learner]
        return latest.observation, rewards, latest.terminated | latest.truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game."""
        return self._latest.action_mask

    def render(self, mode: str | None = None) -> Any:
        """Text shows the first game, and an image shows them all."""
        mode = checked_mode(mode or self.render_mode)
        if mode == "rgb_array" == self.render_mode:
            return super().render(mode)
        return render(self.batch.get_states()[0], mode)

    def get_images(self) -> list[Any]:
        return [render(state, "rgb_array") for state in self.batch.get_states()]

    def close(self) -> None:
        """It holds nothing that needs closing."""

    # The games are not objects of their own, so this object answers for each.

    def get_attr(self, attr_name: str, indices: _Indices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: _Indices = None) -> None:
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: _Indices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the games of a batch have no method {method_name!r}")
        return [self._latest.action_mask[game] for game in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: _Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
