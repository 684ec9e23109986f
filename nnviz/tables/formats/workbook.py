"""What reading xlsx, xls and ods shares. They are packed, so their size is checked before they are unpacked."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.formats.number_formats import NumberFormat, as_shown, is_percent
from nnviz.tables.grid import ErrorValue, Grid, cell_text, number_text
from nnviz.tables.limits import Limits
from nnviz.tables.table import Reading

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
READ_COST, CELL_COST = 50, 200  # bytes of memory for each byte of the file, and for each cell

Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and last cell, as (row, column) from 0
Wanted = Callable[[NumberFormat], bool]
# Yields (row, column, format) for the cells of a sheet that have one of the wanted formats.
FormatFinder = Callable[[Wanted], Iterable[tuple[int, int, NumberFormat]]]


@contextmanager
def damage_explained() -> Iterator[None]:
    import python_calamine as calamine

    damage = (calamine.CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, KeyError, OSError)
    try:
        yield
    except calamine.PasswordError as error:
        raise InputError(_("The workbook has a password. Save a copy without one.")) from error
    except (*damage, RuntimeError, UnicodeError) as error:
        raise InputError(_("The workbook is damaged. Open it in a spreadsheet and save it again.")) from error


def open_archive(data: bytes, limits: Limits) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if not any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist()):
        raise InputError(_("This file is a ZIP archive, not a workbook. Unpack it and choose the table inside."))
    limits.check_unpacked(sum(entry.file_size for entry in archive.infolist()))
    return archive


def open_workbook(data: bytes) -> "CalamineWorkbook":
    from python_calamine import load_workbook

    return load_workbook(io.BytesIO(data))


def choose_sheet(workbook: "CalamineWorkbook", wanted: str | None, count_cells: Callable[[str], int]) -> str:
    """Unless one is wanted: the first visible sheet that isn't much emptier than the fullest, as covers are."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    if wanted is not None:
        if wanted not in workbook.sheet_names:
            message = _("There is no sheet “{sheet}”. The sheets are: {sheets}.")
            raise InputError(message.format(sheet=wanted, sheets=", ".join(workbook.sheet_names)))
        return wanted
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    if not names:
        raise InputError(_("The workbook has no visible sheet of cells."))
    counts = [count_cells(name) for name in names] if len(names) > 1 else [0]
    return next(name for name, count in zip(names, counts, strict=True) if count >= max(counts) / 4)


def count_filled(workbook: "CalamineWorkbook", name: str) -> int:
    """By loading the sheet, for formats that have no cheaper way."""
    return sum(
        len(row) - row.count("") for row in workbook.get_sheet_by_name(name, load_merged_cells=False).iter_rows()
    )


def read_sheet(
    kind: str,
    workbook: "CalamineWorkbook",
    sheet: "CalamineSheet",
    merges: Iterable[Merge],
    find_formats: FormatFinder,
    limits: Limits,
) -> tuple[Grid, Reading]:
    if sheet.end is None:
        raise InputError(_("The sheet “{sheet}” is empty.").format(sheet=sheet.name))
    limits.check_shape(sheet.end[0] + 1, sheet.end[1] + 1, workbook=True)
    typed = np.array(sheet.to_python(skip_empty_area=False, preserve_errors=True), dtype=object)
    copies = _merged_down(typed, merges)
    load_formats = partial(_formats, find_formats, typed.shape, copies)
    for copy, original in copies:
        typed[copy] = typed[original]
    grid = _grid(typed, load_formats(is_percent))
    return grid, Reading(kind, sheet=sheet.name, sheets=tuple(workbook.sheet_names), load_formats=load_formats)


_Copies = list[tuple[tuple[np.ndarray, int], tuple[int, int]]]


def _merged_down(typed: np.ndarray, merges: Iterable[Merge]) -> _Copies:
    """The cells below each merged one, with its place. A row that has nothing of its own stays empty."""
    tall = [(top, left, bottom) for (top, left), (bottom, _right) in merges if top < bottom]
    if not tall:
        return []
    has_content = (typed != "").any(axis=1)
    return [
        ((top + 1 + np.flatnonzero(has_content[top + 1 : bottom + 1]), left), (top, left))
        for top, left, bottom in tall
        if top < typed.shape[0] and left < typed.shape[1]
    ]


def _formats(find: FormatFinder, shape: tuple[int, ...], copies: _Copies, wanted: Wanted = bool) -> np.ndarray | None:
    formats = None
    for row, column, code in find(wanted):
        if row < shape[0] and column < shape[1]:
            formats = np.full(shape, None) if formats is None else formats
            formats[row, column] = code
    if formats is not None:
        for copy, original in copies:
            formats[copy] = formats[original]
    return formats


def _grid(typed: np.ndarray, percent_formats: np.ndarray | None) -> Grid:
    from python_calamine import CellError

    types = np.frompyfunc(type, 1, 1)(typed)
    is_number, is_error = (types == float) | (types == int), types == CellError  # noqa: E721
    typed[is_error] = np.fromiter((ErrorValue(error.value) for error in typed[is_error]), object)
    numbers = np.full(typed.shape, np.nan)
    numbers[is_number] = typed[is_number]
    percent = None if percent_formats is None else percent_formats.astype(bool) & is_number
    columns = {}
    for index, (cells, values, plain) in enumerate(zip(typed.T, numbers.T, is_number.T, strict=True)):
        text = number_text(pa.array(values, from_pandas=True))
        text = pc.replace_with_mask(text, ~plain, pa.array(map(cell_text, cells[~plain]), pa.string()))
        if percent is not None:
            shown = pa.array((as_shown(value, "0%") for value in values[percent[:, index]].tolist()), pa.string())
            text = pc.replace_with_mask(text, percent[:, index], shown)
        columns[str(index)] = text
    return Grid(pa.table(columns), typed, numbers, percent)
