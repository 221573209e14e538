"""An OpenSpiel game: `pyspiel.load_game("merels", {"rules": "tabletop,flying=false"})`.

Other parameters are the observations' `layout` and `version`, and `max_turns`, after which a game
is drawn. With 0, a game ends only by its rules, unless those have no quiet limit: then it is 1000,
as OpenSpiel needs a bound.
In a game string, write rules with other signs: "merels(rules=tabletop;flying:false)".
"""

from __future__ import annotations

from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from merels import Encoder, Episode, IllegalMoveError, MerelsError, Rules, State
from merels._adapter import checked_max_turns, is_truncated
from merels._render import checked_mode, render

__all__ = ["MillGame", "MillState"]

_DEFAULTS: dict[str, Any] = {"rules": "standard", "layout": "flat", "version": 1, "max_turns": 0}
_UNLIMITED_TURNS = 1000

_GAME_TYPE = pyspiel.GameType(
    short_name="merels",
    long_name="Nine Men's Morris and its family",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class MillGame(pyspiel.Game):
    """The game under any rules. Player 0 is White."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {**_DEFAULTS, **(params or {})}
        rules = Rules(params["rules"].translate(str.maketrans(";:", ",=")))
        params["rules"] = str(rules).translate(str.maketrans(",=", ";:"))
        # A piece is placed once and captured at most once, and quiet turns lie between.
        longest = 4 * rules.pieces * (2 * rules.quiet_limit + 1)
        turns = params["max_turns"] or (longest if rules.quiet_limit else _UNLIMITED_TURNS)
        encoder = Encoder(rules, params["layout"], version=params["version"])
        info = pyspiel.GameInfo(
            num_distinct_actions=encoder.action_count,
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=turns + 2 * rules.pieces,
        )
        super().__init__(_GAME_TYPE, info, params)
        self.encoder, self.max_turns = encoder, checked_max_turns(turns)

    def new_initial_state(self) -> MillState:
        return MillState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """Only the present state has a tensor. An information state is the history, as text."""
        if params:
            raise MerelsError(f"an observer takes no parameters, not {params}", "bad_value")
        if iig_obs_type is not None and (
            iig_obs_type.perfect_recall or not iig_obs_type.public_info
        ):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)
        return _Observer(self.encoder)

    def __reduce__(self) -> tuple[Any, ...]:
        return MillGame, (self.get_parameters(),)


class MillState(pyspiel.State):
    """A game in progress. One player can act several times running, as to capture."""

    def __init__(self, game: MillGame) -> None:
        super().__init__(game)
        self.episode, self._max_turns = Episode(State(game.encoder.rules)), game.max_turns

    def current_player(self) -> Any:
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.episode.player

    def is_terminal(self) -> bool:
        return self.episode.outcome is not None or is_truncated(self.episode, self._max_turns)

    def returns(self) -> list[float]:
        return list(self.episode.rewards)

    def render(self, mode: str = "ansi") -> str | NDArray[np.uint8] | None:
        """The board as text, or with "rgb_array" as an image."""
        return render(self.episode.state, checked_mode(mode))

    def _legal_actions(self, player: int) -> list[int]:
        return self.episode.legal_actions()

    def _apply_action(self, action: int) -> None:
        if is_truncated(self.episode, self._max_turns):
            message = (
                f"action {action} is illegal: the game was drawn at {self.episode.turns} turns"
            )
            raise IllegalMoveError(message, "game_over")
        self.episode.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return self.episode.state.action_text(action)

    def __str__(self) -> str:
        return str(self.episode.state)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.get_game().get_parameters(), self.history())


def _replayed(params: dict[str, Any], history: list[int]) -> MillState:
    state: MillState = pyspiel.load_game("merels", params).new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    """Observations in the form that OpenSpiel asks of a Python game."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._shaped = np.zeros(encoder.shape, np.float32)
        self.tensor = self._shaped.reshape(-1)
        self.dict = {"observation": self._shaped}

    def set_from(self, state: MillState, player: int) -> None:
        self._shaped[...] = self._encoder.observe(state.episode, player)

    def string_from(self, state: MillState, player: int) -> str:
        return str(state)


pyspiel.register_game(_GAME_TYPE, MillGame)
