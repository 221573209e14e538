"""A bot with manners."""

from merels._calls import Thinking, seed_or_fresh
from merels._coach_types import Action, read_action
from merels._in_play import InPlay, game_of
from merels._names import Side
from merels._native import Stop


class Opponent(Thinking):
    """A bot that plays one side as a person would, and answers offers of a draw.

    If it `resigns`, it does so once it sees that it loses by force. With a seed, the same game
    gets the same action.
    """

    def __init__(
        self, name: str, side: Side, seed: int | None = None, resigns: bool = False
    ) -> None:
        self._settings = name, side, seed, resigns
        self._open("opponent", name=name, side=side, resigns=resigns)

    def decide(self, game: InPlay, *, stop: Stop | None = None) -> Action | None:
        """What it does next, for `Session.act`, or None if it has nothing to do."""
        self.start(game)
        self._raw.finish(stop)
        return self.action

    def start(self, game: InPlay) -> None:
        """Begin a decision that `think` carries on."""
        self._call("start", game_of(game), seed=seed_or_fresh(self._settings[2]))

    @property
    def action(self) -> Action | None:
        """What it would do if it stopped now."""
        action = self._call("action")
        return None if action is None else read_action(action)

    def __repr__(self) -> str:
        return f"Opponent{self._settings[:2]!r}"

    def __reduce__(self) -> tuple[type["Opponent"], tuple[object, ...]]:
        return Opponent, self._settings
