"""Long work: showing its progress, and handing its parts to an executor."""

from __future__ import annotations

import contextlib
import itertools
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

from merels._arguments import check_counts

if TYPE_CHECKING:
    from tqdm import tqdm

_T = TypeVar("_T")

# Enough to fill a large cluster, though a match may have more parts than memory could hold.
_MOST_SUBMITTED = 4096


def progress_bar(progress: bool | None, **options: Any) -> tqdm[NoReturn]:
    """By default, it shows on a terminal only."""
    from tqdm.auto import tqdm  # It would double the time that importing merels takes.

    return tqdm(leave=False, disable=None if progress is None else not progress, **options)


def counted(items: Iterable[_T], unit: str, progress: bool | None) -> Iterable[_T]:
    return cast("Iterable[_T]", progress_bar(progress, iterable=items, unit=unit))


@contextlib.contextmanager
def keeping_on_interrupt(so_far: Callable[[], object]) -> Iterator[None]:
    """Gives a `KeyboardInterrupt` what has been done so far, as its `result`."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["result"] = so_far()
        raise


def shared_seed(seed: int | None) -> int:
    """All parts need the same one."""
    seed = secrets.randbits(64) if seed is None else seed
    check_counts(0, 2**64 - 1, seed=seed)
    return seed


def in_parts(
    executor: Executor,
    work: Callable[[int, int], _T],
    count: int,
    size: int,
    take: Callable[[_T], object],
) -> None:
    """Runs `work(first, end)` on `size` of `count` things at a time; takes the results in order.

    Each part has one future, so one that the executor has to run again still counts once.
    """
    if not isinstance(executor, Executor):
        found = type(executor).__name__
        raise TypeError(f"expected an Executor, such as Dask's client.get_executor(), not {found}")
    submitted: deque[Future[_T]] = deque()
    firsts = iter(range(0, count, size))
    try:
        while True:
            for first in itertools.islice(firsts, _MOST_SUBMITTED - len(submitted)):
                submitted.append(executor.submit(work, first, min(first + size, count)))
            if not submitted:
                return
            take(submitted[0].result())
            submitted.popleft()
    finally:
        for future in submitted:
            future.cancel()
