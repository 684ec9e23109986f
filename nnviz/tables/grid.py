"""The cells of a text file or a sheet, before anything is known about where the table is."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Row = list[str | None]


@dataclass(frozen=True)
class Grid:
    text: pa.Table  # "" is an empty cell; null is a cell that a short line doesn't have
    typed: np.ndarray | None = None  # a workbook's own numbers, dates and text, in the same shape

    def __len__(self) -> int:
        return self.text.num_rows

    def rows(self, start: int, count: int) -> list[Row]:
        columns = [column.to_pylist() for column in self.text.slice(start, count).columns]
        return [[cell and cell.strip() for cell in row] for row in zip(*columns, strict=True)]


def filled(cells: pa.ChunkedArray) -> np.ndarray:
    return pc.not_equal(pc.utf8_trim_whitespace(cells), "").fill_null(False).to_numpy()


def filled_rows(text: pa.Table) -> np.ndarray:
    found = np.zeros(len(text), dtype=bool)
    for column in text.columns:
        if found.all():
            break
        if found.any():
            found[~found] = filled(column.filter(~found))
        else:
            found = filled(column).copy()
    return found


def spread_sample(cells: pa.ChunkedArray, pieces: int = 20, length: int = 50) -> pa.Array:
    """Runs of cells from the whole length of a column, its first and last included."""
    if len(cells) <= pieces * length:
        return cells.combine_chunks()
    starts = np.linspace(0, len(cells) - length, pieces).astype(int)
    return pa.concat_arrays([chunk for start in starts.tolist() for chunk in cells.slice(start, length).chunks])
