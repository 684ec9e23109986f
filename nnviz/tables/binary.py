"""Workbooks and Parquet files. Both are packed, so their size is checked before they are unpacked."""

import datetime
import io
import re
import zipfile
import zlib
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.grid import Grid
from nnviz.tables.limits import HOSTED, MEGABYTE, Limits
from nnviz.tables.table import Reading

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_ZIP, _OLD_OFFICE, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15"
_SHARED_TEXT, _SHORT_TEXT = "xl/sharedStrings.xml", 80  # The limit on cells already bounds short texts.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def format_of(data: bytes) -> str:
    """The content decides, because a file's ending is often wrong."""
    if data.startswith(_ZIP):
        return "ods" if b"opendocument" in data[:200] else "xlsx"
    return "xls" if data.startswith(_OLD_OFFICE) else "parquet" if data.startswith(_PARQUET) else "text"


def read_sheet(data: bytes, sheet: str | None, limits: Limits) -> tuple[Grid, Reading]:
    import python_calamine as calamine

    try:
        if data.startswith(_ZIP):
            _check_archive(data, limits)
        with calamine.load_workbook(io.BytesIO(data)) as workbook:
            sheets = tuple(workbook.sheet_names)
            if sheet is not None and sheet not in sheets:
                raise InputError(
                    _("There is no sheet “{sheet}”. The sheets are: {sheets}.").format(
                        sheet=sheet, sheets=", ".join(sheets)
                    )
                )
            chosen = workbook.get_sheet_by_name(sheet or _main_sheet(workbook), load_merged_cells=False)
            if chosen.end is None:
                raise InputError(_("The sheet “{sheet}” is empty.").format(sheet=chosen.name))
            limits.check_shape(chosen.end[0] + 1, chosen.end[1] + 1, workbook=True)
            typed = np.array(chosen.to_python(skip_empty_area=False), dtype=object)
    except calamine.PasswordError as error:
        raise InputError(_("The workbook has a password. Save a copy without one.")) from error
    except (calamine.CalamineError, *_DAMAGE) as error:
        raise InputError(_("The workbook is damaged. Open it in a spreadsheet and save it again.")) from error
    text = pa.table({str(index): pa.array(map(cell_text, cells), pa.string()) for index, cells in enumerate(typed.T)})
    return Grid(text, typed), Reading(format_of(data), sheet=chosen.name, sheets=sheets)


def sheet_names(data: bytes) -> tuple[str, ...]:
    """The sheets to offer when one couldn't be read. Only a small xlsx file is opened for this."""
    import python_calamine as calamine

    if format_of(data) == "xlsx":
        with suppress(InputError, calamine.CalamineError, *_DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as archive:
            HOSTED.check_unpacked(sum(entry.file_size for entry in archive.infolist()))
            return tuple(calamine.load_workbook(io.BytesIO(data)).sheet_names)
    return ()


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return value.isoformat(" ", "seconds") if isinstance(value, datetime.datetime) else str(value)


def read_parquet(data: bytes, limits: Limits) -> pd.DataFrame:
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
        limits.check_unpacked(sum(file.metadata.row_group(i).total_byte_size for i in range(file.num_row_groups)))
        limits.check_unpacked(_parquet_text_size(data, file.schema_arrow))
        batches, size = [], 0
        # Repeated text is stored once, so its real size shows only as it is read.
        for batch in file.iter_batches(batch_size=4096):
            batches.append(batch)
            size += batch.nbytes
            limits.check_unpacked(size)
        return pa.Table.from_batches(batches, file.schema_arrow).to_pandas()
    except (pa.ArrowException, OSError) as error:
        raise InputError(_("The Parquet file is damaged.")) from error


def _parquet_text_size(data: bytes, schema: pa.Schema) -> int:
    """Counted without making the repeats, since one batch of a long text could already be too large."""
    from pyarrow import parquet

    texts = [field.name for field in schema if field.type in (pa.string(), pa.large_string())]
    batches = parquet.ParquetFile(pa.BufferReader(data), read_dictionary=texts).iter_batches(columns=texts)
    columns = (column for batch in batches for column in batch.columns if isinstance(column, pa.DictionaryArray))
    return sum(pc.sum(pc.binary_length(each.dictionary).take(each.indices), min_count=0).as_py() for each in columns)


def _main_sheet(workbook: "CalamineWorkbook") -> str:
    """The first visible sheet that isn't much smaller than the largest, as covers and notes are."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    if not names:
        raise InputError(_("The workbook has no visible sheet of cells."))
    if len(names) == 1:
        return names[0]
    sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names)
    areas = {sheet.name: sheet.height * sheet.width for sheet in sheets}
    return next(name for name in names if areas[name] >= max(areas.values()) / 4)


def _check_archive(data: bytes, limits: Limits) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if not any(name.startswith("xl/") or name == "content.xml" for name in names):
            raise InputError(_("This file is a ZIP archive, not a workbook. Unpack it and choose the table inside."))
        limits.check_unpacked(sum(entry.file_size for entry in archive.infolist()))
        shared = archive.read(_SHARED_TEXT) if _SHARED_TEXT in names else b""
        text_sizes = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", shared)[1:]]
        for name in names:
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                _check_extent(archive, name, limits)
                _check_shared_text(archive, name, text_sizes, limits)
            elif name == "content.xml":
                _check_repeats(archive.read(name), limits)


def _check_shared_text(archive: zipfile.ZipFile, name: str, text_sizes: list[int], limits: Limits) -> None:
    """A text is stored once, but the reader copies it into every cell that refers to it."""
    if max(text_sizes, default=0) <= _SHORT_TEXT:
        return
    size = 0
    with archive.open(name) as sheet:
        while block := sheet.read(MEGABYTE):
            places = map(int, re.findall(rb't="s"[^>]*><(?:\w+:)?v>(\d{1,9})<', block))
            size += sum(text_sizes[place] for place in places if place < len(text_sizes))
            limits.check_unpacked(size)


def _check_repeats(content: bytes, limits: Limits) -> None:
    """In an ods file, a few bytes can repeat a cell a million times."""
    row = column = widest = 0
    for tag in re.finditer(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^>]*)", content):
        repeated = re.search(rb'-repeated="(\d{1,18})"', tag[2])
        count = int(repeated[1]) if repeated else 1
        if tag[1] == b"table":
            row = widest = 0
        elif tag[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in tag[2]:
                widest = max(widest, column)
                limits.check_shape(row, widest, workbook=True)


def _check_extent(archive: zipfile.ZipFile, name: str, limits: Limits) -> None:
    """One stray value in a far corner makes the reader reserve memory for every cell up to it."""
    rows = columns = 0
    with archive.open(name) as sheet:
        while block := sheet.read(MEGABYTE):
            if filled := re.findall(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]*><[^/]', block):
                letters = max({letters for letters, _row in filled}, key=lambda letters: (len(letters), letters))
                column = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
                rows, columns = max(rows, int(filled[-1][1])), max(columns, column)
                limits.check_shape(rows, columns, workbook=True)
