"""Read a table from a file, from bytes or from a frame."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from nnviz.errors import InputError
from nnviz.i18n import Message, _
from nnviz.tables import formats
from nnviz.tables.body import cut_body, flatten, frame_column
from nnviz.tables.columns import Column, RawColumn, type_columns
from nnviz.tables.corrections import (
    DecimalMarks,
    Header,
    SetAside,
    chosen_roles,
    chosen_rows,
    decimal_marks,
    header_rows,
)
from nnviz.tables.layout import Layout, find_layout
from nnviz.tables.limits import LOCAL, MEGABYTE, Limits
from nnviz.tables.notes import notes_on
from nnviz.tables.roles import assign_roles
from nnviz.tables.table import Reading, Role, Table
from nnviz.tables.totals import find_totals


def read_table(
    source: str | os.PathLike[str] | bytes,
    *,
    sheet: str | None = None,
    header: Header | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: DecimalMarks | None = None,
    roles: Mapping[str, str] | None = None,
    set_aside: SetAside | None = None,
    limits: Limits = LOCAL,
) -> Table:
    """Read delimited text, a workbook or Parquet from a path or from bytes. Each option corrects one guess.

    sheet: a sheet's name.
    header: the header's row in the file, counted from 1; (first, last) for several rows; 0 for none.
    separator: one character, "tab", or "space" for any run of spaces and tabs.
    encoding: any name that Python knows, such as "cp1252".
    decimal: "." or ",", for all columns or as {column: mark}. It settles cells such as 627.534.
    roles: {column: "feature", "name", "category", "label" or "ignored"}.
    set_aside: positions in `frame`, counted from 0, or {position: True to set aside, False to bring back}.
    """
    given = {
        "sheet": sheet,
        "header": header,
        "separator": separator,
        "encoding": encoding,
        "decimal": decimal,
        "roles": roles and {name: str(role) for name, role in roles.items()},
        "set_aside": set_aside if set_aside is None or isinstance(set_aside, Mapping) else list(set_aside),
    }
    corrections = {name: value for name, value in given.items() if value is not None}
    data = load_bytes(source, limits)
    grid, reading = formats.load(data, sheet=sheet, separator=separator, encoding=encoding, limits=limits)
    if isinstance(grid, pd.DataFrame):
        _check_rows(len(grid), limits)
        return _from_frame(grid, reading, **corrections)

    layout = find_layout(grid, header_rows(header))
    body = cut_body(grid, layout)
    _check_rows(len(body.grid), limits, has_header=bool(layout.header))
    reading = replace(reading, header=tuple(row + 1 for row in layout.header), footnote=layout.footnote)
    load_cells = partial(_cells_again, data, reading, layout, limits)
    overlong = dict.fromkeys(body.overlong, Message("It has more cells than the other rows."))
    reader = partial(read_table, data, limits=limits)
    table = _build([*body.columns()], reading, corrections, load_cells, reader, overlong, [])
    del grid, body
    pa.default_memory_pool().release_unused()  # the cells as text took more room than the table does
    return table


def as_table(data: Table | pd.DataFrame | np.ndarray) -> Table:
    """A frame or a 2-D array as a table, by the rules for files. A Table is returned as it is."""
    if isinstance(data, Table):
        return data
    if not isinstance(data, pd.DataFrame) and np.ndim(data) != 2:
        raise InputError(
            _("Expected a table, a DataFrame or a 2-D array, not {kind} with {count} dimensions.").format(
                kind=type(data).__name__, count=np.ndim(data)
            )
        )
    return _from_frame(pd.DataFrame(data), Reading("frame"))


def load_bytes(source: str | os.PathLike[str] | bytes, limits: Limits) -> bytes:
    if not isinstance(source, bytes):
        try:
            limits.check_size(size := Path(source).stat().st_size)
            with Path(source).open("rb") as file:
                source = file.read(size or limits.megabytes * MEGABYTE + 1)  # a pipe has no size
        except OSError as error:
            raise InputError(
                _("“{path}” can't be opened: {reason}.").format(path=source, reason=error.strerror)
            ) from error
    limits.check_size(len(source))
    return source


def _cells_again(data: bytes, reading: Reading, layout: Layout, limits: Limits) -> pd.DataFrame:
    grid, _reading = formats.load(
        data, sheet=reading.sheet, separator=reading.separator, encoding=reading.encoding, limits=limits
    )
    return cut_body(grid, layout).cells()


def _check_rows(count: int, limits: Limits, *, has_header: bool = True) -> None:
    if count == 0:
        raise InputError(_("The table has a header but no rows.") if has_header else _("The file has no table in it."))
    if count == 1 and not limits.one_row_allowed:
        raise InputError(_("The table has only one row, and at least two are needed."))


def _from_frame(frame: pd.DataFrame, reading: Reading, **corrections: Any) -> Table:
    if frame.empty:
        raise InputError(_("The table is empty."))
    flat, named, index_names = flatten(frame)
    columns = [frame_column(name, own, flat[name]) for name, own in zip(flat.columns, named, strict=True)]
    reader = partial(_from_frame, frame.copy(deep=False), reading)
    return _build(columns, reading, corrections, partial(flat.copy, deep=False), reader, {}, index_names)


def _build(
    found: list[Column | RawColumn],
    reading: Reading,
    corrections: dict[str, Any],
    load_cells: Callable[[], pd.DataFrame],
    reader: Callable[..., Table],
    set_aside: dict[int, Message],
    index_names: list[str],
) -> Table:
    names = [column.name for column in found]
    marks = decimal_marks(corrections.get("decimal"), names)
    chosen = chosen_roles(corrections.get("roles"), names)
    typed, usual = type_columns(
        [column for column in found if isinstance(column, RawColumn)],
        # Spreadsheets write semicolons where the comma is the decimal mark.
        "," if reading.separator == ";" else ".",
        marks,
        {name for name, role in chosen.items() if role is Role.FEATURE},
    )
    by_name = {column.name: column for column in typed}
    columns = [column if isinstance(column, Column) else by_name[column.name] for column in found]
    frame = pd.DataFrame({column.name: column.values for column in columns}, copy=False)

    set_aside = set_aside | find_totals(columns)
    guessed = assign_roles([column for column in columns if column.name not in index_names])
    roles = {name: chosen.get(name) or guessed.get(name, Role.NAME) for name in names}
    if features := [name for name in names if roles[name] is Role.FEATURE]:
        blank = np.flatnonzero(frame[features].isna().all(axis=1))
        set_aside = dict.fromkeys(blank.tolist(), Message("It has no values.")) | set_aside
    for row, aside in chosen_rows(corrections.get("set_aside"), len(frame)).items():
        if aside:
            set_aside.setdefault(row, Message("You set it aside."))
        else:
            set_aside.pop(row, None)

    reading = replace(
        reading,
        decimal={column.name: column.mark for column in columns if column.mark},
        usual_decimal=corrections["decimal"] if isinstance(corrections.get("decimal"), str) else usual,
        ambiguous=tuple(column.name for column in columns if column.either),
    )
    notes = tuple(notes_on(columns, roles, reading))
    return Table(frame, roles, dict(sorted(set_aside.items())), notes, reading, corrections, load_cells, reader)
