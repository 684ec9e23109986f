"""Delimited text: read with any separator, and written as CSV."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.corrections import separator_character
from nnviz.tables.formats.encoding import as_utf8
from nnviz.tables.formats.entry import Export, FileCorrections, Format
from nnviz.tables.formats.number_formats import as_shown
from nnviz.tables.formats.separators import WHITESPACE, detect_separator, first_rows, single_spaces, usual_width
from nnviz.tables.grid import Grid, cell_text, joined, number_text
from nnviz.tables.limits import MEGABYTE, Limits
from nnviz.tables.numbers import kinds_of, matches
from nnviz.tables.table import Reading, Table

_BLOCK_BYTES = 4 * MEGABYTE
_BATCH_CELLS = 500_000


def read(data: bytes, choices: FileCorrections, limits: Limits) -> tuple[Grid, Reading]:
    data, encoding, notes = as_utf8(data, choices.encoding)
    if not data or data.isspace():
        raise InputError(_("The file is empty."))
    separator = detect_separator(data) if choices.separator is None else separator_character(choices.separator)
    return _grid(data, separator, limits), Reading("text", encoding=encoding, separator=separator, notes=notes)


def _grid(data: bytes, separator: str, limits: Limits) -> Grid:
    width = usual_width(first_rows(data, separator), least=1)
    limits.check_shape(1, width)
    # Half the lines, because a quoted cell may hold line ends. The exact count comes after parsing.
    limits.check_shape(_count_lines(data) // 2, width)
    if separator == WHITESPACE:
        data = single_spaces(data)
    if len(data) <= _BLOCK_BYTES and not data.endswith((b"\n", b"\r")):
        data += b"\n"  # pyarrow finds no row in a lone line without an end
    try:
        even, uneven = _parse_even(data, separator, width) or _parse_uneven(data, separator, width, limits)
        pa.default_memory_pool().release_unused()
        limits.check_shape(len(even), width)
        _check_quotes(even, uneven, data)
        return Grid(_put_back(even, uneven, separator, limits) if uneven else even)
    except (pa.ArrowInvalid, csv.Error) as error:
        raise InputError(_("A row is too long to be read. Is a quotation mark left open?")) from error


def _count_lines(data: bytes) -> int:
    codes = np.frombuffer(data, dtype=np.uint8)
    blocks = np.array_split(codes, 1 + len(codes) // (MEGABYTE // 4))
    counts = [sum(np.count_nonzero(block == end) for block in blocks) for end in b"\n\r" if end in data]
    return int(max(counts, default=1))


def _options(
    data: bytes, separator: str, width: int, on_uneven: Callable[..., str] | None = None, block: int = _BLOCK_BYTES
) -> dict[str, Any]:
    names = [str(index) for index in range(width)]
    return {
        # Uneven rows come with their numbers only when one thread reads them.
        "read_options": pyarrow.csv.ReadOptions(column_names=names, use_threads=not on_uneven, block_size=block),
        "parse_options": pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=data.find(b'"', _BLOCK_BYTES - 1) >= 0,  # slower, and needed only across blocks
            ignore_empty_lines=False,
            invalid_row_handler=on_uneven,
        ),
        "convert_options": pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    }


def _parse_even(data: bytes, separator: str, width: int) -> tuple[pa.Table, dict[int, str]] | None:
    """With all cores at once, which works if every row is as wide as the rest."""
    try:
        even = pyarrow.csv.read_csv(pa.BufferReader(data), **_options(data, separator, width))
    except pa.ArrowInvalid:
        return None
    return even, {}


def _parse_uneven(data: bytes, separator: str, width: int, limits: Limits) -> tuple[pa.Table, dict[int, str]]:
    """The rows of the usual width, and the text of the others by position."""
    uneven: dict[int, str] = {}

    def keep(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip" if len(uneven) * width <= limits.workbook_cells else "error"

    def parse(block: int) -> tuple[pa.Table, dict[int, str]]:
        try:
            return pyarrow.csv.read_csv(pa.BufferReader(data), **_options(data, separator, width, keep, block)), uneven
        finally:
            limits.check_shape(len(uneven), width, workbook=True)  # these rows take as much memory as a workbook's

    try:
        return parse(_BLOCK_BYTES)
    except pa.ArrowInvalid:  # a row is longer than a block
        return parse(len(data) + 1)


def _check_quotes(even: pa.Table, uneven: dict[int, str], data: bytes) -> None:
    """An unclosed quotation mark swallows the rest of the file into the last row."""
    number = len(even) + len(uneven)
    last = uneven[number - 1] if number - 1 in uneven else even.column(-1)[-1].as_py()
    if re.search(r"[\r\n].", last) and data.count(b'"') % 2:
        raise InputError(_("A quotation mark in row {number} isn't closed.").format(number=number))


def _put_back(even: pa.Table, uneven: dict[int, str], separator: str, limits: Limits) -> pa.Table:
    """Return titles, footnotes and other short or long rows to their places."""
    rows = [next(csv.reader([line], delimiter=separator)) for line in uneven.values()]
    count, width = len(even) + len(rows), max(even.num_columns, *map(len, rows))
    limits.check_shape(count, width)
    names = [str(index) for index in range(width)]
    others = pa.table(
        [pa.array([row[i] if i < len(row) else None for row in rows], pa.string()) for i in range(width)], names
    )
    even = pa.table([*even.columns, *[pa.nulls(len(even), pa.string())] * (width - even.num_columns)], names)
    is_uneven = np.zeros(count, dtype=bool)
    is_uneven[list(uneven)] = True
    pieces = []
    # Piece by piece, so that only the pieces with such a row are copied.
    for flags in np.array_split(is_uneven, 1 + count // 50_000):
        odd = int(flags.sum())
        usual = len(flags) - odd
        piece = pa.concat_tables([even[:usual], others[:odd]])
        pieces.append(piece.take(np.where(flags, usual + flags.cumsum(), (~flags).cumsum()) - 1) if odd else piece)
        even, others = even[usual:], others[odd:]
    return pa.concat_tables(pieces)


def write(export: Export) -> Iterator[bytes]:
    mark, separator = export.table.reading.usual_decimal, export.table.reading.separator
    if separator not in (",", ";", "|"):  # a spreadsheet would open a CSV with tabs as one column
        separator = ";" if mark == "," else ","
    whole = pa.table(
        {name: _text_or_numbers(values, export.number_formats.get(name), mark) for name, values in export.cells.items()}
    )
    header = _lines([pa.array([name]) for name in whole.column_names], separator)
    texts = (column for column in whole.columns if column.type == pa.string())
    # Excel takes a file for UTF-8 only if it starts with this mark.
    is_ascii = header.isascii() and all(pc.all(pc.string_is_ascii(text), min_count=0).as_py() for text in texts)
    yield header if is_ascii else codecs.BOM_UTF8 + header

    step = max(1, _BATCH_CELLS // whole.num_columns)
    for start in range(0, len(whole), step):
        yield _lines([_as_text(column, mark) for column in whole.slice(start, step).columns], separator)


def _text_or_numbers(values: pd.Series, formats: np.ndarray | None, mark: str) -> pa.Array | pa.ChunkedArray:
    """Numbers stay numbers for now, because as text they take several times the room."""
    if values.dtype.kind in "iuf" or (formats is None and pd.api.types.infer_dtype(values) == "floating"):
        return pa.array(values, from_pandas=True)
    if values.dtype != object:
        is_text = values.dtype == pd.ArrowDtype(pa.string())
        return pa.array(values if is_text else values.astype("str")).cast(pa.string())
    written = (
        as_shown(cell, code).replace(".", mark) if isinstance(cell, float) else cell_text(cell)
        for cell, code in zip(values, [None] * len(values) if formats is None else formats, strict=True)
    )
    return pc.if_else(values.isna().to_numpy(), None, pa.array(written, pa.string()))


def _as_text(column: pa.ChunkedArray, mark: str) -> pa.Array:
    cells = column.combine_chunks()
    if cells.type != pa.string():
        cells = pc.replace_substring(number_text(cells), ".", mark)
    return cells.fill_null("")


def _lines(columns: list[pa.Array], separator: str) -> bytes:
    """CSV with quotation marks only where they are needed; pyarrow's own writer puts them around all text."""
    rows = pc.binary_join_element_wise(*(_safe(cells, separator) for cells in columns), separator)
    return joined(rows, "\r\n") + b"\r\n"


def _safe(cells: pa.Array, separator: str) -> pa.Array:
    # One look at all the characters spares columns of plain numbers both patterns, a fifth of a long table's job.
    if not joined(cells).translate(None, b"0123456789.,-".replace(separator.encode(), b"")):
        return cells
    # An apostrophe keeps a spreadsheet from running text as a formula. Numbers and "-" need none.
    risky = matches(cells, r"^ *([=@\t\r]|[-+].*[^\d.,])").copy()
    if risky.any():
        risky[risky] = kinds_of([cell.strip() for cell in cells.filter(risky).to_pylist()]) == "a"
        cells = pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells)
    needed = matches(cells, f'["\r\n{separator}]')
    if not needed.any():
        return cells
    return pc.if_else(needed, pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', ""), cells)


def _loses(table: Table) -> list[str]:
    if table.reading.sheet is None:
        return []
    return [_("Of a workbook's number formats, CSV keeps only percent signs and leading zeros.")]


FORMAT = Format("text", "csv", "CSV", lambda _data: True, read, read_cost=15, write=write, write_cost=30, loses=_loses)
