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
    grid: Grid  # without empty rows, and without columns that have neither name nor content
    names: list[str]
    named: list[bool]
    overlong: list[int]  # rows with more cells than the rest, so that their values may be in the wrong columns

    def columns(self) -> list[RawColumn]:
        texts, typed = self.grid.text.columns, self.grid.typed
        return [
            RawColumn(name, named, text) if typed is None else _with_stored_numbers(name, named, text, typed[:, index])
            for index, (name, named, text) in enumerate(zip(self.names, self.named, texts, strict=True))
        ]

    def cells(self) -> pd.DataFrame:
        if self.grid.typed is not None:
            return pd.DataFrame(self.grid.typed, columns=self.names, dtype=object).replace({"": None})
        texts = zip(self.names, self.grid.text.columns, strict=True)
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
    rows = np.flatnonzero(is_data)
    if len(rows) < len(text):
        text = text.filter(is_data)
    names = [layout.names[index] for index in kept]
    overlong = {
        int(row)
        for name, column in zip(names, text.columns, strict=True)
        if not name and column.null_count > len(column) / 2
        for row in np.flatnonzero(filled(column))
    }
    typed = None if grid.typed is None else grid.typed[np.ix_(rows + layout.body.start, np.array(kept, dtype=int))]
    return Body(Grid(text, typed), unique_names(names), [bool(name) for name in names], sorted(overlong))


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
        return Column(name, named, pd.Series(values.to_numpy()), integers=True)
    if kind in "iuf":
        numbers = pd.Series(values.to_numpy(dtype=float, na_value=np.nan), copy=False)
        return Column(name, named, numbers.mask(np.isinf(numbers)), integers=kind != "f")
    if kind in "mM":
        return Column(name, named, values, dates=True)
    if isinstance(values.dtype, pd.CategoricalDtype):
        return Column(name, named, values.astype("str"))
    if values.dtype != object:
        return RawColumn(name, named, pa.chunked_array([pa.array(values.astype("str"))]).cast(pa.string()))
    text = pa.chunked_array([pa.array(values.map(cell_text, na_action="ignore"), pa.string(), from_pandas=True)])
    return _with_stored_numbers(name, named, text, values.to_numpy())


def _with_stored_numbers(name: str, named: bool, text: pa.ChunkedArray, typed: np.ndarray) -> RawColumn:
    stored = np.array([cell if isinstance(cell, float | Decimal) else np.nan for cell in typed], dtype=float)
    stored[np.isinf(stored)] = np.nan
    return RawColumn(name, named, pc.if_else(np.isnan(stored), text, None), stored)


def _has_content(cells: pa.ChunkedArray) -> bool:
    return bool(filled(cells[:100]).any() or filled(cells).any())
