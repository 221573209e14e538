"""One error for a lack of memory, whether Rust, NumPy or Python meets it."""

import functools
import traceback
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from merels.errors import MerelsError

_P = ParamSpec("_P")
_T = TypeVar("_T")


def _is_ours(error: MemoryError) -> bool:
    """One that came through a user's network or policy is theirs, and must reach them as it is."""
    frames = traceback.walk_tb(error.__traceback__)
    modules = (frame.f_globals.get("__name__", "") for frame, _ in frames)
    return all(module.partition(".")[0] in ("merels", "numpy", "copy") for module in modules)


def reports_memory(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Makes a function raise `MerelsError` with the code `out_of_memory`, not `MemoryError`."""

    @functools.wraps(function)
    def reporting(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        try:
            return function(*args, **kwargs)
        except MemoryError as error:
            if not _is_ours(error):
                raise
            message = "there is not enough memory: ask for fewer games or states at once"
            raise MerelsError(message, "out_of_memory") from error

    return reporting
