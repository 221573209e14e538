"""The exceptions. A call that raises one has changed nothing."""


class MerelsError(ValueError):
    """Bad input. `code` is the stable name of the cause, the same in every language."""

    code: str
    game: int | None = None
    """Which game of a `BatchEnv` it concerns, if one."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


class NotationError(MerelsError):
    """Text that cannot be read."""


class RulesError(MerelsError):
    """Options that do not make a rule set."""


class SetupError(MerelsError):
    """An arrangement that is no position under its rules."""


class IllegalMoveError(MerelsError):
    """An illegal move or action."""


class GameError(MerelsError):
    """A refused ending or draw offer."""


class SessionError(MerelsError):
    """A move or a message that is stale or not allowed now, or a game that cannot be adopted."""


class ScoreError(MerelsError):
    """A match that cannot be settled."""


class FormatError(MerelsError):
    """Stored data that cannot be opened."""


class RecordError(MerelsError):
    """A bad game in a record."""

    line: int | None = None
    """The line of the file, from 1."""


class RecordWarning(UserWarning):
    """Something untidy in a record that was read all the same."""


class TablesError(MerelsError):
    """Tables that are missing, damaged, for other rules, or do not cover a position."""
