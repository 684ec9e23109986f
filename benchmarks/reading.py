"""Time reading and writing tables beside pandas, which is told the layout and number format that nnviz finds itself."""

import io
import tempfile
import tracemalloc
from pathlib import Path

import pandas as pd
import pyarrow as pa

import nnviz
from benchmarks.data import blobs, write_csv
from benchmarks.measure import MEGABYTE, in_new_process, print_header, print_row, timed, verdict
from nnviz.files import write_whole
from nnviz.tables.formats import WRITABLE

# Rows, columns, how they are written, whether they come as bytes (an upload), and the goal as a multiple of pandas.
READING = (
    (1_000_000, 16, "", False, 1.5),
    (1_000_000, 16, "decimal commas", False, 3),
    (1_000_000, 16, "blanks", False, None),
    (1_000_000, 16, "names", False, None),
    (2_000, 2_000, "", False, 3),
    (10_000, 1_000, "", False, None),
    (10_000, 20, "", True, None),
    (100_000, 16, "workbook", False, 1),
)
# Rows, columns, and the goal. Without one, pandas isn't timed: those rows show whether memory grows.
WRITING = ((100_000, 16, 0.5), (100_000, 10, None), (500_000, 10, None))


def main(only: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        _reading(Path(folder, "table"), only)
        print()
        _writing(Path(folder, "table"), only)


def _reading(file: Path, only: str) -> None:
    print_header("File", "MB", "read_table, s", "pandas, s", "Time", "Goal")
    for rows, columns, style, as_bytes, goal in READING:
        label = ", ".join(filter(None, [f"{rows:,} × {columns:,}", style, "as bytes" * as_bytes]))
        if only in label:
            write_csv(file, blobs(rows, columns), style)
            if style == "workbook":
                in_new_process(_make_workbook, file)
            (ours, theirs), _peak = in_new_process(_time_reading, file, style, as_bytes)
            figures = f"{file.stat().st_size / MEGABYTE:.0f} {ours:.3g} {theirs:.3g} {ours / theirs:.1f}×"
            print_row(label, *figures.split(), verdict(f"{goal}×", ours / theirs <= goal) if goal else "")


def _make_workbook(file: Path) -> None:
    packed = io.BytesIO()
    pd.read_csv(file).to_excel(packed, index=False, engine="xlsxwriter")
    file.write_bytes(packed.getvalue())


def _time_reading(file: Path, style: str, as_bytes: bool) -> list[float]:
    data = file.read_bytes() if as_bytes else b""
    options = {"decimal commas": {"sep": ";", "decimal": ","}, "workbook": {"engine": "calamine"}}.get(style, {})
    theirs = pd.read_excel if style == "workbook" else pd.read_csv
    readers = lambda: nnviz.read_table(data or file), lambda: theirs(io.BytesIO(data) if data else file, **options)
    for read in readers:
        read()
    return timed(*readers)


def _writing(file: Path, only: str) -> None:
    print_header("Workbook from a CSV", "nnviz, s", "pandas, s", "Time", "The writer's memory, MB", "Goal")
    for rows, columns, goal in WRITING:
        label = f"{rows:,} × {columns:,}, written"
        if only in label:
            write_csv(file, blobs(rows, columns))
            ((ours, *peer), megabytes), _peak = in_new_process(_time_writing, file, goal is not None)
            against = [f"{peer[0]:.3g}", f"{ours / peer[0]:.2f}×"] if peer else ["", ""]
            met = verdict(f"{goal}×", ours / peer[0] <= goal) if goal else ""
            print_row(label, f"{ours:.3g}", *against, f"{megabytes:.0f}", met)


def _time_writing(file: Path, with_pandas: bool) -> tuple[list[float], float]:
    """The seconds include reading the cells again. The memory is what the writer takes on top of those cells."""
    table, out = nnviz.read_table(file), file.with_suffix(".xlsx")
    pieces = WRITABLE["xlsx"].pieces(table, {})
    pool = pa.proxy_memory_pool(usual := pa.default_memory_pool())
    pa.set_memory_pool(pool)
    tracemalloc.start()
    write_whole(out, pieces)
    peak = tracemalloc.get_traced_memory()[1] + pool.max_memory()
    tracemalloc.stop()
    pa.set_memory_pool(usual)
    writers = (
        lambda: write_whole(out, WRITABLE["xlsx"].pieces(table, {})),
        lambda: table.frame.to_excel(out, index=False, engine="xlsxwriter"),
    )
    return timed(*writers[: 1 + with_pandas]), peak / MEGABYTE
