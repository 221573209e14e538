"""Playing lessons and puzzles."""

from __future__ import annotations

from typing import Any

from merels._calls import Thinking, library
from merels._coach_types import ExerciseState, Lesson, Puzzle, read_exercise_state, read_lesson
from merels._native import Move
from merels._plain import to_plain
from merels._touch import Touchable
from merels._types import Event


def course() -> list[Lesson]:
    """The lessons that teach the standard game, in order."""
    return [read_lesson(it) for it in library("course")]


def _plain(given: object, kind: type) -> object:
    if not isinstance(given, kind | dict | str):
        found = type(given).__name__
        raise TypeError(f"expected a {kind.__name__}, a dict or the text of its JSON, not {found}")
    return to_plain(given)


class Exercise(Touchable, Thinking):
    """A lesson or a puzzle in play. After each move it waits until you ask for its `reply`."""

    def __init__(self) -> None:
        raise TypeError("use Exercise.from_lesson or Exercise.from_puzzle")

    @classmethod
    def from_lesson(cls, lesson: Lesson | dict[str, Any] | str) -> Exercise:
        """The start of a lesson, which may be given as its JSON."""
        exercise = cls.__new__(cls)
        exercise._open("lesson_exercise", lesson=_plain(lesson, Lesson))
        return exercise

    @classmethod
    def from_puzzle(cls, puzzle: Puzzle | dict[str, Any] | str) -> Exercise:
        """The start of a puzzle, which may be given as its JSON."""
        exercise = cls.__new__(cls)
        exercise._open("puzzle_exercise", puzzle=_plain(puzzle, Puzzle))
        return exercise

    def state(self) -> ExerciseState:
        """How it stands, with a lesson's words."""
        return read_exercise_state(self._call("state"))

    def reply(self) -> list[Event]:
        """Answer the learner's move, or take back one that no longer wins a puzzle in time."""
        self._raw.finish(None)
        return self._act("reply")

    def hint(self) -> Move | None:
        """A move that is right, if the learner is to move."""
        move = self._call("hint")
        return None if move is None else Move(move)

    def restart(self) -> list[Event]:
        """Go back to its start."""
        return self._act("restart")

    def __repr__(self) -> str:
        state = self.state()
        return f"<Exercise, {state.status}, {state.step} of {state.steps} steps done>"
