"""The hosted app on loopback: a class of thirty, five of whom also cluster tables; then twenty uploads at once."""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from threading import Barrier
from zipfile import ZipFile

import numpy as np
import pandas as pd
import psutil
import requests

from benchmarks.measure import MEGABYTE, peak_memory, print_header, print_row, verdict
from benchmarks.pages import table_file
from nnviz.hosting.process import SECONDS_BETWEEN_CLEANUPS
from nnviz.hosting.settings import SMALLEST_FREE_HOST_MB
from tests.browser.wire import PATIENCE_SECONDS, Visitor, hosted, visiting

VISITORS, ANALYSTS = 30, 5
CLASS_SECONDS, ARRIVAL_SECONDS = 90, 10
THINKING_SECONDS = (2, 8)
UPLOAD_MOMENTS = (15, 50)  # Each analyst uploads at their first action after each of these.
IDLE_ROUNDS = 10
KEPT_SECONDS = 120  # Streamlit's server.disconnectedSessionTTL
SLOWDOWN_GOAL = 3
UPLOADS_AT_ONCE, LARGEST_ROWS = 20, 49_000  # of 20 columns: just within the hosted limits

UPLOAD_PAGE = "/som?source=upload"
DOWNLOADS = {  # each button's label, and a check on its file
    "CSV": lambda made, uploaded: made.count(b"\n") == uploaded.count(b"\n"),
    "Report (Word)": lambda made, _uploaded: "word/document.xml" in ZipFile(BytesIO(made)).namelist(),
}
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
    "/backpropagation?rate=0.{seed}",
    "/lvq?rate=0.{seed}",
    "/memory",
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
    if visitor.was_sent("made no sense"):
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
    visitor.open(f"{UPLOAD_PAGE}&tab=download")
    for label, is_whole in DOWNLOADS.items():
        if not is_whole(visitor.download(label), file):
            raise ValueError(f"The {label} download is incomplete.")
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


@contextmanager
def warm_server() -> Iterator[tuple[str, int, list[float]]]:
    """Its address, its process, and the lessons' times while it is idle."""
    with tempfile.TemporaryDirectory() as folder, hosted(Path(folder)) as (address, server):
        idle = idle_times(address)
        time.sleep(SECONDS_BETWEEN_CLEANUPS)
        yield address, server.pid, idle


def main(case: str = "") -> None:
    for name, run in {"class": whole_class, "uploads": uploads_at_once}.items():
        if case in name:
            run()


def uploads_at_once() -> None:
    rows = np.random.default_rng(0).normal(50, 9, (LARGEST_ROWS, 20))
    file = pd.DataFrame(rows).add_prefix("measure ").round(6).to_csv(index=False).encode()
    everyone = Barrier(UPLOADS_AT_ONCE, timeout=PATIENCE_SECONDS)

    def upload(address: str) -> str:
        with visiting(address) as visitor:
            visitor.open(UPLOAD_PAGE)
            everyone.wait()
            try:
                visitor.upload("table.csv", file)
                outcome = "clustered" if visitor.all("plotly_chart") else "failed"
                outcome = "asked to try later" if visitor.was_sent("too little memory") else outcome
            except requests.HTTPError as error:
                outcome = "refused before arriving" if error.response.status_code == 503 else "failed"
            everyone.wait()  # Nobody frees memory by leaving early.
        return outcome

    with warm_server() as (address, pid, _idle), ThreadPoolExecutor(UPLOADS_AT_ONCE) as pool:
        visits = [pool.submit(upload, address) for _visitor in range(UPLOADS_AT_ONCE)]
        peak = peak_memory(pid, lambda: all(visit.done() for visit in visits))
    outcomes = Counter(visit.result() for visit in visits)
    print_header(f"{UPLOADS_AT_ONCE} uploads of {len(file) / MEGABYTE:.1f} MB at once", "Peak memory", "Goal")
    print_row(", ".join(f"{count} {name}" for name, count in outcomes.items()), f"{peak:.0f} MB", memory_verdict(peak))


def memory_verdict(peak: float) -> str:
    return verdict(f"under {SMALLEST_FREE_HOST_MB} MB", peak < SMALLEST_FREE_HOST_MB)


def whole_class() -> None:
    count = len(UPLOAD_MOMENTS)
    files = [[table_file(count * number + each) for each in range(count)] for number in range(ANALYSTS)]
    files += [[]] * (VISITORS - ANALYSTS)
    record = Record()
    with warm_server() as (address, pid, idle):
        memory = psutil.Process(pid).memory_info
        before = memory().rss / MEGABYTE
        with ThreadPoolExecutor(VISITORS) as pool:
            visits = [pool.submit(attend, address, number, own, record) for number, own in enumerate(files)]
            peak = peak_memory(pid, lambda: all(visit.done() for visit in visits))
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
    print_row("Peak memory", f"{before:.0f} MB", f"{peak:.0f} MB", memory_verdict(peak))
