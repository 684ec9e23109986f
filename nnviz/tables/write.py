"""The user's table back again, cell for cell, with new columns beside it."""

import codecs
import datetime
import io
import math
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.binary import cell_text
from nnviz.tables.columns import THREADS
from nnviz.tables.layout import unique_names
from nnviz.tables.numbers import kinds_of, matches
from nnviz.tables.table import Table
from nnviz.tables.text import WHITESPACE

XLSX_ROWS, XLSX_COLUMNS, XLSX_CHARACTERS = 1_048_576, 16_384, 32_767
_XLSX_DIGITS = 15
_BATCH_CELLS = 500_000
_FORMULA_STARTS = pa.array([b"=", b"+", b"-", b"@", b"\t", b"\r", b" "])
_DATE_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",  # before date, of which it is a kind
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def table_pieces(table: Table, extra: Mapping[str, Any], kind: Literal["csv", "xlsx"]) -> Iterable[bytes]:
    """A file in pieces: every data row, then the `extra` columns. One whose name is taken becomes "cluster (2)"."""
    if kind not in ("csv", "xlsx"):
        raise InputError(_("A table can be written as csv or xlsx, not as “{kind}”.").format(kind=kind))
    rows, columns = len(table.frame), table.frame.shape[1] + len(extra)
    if kind == "xlsx" and (rows >= XLSX_ROWS or columns > XLSX_COLUMNS):
        raise InputError(
            _("A sheet can't hold {rows:,} rows and {columns:,} columns. Save the table as CSV.").format(
                rows=rows, columns=columns
            )
        )
    cells = table.cells()
    for name, values in zip(unique_names(extra, taken=cells.columns), extra.values(), strict=True):
        if len(values) != rows:
            raise InputError(
                _("“{name}” has {count} values for {rows} rows.").format(name=name, count=len(values), rows=rows)
            )
        cells = pd.concat([cells, pd.Series(values, name=name).reset_index(drop=True)], axis=1)
    return _csv(table, cells) if kind == "csv" else [_xlsx(table, cells)]


def _csv(table: Table, cells: pd.DataFrame) -> Iterator[bytes]:
    mark, separator = table.reading.usual_decimal, table.reading.separator
    if separator is None or separator == WHITESPACE:
        separator = ";" if mark == "," else ","
    whole = pa.table({name: _text_or_numbers(values, mark) for name, values in cells.items()})
    header = _lines([pa.array([name]) for name in cells.columns], separator)
    texts = (column for column in whole.columns if column.type == pa.string())
    # Excel takes a file for UTF-8 only if it starts with this mark.
    is_ascii = header.isascii() and all(
        _joined(chunk).isascii() for text in texts for chunk in filter(len, text.chunks)
    )
    yield header if is_ascii else codecs.BOM_UTF8 + header

    step = max(1, _BATCH_CELLS // cells.shape[1])

    def batch(start: int) -> bytes:
        return _lines([_as_text(column, mark) for column in whole.slice(start, step).columns], separator)

    with ThreadPoolExecutor(THREADS) as pool:
        yield from pool.map(batch, range(0, len(whole), step))


def _text_or_numbers(values: pd.Series, mark: str) -> pa.Array | pa.ChunkedArray:
    """Numbers stay numbers for now, because as text they take several times the room."""
    if values.dtype.kind in "iuf":
        return pa.array(values, from_pandas=True)
    if values.dtype == object:
        written = values.map(
            lambda cell: cell_text(cell).replace(".", mark) if isinstance(cell, float) else cell_text(cell),
            na_action="ignore",
        )
        return pa.array(written, pa.string(), from_pandas=True)
    return pa.array(values if values.dtype == pd.ArrowDtype(pa.string()) else values.astype("str")).cast(pa.string())


def _as_text(column: pa.ChunkedArray, mark: str) -> pa.Array:
    cells = column.combine_chunks()
    if cells.type != pa.string():
        cells = pc.replace_substring(cells.cast(pa.string()), ".", mark)
    return cells.fill_null("")


def _lines(columns: list[pa.Array], separator: str) -> bytes:
    """CSV with quotation marks only where they are needed; pyarrow's own writer puts them around all text."""
    rows = pc.binary_join_element_wise(*(_quoted(_defused(cells), separator) for cells in columns), separator)
    return _joined(pc.binary_join_element_wise(rows, "", "\r\n"))


def _joined(cells: pa.Array) -> bytes:
    """Arrow keeps the cells' characters end to end already."""
    _present, offsets, characters = cells.buffers()
    start, stop = np.frombuffer(offsets, np.int32, len(cells) + 1, 4 * cells.offset)[[0, -1]]
    return characters[start:stop].to_pybytes()


def _defused(cells: pa.Array) -> pa.Array:
    """An apostrophe keeps a spreadsheet from running text as a formula. Numbers and "-" need none."""
    risky = pc.is_in(pc.binary_slice(cells.cast(pa.binary()), 0, 1), _FORMULA_STARTS).to_numpy(zero_copy_only=False)
    risky[risky] = ~matches(cells.filter(risky), r"^[-+]?[\d.,]+$")
    if not risky.any():
        return cells
    suspects = cells.filter(risky)
    is_text = kinds_of([cell.strip() for cell in suspects.to_pylist()]) == "a"
    risky[risky] = is_text & matches(suspects, r"^ *[-=+@\t\r]")
    return pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells)


def _quoted(cells: pa.Array, separator: str) -> pa.Array:
    special = f'"\r\n{separator}'
    content = _joined(cells)
    if not any(character in content for character in special.encode()):
        return cells
    needed = matches(cells, "[" + "".join(f"\\x{ord(character):02x}" for character in special) + "]")
    return pc.if_else(needed, pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', ""), cells)


def _xlsx(table: Table, cells: pd.DataFrame) -> bytes:
    import xlsxwriter

    columns = [_sheet_values(table, name, values) for name, values in cells.items()]
    file = io.BytesIO()
    # In memory, so that nothing of an upload is written to disk.
    with xlsxwriter.Workbook(file, {"in_memory": True, "remove_timezone": True, "use_zip64": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        formats = {kind: workbook.add_format({"num_format": code}) for kind, code in _DATE_FORMATS.items()}
        bold = workbook.add_format({"bold": True})
        for column, (name, values) in enumerate(zip(cells.columns, columns, strict=True)):
            sheet.set_column(column, column, min(40, max(12, len(name) + 2)))
            sheet.write_string(0, column, name, bold)
            for row, value in enumerate(values, 1):
                if value is not None:
                    _write_cell(sheet, row, column, value, formats)
    return file.getvalue()


def _sheet_values(table: Table, name: str, values: pd.Series) -> np.ndarray:
    cells = values.to_numpy(dtype=object, copy=True)
    cells[values.isna().to_numpy()] = None
    if table.reading.format == "text" and name in table.reading.decimal:
        # A text file has no types, so its plain numbers become numbers. 00123 and 12% stay as they were written.
        text = pa.array(values)
        numbers = table.frame[name].to_numpy()
        plain = matches(text, r"^\s*[-+−]?[\d.,]+([eE][-+]?\d+)?\s*$") & ~matches(text, r"^\s*(0\d|\d{16,}\s*$)")
        plain &= ~np.isnan(numbers)
        cells[plain] = numbers[plain]
    return cells


def _write_cell(sheet: Any, row: int, column: int, value: Any, formats: dict[type, Any]) -> None:
    if isinstance(value, bool | np.bool_):
        sheet.write_boolean(row, column, bool(value))
    elif isinstance(value, float | Decimal | np.floating) and math.isfinite(value):
        sheet.write_number(row, column, float(value))
    elif isinstance(value, int | np.integer) and abs(value) < 10**_XLSX_DIGITS:
        sheet.write_number(row, column, int(value))
    elif kind := next((kind for kind in formats if isinstance(value, kind)), None):
        sheet.write_datetime(row, column, value, formats[kind])
    elif len(text := str(value)) > XLSX_CHARACTERS:
        raise InputError(
            _(
                "A cell in row {row} is longer than the {limit:,} characters that a sheet allows. Save it as CSV."
            ).format(row=row, limit=XLSX_CHARACTERS)
        )
    elif text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
    elif text:
        sheet.write_string(row, column, text)
