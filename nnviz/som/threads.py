"""Threads over pieces of a table, with results that don't depend on how many threads there are."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Result = TypeVar("Result")

MAX_THREADS = 8  # Beyond this, the threads mostly wait for Python's lock.


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


class _SharedLimit:
    """BLAS has one thread count for the whole process, so the first caller in lowers it and the last out restores it.

    If each caller restored the count it found, two that overlap would leave it at 1 for good.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._callers = 0
        self._limit = ExitStack()
        self._threads = 1

    @contextmanager
    def __call__(self) -> Iterator[int]:
        """Keep BLAS on one thread, and give the number that it had, which honours OMP_NUM_THREADS and the like."""
        with self._lock:
            if self._callers == 0:
                counts = [library.num_threads for library in _blas().lib_controllers]
                self._threads = min(counts or [os.cpu_count() or 1])
                self._limit.enter_context(_blas().limit(limits=1))
            self._callers += 1
        try:
            yield self._threads
        finally:
            with self._lock:
                self._callers -= 1
                if self._callers == 0:
                    self._limit.close()


single_threaded_blas = _SharedLimit()


def pieces(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def map_in_threads(work: Callable[[slice], Result], parts: list[slice]) -> Iterator[Result]:
    """Yield `work(part)` for each part, in order."""
    with single_threaded_blas() as available:
        threads = min(available, len(parts), MAX_THREADS)
        if threads <= 1:
            yield from map(work, parts)
        else:
            with ThreadPoolExecutor(threads) as pool:
                yield from pool.map(work, parts)
