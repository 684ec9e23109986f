"""A class on the hosted app, on loopback: thirty visitors use the lessons, and five of them also cluster tables."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil

from benchmarks.measure import MEGABYTE, peak_memory, print_header, print_row, verdict
from benchmarks.pages import table_file
from nnviz.hosting.process import SECONDS_BETWEEN_CLEANUPS
from nnviz.hosting.settings import host_bytes
from tests.browser.wire import Visitor, hosted, visiting

VISITORS, ANALYSTS = 30, 5
CLASS_SECONDS, ARRIVAL_SECONDS = 90, 10
THINKING_SECONDS = (2, 8)
UPLOAD_MOMENTS = (15, 50)  # Each analyst uploads at their first action after each of these.
IDLE_ROUNDS = 10
KEPT_SECONDS = 120  # Streamlit's server.disconnectedSessionTTL
SLOWDOWN_GOAL = 3

UPLOAD_PAGE = "/som?source=upload"
LESSONS = (
    "/",
    "/hebb?gate={gate}",
    "/hebb?gate={gate}&encoding=bipolar&theta=1",
    "/hebb?tab=practice&gate={gate}&answers=1;0;1&marked=1",
    "/hebb?tab=pixels",
    "/hebb?tab=gates",
    "/hebb?tab=worksheets&seed={seed}",
    "/rules?seed={seed}",
    "/rules?tab=table&gate={gate}",
    "/rules?tab=practice&gate={gate}",
    "/som_steps?rate=0.{seed}",
    "/som_steps?tab=unfolding&shape_seed={seed}",
    "/som_steps?tab=practice",
    "/som?seed={seed}",
    "/letters?sample={seed}",
    "/letters?network=26&sample={seed}",
)


@dataclass
class Record:
    lessons: list[float] = field(default_factory=list)
    uploads: list[float] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def take_lesson(visitor: Visitor, lesson: str, rng: random.Random) -> float:
    """With new settings each time, so that the page is computed afresh."""
    link = lesson.format(gate=rng.choice(["and", "or", "xor", "nand"]), seed=rng.randrange(1, 1000))
    start = time.perf_counter()
    visitor.open(link)
    if visitor.was_sent("Part of the link made no sense"):
        raise ValueError(link)
    return time.perf_counter() - start


def cluster_table(visitor: Visitor, file: bytes) -> float:
    """Upload, look at the clusters and download them. The time is from the upload to the finished page."""
    if visitor.open(UPLOAD_PAGE).all("plotly_chart"):
        visitor.press("Remove")
    start = time.perf_counter()
    visitor.upload("table.csv", file)
    seconds = time.perf_counter() - start
    time.sleep(THINKING_SECONDS[0])
    if visitor.open(f"{UPLOAD_PAGE}&tab=download").download("CSV").count(b"\n") != file.count(b"\n"):
        raise ValueError("The download lacks rows.")
    return seconds


def attend(address: str, number: int, files: list[bytes], record: Record) -> None:
    rng, start = random.Random(number), time.monotonic()
    uploads = list(zip(UPLOAD_MOMENTS, files, strict=False))
    time.sleep(rng.uniform(0, ARRIVAL_SECONDS))
    try:
        with visiting(address) as visitor:
            for lesson in rng.sample(LESSONS * 3, 3 * len(LESSONS)):
                if time.monotonic() - start > CLASS_SECONDS:
                    break
                if uploads and time.monotonic() - start > uploads[0][0]:
                    record.uploads.append(cluster_table(visitor, uploads.pop(0)[1]))
                else:
                    record.lessons.append(take_lesson(visitor, lesson, rng))
                time.sleep(rng.uniform(*THINKING_SECONDS))
    except Exception as error:
        record.failures.append(f"Visitor {number}: {error!r}")


def idle_times(address: str) -> list[float]:
    """One visitor alone. The first round warms every page up, and doesn't count."""
    rng = random.Random(-1)
    with visiting(address) as visitor:
        visitor.open("/som?source=sample")
        times = [take_lesson(visitor, lesson, rng) for lesson in LESSONS * (IDLE_ROUNDS + 1)]
    return times[len(LESSONS) :]


def main(case: str = "") -> None:
    count = len(UPLOAD_MOMENTS)
    files = [[table_file(count * number + each) for each in range(count)] for number in range(ANALYSTS)]
    files += [[]] * (VISITORS - ANALYSTS)
    record = Record()
    with ExitStack() as stack:
        address, server = stack.enter_context(hosted(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        memory = psutil.Process(server.pid).memory_info
        idle = idle_times(address)
        time.sleep(SECONDS_BETWEEN_CLEANUPS)
        before = memory().rss / MEGABYTE
        with ThreadPoolExecutor(VISITORS) as pool:
            visits = [pool.submit(attend, address, number, own, record) for number, own in enumerate(files)]
            peak = peak_memory(server.pid, lambda: all(visit.done() for visit in visits))
        report(record, idle, before, peak)
        time.sleep(wait := KEPT_SECONDS + 2 * SECONDS_BETWEEN_CLEANUPS)
        print_row(f"Memory {wait} s after they have left", f"{before:.0f} MB", f"{memory().rss / MEGABYTE:.0f} MB", "")
    print("", *record.failures, sep="\n")


def report(record: Record, idle: list[float], before: float, peak: float) -> None:
    print_header("", "Idle", "Class", "Goal")
    actions = len(record.lessons) + len(record.uploads) + len(record.failures)
    print_row("Failed actions", "", f"{len(record.failures)} of {actions}", verdict("none", not record.failures))
    print_row("Lesson page, median", f"{np.median(idle):.3f} s", f"{np.median(record.lessons):.3f} s", "")
    alone, loaded = np.percentile(idle, 95), np.percentile(record.lessons, 95)
    goal = verdict(f"{SLOWDOWN_GOAL}×", loaded <= SLOWDOWN_GOAL * alone)
    print_row("Lesson page, 95th percentile", f"{alone:.3f} s", f"{loaded:.3f} s ({loaded / alone:.1f}×)", goal)
    print_row("Upload to clusters, slowest", "", f"{max(record.uploads, default=np.nan):.1f} s", "")
    most = host_bytes() / MEGABYTE
    print_row("Peak memory", f"{before:.0f} MB", f"{peak:.0f} MB", verdict(f"under {most:.0f} MB", peak < most))
