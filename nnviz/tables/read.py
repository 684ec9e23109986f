"""Read a table from a file, from bytes or from a frame."""

import os
from collections.abc import Iterable, Iterator, Mapping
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
from nnviz.tables.build import OVERLONG, Found, build_table
from nnviz.tables.corrections import DecimalMarks, Header, SetAside, header_rows
from nnviz.tables.grid import Grid
from nnviz.tables.layout import Layout, find_layout
from nnviz.tables.limits import LOCAL, MEGABYTE, Limits
from nnviz.tables.parts import Part, choose_part, find_parts, whole
from nnviz.tables.table import Reading, Table


def read_table(
    source: str | os.PathLike[str] | bytes | pd.DataFrame | np.ndarray,
    *,
    sheet: str | None = None,
    table: int | None = None,
    header: Header | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: DecimalMarks | None = None,
    not_detected: bool | None = None,
    as_written: Iterable[str] | None = None,
    roles: Mapping[str, str] | None = None,
    set_aside: SetAside | None = None,
    forgiving: bool = False,
    limits: Limits = LOCAL,
) -> Table:
    """Read a table from a path, from bytes, or from a DataFrame or 2-D array. Each option corrects one guess.

    sheet: a sheet's name.
    table: which of several tables on the sheet, counted from 1.
    header: the header's row in the file, counted from 1; (first, last) for several rows; 0 for none.
    separator: one character, "tab", or "space" for any run of spaces and tabs.
    encoding: any name that Python knows, such as "cp1252".
    decimal: "." or ",", for all columns or as {column: mark}. It settles cells such as 627.534.
    not_detected: True if ND means "not detected", False if it means "no data".
    as_written: columns in which −999, 65 kg and a stored 1.613 stay, and the words of a scale stay words.
    roles: {column: "feature", "name", "category", "label" or "ignored"}.
    set_aside: positions in `frame`, counted from 0, or {position: True to set aside, False to bring back}.
    forgiving: skip corrections of columns and rows that the table doesn't have, where they would be an error.
    """
    given = {
        "sheet": sheet,
        "table": table,
        "header": header,
        "separator": separator,
        "encoding": encoding,
        "decimal": decimal,
        "not_detected": not_detected,
        "as_written": [as_written] if isinstance(as_written, str) else as_written and list(as_written),
        "roles": roles and {name: str(role) for name, role in roles.items()},
        "set_aside": set_aside if set_aside is None or isinstance(set_aside, Mapping) else list(set_aside),
    }
    corrections = {name: value for name, value in given.items() if value is not None}
    if isinstance(source, str | os.PathLike | bytes):
        file = None if isinstance(source, bytes) else os.fspath(source)
        return _read_file(load_bytes(source, limits), file, limits, forgiving=forgiving, **corrections)
    if not isinstance(source, pd.DataFrame) and np.ndim(source) != 2:
        raise InputError(
            _("Expected a table, a DataFrame or a 2-D array, not {kind} with {count} dimensions.").format(
                kind=type(source).__name__, count=np.ndim(source)
            )
        )
    frame = pd.DataFrame(source).copy(deep=False)
    return build_table(_in_frame(frame, Reading("frame")), corrections, partial(read_table, frame), forgiving=forgiving)


def as_table(data: Table | pd.DataFrame | np.ndarray) -> Table:
    """A frame or a 2-D array as a table, by the rules for files. A Table is returned as it is."""
    return data if isinstance(data, Table) else read_table(data)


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


def _read_file(data: bytes, file: str | None, limits: Limits, *, forgiving: bool = False, **given: Any) -> Table:
    options = {name: given.get(name) for name in ("sheet", "separator", "encoding")}
    cells, reading = formats.load(data, **options, limits=limits)
    reading = replace(reading, file=file)
    if isinstance(cells, pd.DataFrame):
        _check_rows(len(cells), limits)
        found = _in_frame(cells, reading)
    else:
        found = _in_grid(cells, reading, data, limits, given, forgiving)
    table = build_table(found, given, partial(_read_file, data, file, limits), forgiving=forgiving)
    del cells, found
    pa.default_memory_pool().release_unused()  # the cells as text took more room than the table does
    return table


def _in_grid(
    grid: Grid, reading: Reading, data: bytes, limits: Limits, given: dict[str, Any], forgiving: bool
) -> Found:
    header, number = header_rows(given.get("header")), given.get("table")
    parts = [whole(grid)] if header == range(0) and number is None else find_parts(grid)
    if forgiving and number is not None and number > len(parts):
        number = None
        del given["table"]
    index = choose_part(grid, parts, number, header)
    part = parts[index]
    if header and not (header[0] in part.rows and header[-1] in part.rows):
        part = replace(part, rows=range(header.start, len(grid)) if header.start < len(grid) else range(len(grid)))
    top = part.rows.start
    cells = part.of(grid)
    layout = find_layout(cells, header and range(header.start - top, header.stop - top))
    body = cut_body(cells, layout)
    _check_rows(len(body.rows), limits, has_header=bool(layout.header))
    reading = replace(
        reading,
        table=index + 1,
        tables=tuple(each.title(grid) for each in parts) if len(parts) > 1 else (),
        header=tuple(top + row + 1 for row in layout.header),
        footnote=layout.footnote,
    )
    return Found(
        body.columns(),
        len(body.rows),
        reading,
        partial(_cells_again, data, reading, part, layout, limits),
        notes=(*_notes_on_choice(reading), *layout.notes(top + 1)),
        set_aside=dict.fromkeys(body.overlong, OVERLONG),
        source_rows=body.rows + top,
        source_columns=np.array(body.kept, dtype=int) + part.columns.start,
    )


def _notes_on_choice(reading: Reading) -> Iterator[Message]:
    if len(reading.sheets) > 1:
        yield Message(
            "The workbook has {count} sheets, and “{sheet}” was read.", count=len(reading.sheets), sheet=reading.sheet
        )
    if reading.tables:
        yield Message(
            "There are {count} tables here. Table {number}, which starts with “{text}”, was read.",
            count=len(reading.tables),
            number=reading.table,
            text=reading.tables[reading.table - 1],
        )


def _cells_again(data: bytes, reading: Reading, part: Part, layout: Layout, limits: Limits) -> pd.DataFrame:
    grid, _reading = formats.load(
        data, sheet=reading.sheet, separator=reading.separator, encoding=reading.encoding, limits=limits
    )
    return cut_body(part.of(grid), layout).cells()


def _check_rows(count: int, limits: Limits, *, has_header: bool = True) -> None:
    if count == 0:
        raise InputError(_("The table has a header but no rows.") if has_header else _("The file has no table in it."))
    if count == 1 and not limits.one_row_allowed:
        raise InputError(_("The table has only one row, and at least two are needed."))


def _in_frame(frame: pd.DataFrame, reading: Reading) -> Found:
    if frame.empty:
        raise InputError(_("The table is empty."))
    flat, named, index_names = flatten(frame)
    columns = [frame_column(name, own, flat[name]) for name, own in zip(flat.columns, named, strict=True)]
    return Found(columns, len(flat), reading, partial(flat.copy, deep=False), index_names=tuple(index_names))
