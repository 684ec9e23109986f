"""Time `read_table`, which finds the layout and the number format itself, beside `pandas.read_csv`, which is told."""

import io
import tempfile
from pathlib import Path

import pandas as pd

import nnviz
from benchmarks.data import blobs, write_csv
from benchmarks.measure import MEGABYTE, in_new_process, print_header, print_row, timed, verdict

# Rows, columns, how they are written, whether they come as bytes (an upload), and the goal as a multiple of pandas.
CASES = (
    (1_000_000, 16, "", False, 1.5),
    (1_000_000, 16, "decimal commas", False, 3),
    (1_000_000, 16, "blanks", False, None),
    (1_000_000, 16, "names", False, None),
    (10_000, 1_000, "", False, None),
    (10_000, 20, "", True, None),
)


def main(only: str = "") -> None:
    print_header("File", "MB", "read_table, s", "pandas, s", "Time", "Goal")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        for rows, columns, style, as_bytes, goal in CASES:
            label = ", ".join(filter(None, [f"{rows:,} × {columns:,}", style, "as bytes" * as_bytes]))
            if only in label:
                write_csv(file, blobs(rows, columns), style)
                (ours, theirs), _peak = in_new_process(_trial, file, style, as_bytes)
                figures = f"{file.stat().st_size / MEGABYTE:.0f} {ours:.3g} {theirs:.3g} {ours / theirs:.1f}×"
                print_row(label, *figures.split(), verdict(f"{goal}×", ours / theirs <= goal) if goal else "")


def _trial(file: Path, style: str, as_bytes: bool) -> list[float]:
    data = file.read_bytes() if as_bytes else b""
    options = {"sep": ";", "decimal": ","} if style == "decimal commas" else {}
    readers = lambda: nnviz.read_table(data or file), lambda: pd.read_csv(io.BytesIO(data) if data else file, **options)
    for read in readers:
        read()
    return timed(*readers)
