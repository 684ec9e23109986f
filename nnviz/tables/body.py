"""The data rows of a grid or a frame, as columns that are ready to be typed."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.tables.columns import Column, RawColumn
from nnviz.tables.grid import Grid, cell_text, filled, filled_rows
from nnviz.tables.layout import Layout, unique_names


@dataclass(frozen=True)
class Body:
    grid: Grid
    rows: np.ndarray  # positions in the grid, without empty rows and repeated headers
    kept: list[int]  # without columns that have neither name nor content
    text: pa.Table  # of those rows and columns
    names: list[str]
    named: list[bool]
    overlong: list[int]  # rows with more cells than the rest, so that their values may be in the wrong columns

    def columns(self) -> list[Column | RawColumn]:
        numbers, percent = self.grid.numbers, self.grid.percent
        return [
            RawColumn(name, named, text)
            if numbers is None
            else _with_stored(
                name, named, text, numbers[self.rows, at], None if percent is None else percent[self.rows, at]
            )
            for at, name, named, text in zip(self.kept, self.names, self.named, self.text.columns, strict=True)
        ]

    def cells(self) -> pd.DataFrame:
        if self.grid.typed is not None:
            typed = self.grid.typed[np.ix_(self.rows, np.array(self.kept, dtype=int))]
            return pd.DataFrame(typed, columns=self.names, dtype=object).replace({"": None})
        texts = zip(self.names, self.text.columns, strict=True)
        return pd.DataFrame(
            {
                name: pd.arrays.ArrowExtensionArray(text.fill_null("") if text.null_count else text)
                for name, text in texts
            },
            copy=False,
        )


def cut_body(grid: Grid, layout: Layout) -> Body:
    text = grid.text.slice(layout.body.start, len(layout.body))
    kept = [index for index, name in enumerate(layout.names) if name or _has_content(text.column(index))]
    text = text.select(kept)
    is_data = filled_rows(text)
    is_data[[row - layout.body.start for row in layout.repeats if row in layout.body]] = False
    rows = np.flatnonzero(is_data)
    if len(rows) < len(text):
        text = text.filter(is_data)
    names = [layout.names[index] for index in kept]
    unnamed = (text.column(index) for index, name in enumerate(names) if not name)
    overlong = {
        int(row) for column in unnamed if column.null_count > len(column) / 2 for row in np.flatnonzero(filled(column))
    }
    named = [bool(name) for name in names]
    return Body(grid, rows + layout.body.start, kept, text, unique_names(names), named, sorted(overlong))


def flatten(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[bool], list[str]]:
    """A frame with unique text names and its index as columns; which names are the user's; the index's columns."""
    index = frame.index
    has_index = any(index.names) or not index.equals(pd.RangeIndex(len(index)))
    levels = range(index.nlevels if has_index else 0)
    default_names = frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    names = unique_names(" | ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns)
    index_names = unique_names((str(index.names[level] or "index") for level in levels), taken=names)
    flat = frame.set_axis(names, axis=1).reset_index(drop=True)
    for level, name in enumerate(index_names):
        flat.insert(level, name, index.get_level_values(level))
    return flat, [True] * len(levels) + [not default_names] * len(names), index_names


def frame_column(name: str, named: bool, values: pd.Series) -> Column | RawColumn:
    """Numbers and dates are taken as they are. Everything else is typed by the rules for files."""
    kind = values.dtype.kind
    if kind in "iu" and not values.hasnans:
        return Column(name, named, values.to_numpy(), integers=True)
    if kind in "iuf":
        numbers = values.to_numpy(dtype=float, na_value=np.nan)
        return Column(name, named, np.where(np.isinf(numbers), np.nan, numbers), integers=kind != "f")
    if kind in "mM":
        return Column(name, named, values, dates=True)
    if isinstance(values.dtype, pd.CategoricalDtype):
        return Column(name, named, values.astype("str"))
    if values.dtype != object:
        return RawColumn(name, named, pa.chunked_array([pa.array(values.astype("str"))]).cast(pa.string()))
    text = pa.chunked_array([pa.array(values.map(cell_text, na_action="ignore"), pa.string(), from_pandas=True)])
    stored = np.array([cell if isinstance(cell, float | Decimal) else np.nan for cell in values], dtype=float)
    return _with_stored(name, named, text, stored)


def _with_stored(
    name: str, named: bool, text: pa.ChunkedArray, stored: np.ndarray, percent: np.ndarray | None = None
) -> RawColumn:
    stored[np.isinf(stored)] = np.nan
    is_text = np.isnan(stored)
    text = pc.if_else(is_text, text, None) if is_text.any() else pa.chunked_array([pa.nulls(len(text), pa.string())])
    return RawColumn(name, named, text, stored, percent if percent is not None and percent.any() else None)


def _has_content(cells: pa.ChunkedArray) -> bool:
    return bool(filled(cells[:100]).any() or filled(cells).any())
