"""Time each report, the workbook and the figures, and measure the memory that each takes beyond the result itself."""

import threading
import time
from collections.abc import Callable
from os import getpid

import pandas as pd
import psutil

import nnviz
from benchmarks.data import blobs
from benchmarks.measure import MEGABYTE, in_new_process, peak_memory, print_header, print_row, timed, verdict
from nnviz.charts.cluster_text import cluster_cards, comparison
from nnviz.clusters.find import Clustering
from nnviz.reports import files, workbook
from nnviz.reports.figures import page_figure

CASES = ((100, 8), (1_000, 20), (10_000, 20), (100_000, 20), (2_000, 500))
CLUSTERS, GROWTH_GOAL = 5, 12


def _first_tab(result: Clustering) -> object:
    other = result.with_count(CLUSTERS - 1)
    return page_figure(other, "map")[0].to_json(), cluster_cards(other), comparison(other)


WORKS: dict[str, Callable[[Clustering], object]] = {
    "Word report": lambda result: files.report_bytes(result, "docx"),
    "HTML report": lambda result: files.report_bytes(result, "html"),
    "Every figure": files.figures_zip,
    "The workbook's added sheets": workbook.sheets,
    "Map and cards for another count": _first_tab,
}


def main(only: str = "") -> None:
    print_header("Work", "Table", "First, s", "Again, s", "10× the rows", "More memory, MB")
    for work in WORKS:
        times: dict[tuple[int, int], float] = {}
        for rows, columns in CASES:
            label = f"{rows:,} × {columns}"
            if only not in f"{work} {label}":
                continue
            (first, again, memory), _peak = in_new_process(_measure, work, rows, columns)
            times[rows, columns], growth = again, ""
            if smaller := times.get((rows // 10, columns)):
                growth = verdict(f"{again / smaller:.1f}×, goal {GROWTH_GOAL}×", again / smaller <= GROWTH_GOAL)
            print_row(work, label, f"{first:.2g}", f"{again:.2g}", growth, f"{memory:.0f}")


def _measure(work: str, rows: int, columns: int) -> tuple[float, float, float]:
    """The first time includes loading the libraries, and the indices if the work needs them."""
    frame = pd.DataFrame(blobs(rows, columns)).add_prefix("x").assign(name=[f"Shop {row}" for row in range(rows)])
    result = nnviz.find_clusters(frame, clusters=CLUSTERS)
    before, done, peaks = psutil.Process().memory_info().rss / MEGABYTE, threading.Event(), list[float]()
    watcher = threading.Thread(target=lambda: peaks.append(peak_memory(getpid(), done.is_set)))
    watcher.start()
    start = time.perf_counter()
    try:
        WORKS[work](result)
    finally:
        first = time.perf_counter() - start
        done.set()
        watcher.join()
    return first, timed(lambda: WORKS[work](result))[0], max(0, peaks[0] - before)
