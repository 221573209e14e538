"""A Stable-Baselines3 vector environment over `BatchEnv`, which MaskablePPO trains on."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable
from typing import Any, NoReturn, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from merels import Batch, BatchEnv, MerelsError, Player, Rules
from merels._adapter import CopiesDeeply, box, chosen_player, info_of
from merels._batch import Opponents
from merels._render import RENDER_FPS, RENDER_MODES, checked_mode, render

__all__ = ["MillVecEnv"]

_Indices = int | Iterable[int] | None
_Info = dict[str, Any]
_T = TypeVar("_T")


class MillVecEnv(CopiesDeeply, VecEnv):
    """`n` games against an opponent, with colours alternating. Other keywords go to `BatchEnv`.

    It answers as a `DummyVecEnv` of the Gymnasium environment does, but an illegal action raises.
    It keeps nothing of the games itself, so `env.batch` may be used directly too.
    """

    def __init__(
        self,
        n: int,
        rules: Rules | str | None = None,
        *,
        opponent: Opponents = "random",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.batch = BatchEnv(n, rules, opponent=_required(opponent), **options)
        if self.batch.mask != "bool":
            raise MerelsError('Stable-Baselines3 takes masks of "bool" only', "bad_value")
        self.render_mode = checked_mode(render_mode)
        self.batch.reset()
        self._actions = np.zeros(n, np.int64)
        encoder = self.batch.encoder
        super().__init__(n, spaces.Box(**box(encoder)), spaces.Discrete(encoder.action_count))
        self.metadata = {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}

    @property
    def opponent(self) -> Opponents:
        """That of the batch. It can be changed between steps."""
        return _required(self.batch.opponent)

    @opponent.setter
    def opponent(self, opponent: Opponents) -> None:
        self.batch.opponent = _required(opponent)

    def set_options(self, options: list[_Info] | _Info | None = None) -> None:
        """Options for the next `reset` alone: `{"side": "black"}`, or a list with one a game."""
        each = [options] * self.num_envs if isinstance(options, dict | None) else list(options)
        if len(each) != self.num_envs:
            message = f"the list of options has {len(each)} elements, but needs {self.num_envs}"
            raise MerelsError(message, "wrong_length")
        for one in each:
            chosen_player(one, None)
        super().set_options([one or {} for one in each])

    def reset(self) -> NDArray[Any]:
        latest = self._reset_games(dict(enumerate(self._options)), self._seeds[0])
        self.reset_infos = _infos(latest)
        self._reset_seeds()
        self._reset_options()
        return latest.observation

    def _reset_games(self, options: dict[int, _Info | None], seed: int | None) -> Batch:
        _required(self.batch.opponent)
        players = {game: chosen_player(one, game % 2) for game, one in options.items()}
        return self.batch._reset_games(players, seed)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], list[_Info]]:
        _required(self.batch.opponent)
        latest, ended = self.batch.step(self._actions), self.batch.finished()
        infos, rewards = _infos(latest), np.zeros(self.num_envs, np.float32)
        rewards[ended.games] = latest.reward[ended.games, ended.player]
        for game, last, player in zip(ended.games, ended.observation, ended.player, strict=True):
            self.reset_infos[game] = infos[game]
            no_actions = np.zeros_like(latest.action_mask[game])
            infos[game] = {**info_of(no_actions, int(player)), "terminal_observation": last}
        for info, truncated in zip(infos, latest.truncated.tolist(), strict=True):
            info["TimeLimit.truncated"] = truncated
        return latest.observation, rewards, latest.terminated | latest.truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game."""
        return self.batch.observe().action_mask

    def render(self, mode: str | None = None) -> Any:
        """Text shows the first game, and an image shows them all."""
        mode = checked_mode(mode or self.render_mode)
        if mode == "rgb_array" == self.render_mode:
            return super().render(mode)
        return render(self.batch._state(0), mode)

    def get_images(self) -> list[Any]:
        return [render(state, "rgb_array") for state in self.batch.get_states()]

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def get_attr(self, attr_name: str, indices: _Indices = None) -> list[Any]:
        return [getattr(_Game(self, game), attr_name) for game in self._games(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: _Indices = None) -> None:
        """Sets the `opponent` of some games, or an attribute of your own. The rest are fixed."""
        games = self._games(indices)
        if attr_name == "opponent":
            self.batch._set_opponent_in(games, _required(value))
        elif attr_name in _FIXED or hasattr(_Game, attr_name):
            message = f"{attr_name} cannot be set in a batch: of its settings, only opponent can"
            raise MerelsError(message, "bad_value")
        else:
            self._users_attributes.update({(game, attr_name): value for game in games})

    def env_method(
        self, method_name: str, *args: Any, indices: _Indices = None, **kwargs: Any
    ) -> list[Any]:
        return [method(*args, **kwargs) for method in self.get_attr(method_name, indices)]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: _Indices = None) -> list[bool]:
        return [False for _ in self._games(indices)]

    @functools.cached_property
    def _users_attributes(self) -> dict[tuple[int, str], Any]:
        return {}

    def _games(self, indices: _Indices) -> list[int]:
        """The numbers of some games, counted from the end if negative, as in a list."""
        count = self.num_envs
        if indices is None:
            return list(range(count))
        games = list(map(operator.index, indices if isinstance(indices, Iterable) else [indices]))
        for game in games:
            if not -count <= game < count:
                raise IndexError(f"there is no game {game} in a batch of {count}")
        return [game % count for game in games]


# What each game takes from the environment, and from its batch.
_OF_ENV = "action_space", "metadata", "observation_space", "render_mode"
_OF_BATCH = "encoder", "max_turns", "rules", "threads"
# Setting one of these would seem to change the games, and would not.
_FIXED = {*_OF_ENV, *_OF_BATCH, "batch", "dtype", "episode", "layout", "np_random", "seed", "side"}


class _Game:
    """One game of a batch, in the place of one environment of a `DummyVecEnv`."""

    __slots__ = "_env", "_game"

    spec = None

    def __init__(self, env: MillVecEnv, game: int) -> None:
        self._env, self._game = env, game

    def __getattr__(self, name: str) -> Any:
        if name in _OF_ENV or name in _OF_BATCH:
            return getattr(self._env if name in _OF_ENV else self._env.batch, name)
        try:
            return self._env._users_attributes[self._game, name]
        except KeyError:
            raise AttributeError(f"game {self._game} of the batch has no {name!r}") from None

    @property
    def opponent(self) -> Player | None:
        return self._env.batch._opponent_in(self._game)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._env.batch._state(self._game).action_mask()

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[NDArray[Any], _Info]:
        game, latest = self._game, self._env._reset_games({self._game: options}, seed)
        info = info_of(latest.action_mask[game].copy(), int(latest.player[game]))
        return latest.observation[game].copy(), info

    def step(self, action: Any) -> NoReturn:
        raise MerelsError("the games of a batch step together, not one by one", "bad_value")

    def render(self) -> Any:
        return render(self._env.batch._state(self._game), self._env.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def has_wrapper_attr(self, name: str) -> bool:
        return hasattr(self, name)

    def get_wrapper_attr(self, name: str) -> Any:
        return getattr(self, name)

    def set_wrapper_attr(self, name: str, value: Any, *, force: bool = True) -> bool:
        if not (force or hasattr(self, name)):
            return False
        self._env.set_attr(name, value, self._game)
        return True


def _required(opponent: _T | None) -> _T:
    if opponent is None:
        raise MerelsError("a vector environment needs an opponent", "bad_value")
    return opponent


def _infos(latest: Batch) -> list[_Info]:
    return list(map(info_of, latest.action_mask, latest.player.tolist()))
