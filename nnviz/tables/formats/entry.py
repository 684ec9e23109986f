"""What the reader, the page and the command know about a file format."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.grid import Grid
from nnviz.tables.layout import unique_names
from nnviz.tables.limits import Limits
from nnviz.tables.table import Reading, Table

Sheets = Mapping[str, pd.DataFrame]


@dataclass(frozen=True)
class FileCorrections:
    """The user's corrections to how a file is cut into cells. None leaves the choice to the format."""

    sheet: str | None
    separator: str | None
    encoding: str | None


@dataclass(frozen=True)
class Export:
    table: Table
    cells: pd.DataFrame  # the table's cells as the user had them, then the new columns
    number_formats: Mapping[str, np.ndarray]  # for each cell of a workbook's column: its format, or None
    sheets: Sheets


@dataclass(frozen=True)
class Format:
    name: str
    ending: str
    label: str
    recognises: Callable[[bytes], bool]
    read: Callable[[bytes, FileCorrections, Limits], tuple[Grid | pd.DataFrame, Reading]]
    read_cost: int  # bytes of memory at the peak, for each byte of the file
    write: Callable[[Export], Iterable[bytes]] | None = None
    write_cost: int = 0  # for each cell; a workbook's cells take `workbook.CELL_COST` besides, to be read again
    largest: tuple[float, float] = (math.inf, math.inf)  # data rows and columns
    loses: Callable[[Table], list[str]] = lambda _table: []  # sentences on what writing this table drops

    def fits(self, rows: int, columns: int) -> bool:
        return rows <= self.largest[0] and columns <= self.largest[1]

    def pieces(self, table: Table, new_columns: Mapping[str, Any], sheets: Sheets | None = None) -> Iterable[bytes]:
        """A file in pieces: every data row, then the new columns. One whose name is taken becomes "cluster (2)".

        `sheets` follow the table, without their index, in a format that has sheets.
        """
        if self.write is None:
            raise InputError(_("A table can't be written as {kind}.").format(kind=self.label))
        rows = len(table.frame)
        self.check_fit(rows, table.frame.shape[1] + len(new_columns))
        cells = table.cells()
        formats = _number_formats(table)
        for name, values in zip(unique_names(new_columns, taken=cells.columns), new_columns.values(), strict=True):
            if len(values) != rows:
                raise InputError(
                    _("“{name}” has {count} values for {rows} rows.").format(name=name, count=len(values), rows=rows)
                )
            cells = pd.concat([cells, pd.Series(values, name=name).reset_index(drop=True)], axis=1)
        return self.write(Export(table, cells, formats, sheets or {}))

    def check_fit(self, rows: int, columns: int) -> None:
        if not self.fits(rows, columns):
            raise InputError(
                _("A sheet can't hold {rows:,} rows and {columns:,} columns. Save the table as CSV.").format(
                    rows=rows, columns=columns
                )
            )


def _number_formats(table: Table) -> dict[str, np.ndarray]:
    load, rows, columns = table.reading.load_formats, table.source_rows, table.source_columns
    if load is None or rows is None or columns is None or (formats := load()) is None:
        return {}
    return {name: formats[rows, column] for name, column in zip(table.frame, columns, strict=False)}
