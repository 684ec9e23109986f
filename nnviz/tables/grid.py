"""The cells of a text file or a sheet, before anything is known about where the table is."""

import datetime
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Row = list[str | None]


class ErrorValue(str):
    """A spreadsheet's error, such as #DIV/0!, as opposed to a text that spells one."""


@dataclass(frozen=True)
class Grid:
    text: pa.Table  # "" is an empty cell; null is a cell that a short line doesn't have
    typed: np.ndarray | None = None  # a workbook's own numbers, dates and text, in the same shape
    numbers: np.ndarray | None = None  # those of them that are numbers, NaN elsewhere; 0.9 for 90%
    percent: np.ndarray | None = None  # which numbers are shown as percentages, if any is; their text ends in %

    def __len__(self) -> int:
        return self.text.num_rows

    def rows(self, start: int, count: int) -> list[Row]:
        columns = [column.to_pylist() for column in self.text.slice(start, count).columns]
        return [[cell and cell.strip() for cell in row] for row in zip(*columns, strict=True)]


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(abs(value).total_seconds(), 60)
        sign = "-" if value.days < 0 else ""
        return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".rstrip("0").removesuffix(".")
    return str(value)


def number_text(numbers: pa.Array) -> pa.Array:
    """Large numbers keep their digits, where Arrow would write 1e+10."""
    text = numbers.cast(pa.string())
    if not pa.types.is_float64(numbers.type):
        return text
    sizes = np.abs(numbers.to_numpy(zero_copy_only=False))
    large = (sizes >= 1e10) & (sizes < 1e16)
    if not large.any():
        return text
    return pc.replace_with_mask(text, large, pa.array(map(cell_text, numbers.filter(large).to_pylist()), pa.string()))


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


def joined(cells: pa.Array, between: str = "") -> bytes:
    return pc.binary_join(pa.ListArray.from_arrays([0, len(cells)], cells), between)[0].as_buffer().to_pybytes()
