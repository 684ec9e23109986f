"""Clocks, memory and tables, shared by the parts."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from os import getpid
from typing import Any

import psutil

MEGABYTE = 10**6
SECONDS_PER_CASE, FEWEST_RUNS = 1.5, 3
LONG_SECONDS = 4


def timed(*works: Callable[[], object]) -> list[float]:
    """The median seconds of each piece of work. They take turns, so that a busy moment slows them alike."""
    rounds: list[list[float]] = []
    while sum(map(sum, rounds)) < (SECONDS_PER_CASE if len(rounds) >= FEWEST_RUNS else LONG_SECONDS * len(works)):
        rounds.append([_seconds(work) for work in works])
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_memory(pid: int, is_done: Callable[[], bool]) -> float:
    """A process's largest resident size in MB, looked at every 5 ms until it is done."""
    peak = 0
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while not is_done():
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
    return peak / MEGABYTE


def in_new_process(work: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    """The result and the peak memory of a call, away from the threads and memory of other libraries."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pid = pool.submit(getpid).result()
        future = pool.submit(work, *arguments)
        peak = peak_memory(pid, future.done)
        return future.result(), peak


def print_header(*names: str) -> None:
    print_row(*names)
    print("|---" * len(names) + "|")


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def verdict(goal: str, met: bool) -> str:
    return f"{goal}: {'met' if met else '**missed**'}"
