"""Making puzzles."""

from merels._calls import Thinking, seed_or_fresh
from merels._coach_types import Puzzle, read_puzzle
from merels._names import Theme
from merels._native import Rules, Stop


class PuzzleMaker(Thinking):
    """The work of `merels.puzzles`, to be done in slices."""

    def __init__(
        self,
        count: int | None = None,
        seed: int | None = None,
        *,
        rules: Rules | str | None = None,
        turns: int | None = None,
        theme: Theme | None = None,
        difficulty: int | None = None,
    ) -> None:
        wanted = {"rules": rules, "turns": turns, "theme": theme, "difficulty": difficulty}
        self._open("puzzle_maker", None, count=count, seed=seed_or_fresh(seed), **wanted)

    @property
    def puzzles(self) -> list[Puzzle]:
        """Those that it has made so far."""
        return [read_puzzle(it) for it in self._call("puzzles")]


def puzzles(
    count: int | None = None,
    seed: int | None = None,
    *,
    rules: Rules | str | None = None,
    turns: int | None = None,
    theme: Theme | None = None,
    difficulty: int | None = None,
    stop: Stop | None = None,
) -> list[Puzzle]:
    """Positions where exactly one first move wins in time: by default ten, of mixed kinds.

    A seed gives the same puzzles on every platform. Another thread can cut it short with `stop`.
    """
    maker = PuzzleMaker(count, seed, rules=rules, turns=turns, theme=theme, difficulty=difficulty)
    maker._raw.finish(stop)
    return maker.puzzles
