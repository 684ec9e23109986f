"""From the bytes of a text file to a grid of cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import Any

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.csv

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.grid import Grid
from nnviz.tables.limits import MEGABYTE, Limits
from nnviz.tables.numbers import kinds_of

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
WHITESPACE = " "
SEPARATORS = ("\t", ";", ",", "|", WHITESPACE)  # a tie goes to the earlier one
_SAMPLE_BYTES, _SAMPLE_ROWS, _SAMPLE_CELLS = MEGABYTE // 4, 300, 2_000
_BLOCK_BYTES = 4 * MEGABYTE


def detect_encoding(data: bytes) -> str:
    # Past its start, a file of plain ASCII has nothing more to tell.
    length = 4096 if data.isascii() else len(data)
    found = chardet.detect(data, max_bytes=length, include_encodings=ENCODINGS)
    if found["encoding"] is None:
        if (found["mime_type"] or "").startswith("image/"):
            raise InputError(_("This file is a picture ({kind}), not a table.").format(kind=found["mime_type"]))
        raise InputError(
            _("This file isn't text, a workbook or Parquet. It looks like {kind}.").format(kind=found["mime_type"])
        )
    name = codecs.lookup(found["encoding"]).name
    return "utf-8" if name == "cp1252" and data.isascii() else name


def to_utf8(data: bytes, encoding: str) -> bytes:
    if encoding == "utf-8" and data.isascii():
        return data
    try:
        return data.decode(encoding).encode().removeprefix(codecs.BOM_UTF8)
    except (LookupError, UnicodeError) as error:
        raise InputError(
            _("The file can't be read in the encoding “{encoding}”. Choose another.").format(encoding=encoding)
        ) from error


def detect_separator(data: bytes) -> str:
    """The separator that cuts the most lines into the same number of clean cells."""
    if re.match(rb"\s*(<(!doctype|html|\?xml|table)|[\[{]\s*[\[{]|\{\s*\")", data[:200], re.IGNORECASE):
        raise InputError(_("This file holds HTML, XML or JSON, not a table. Save the table as CSV or xlsx."))
    samples = {separator: _sample(data, separator) for separator in SEPARATORS}
    best = max(samples, key=lambda separator: _score(samples[separator]))
    rows = samples[best]
    split = [best.join(row) for row in rows if len(row) > 1]
    # One column has no separator, though its cells may hold spaces or, below a name, decimal commas.
    if len(split) < len(rows) / 4 or (split and len(rows[0]) == 1 and (kinds_of(split) == "9").all()):
        return ";" if best == "," else ","
    return best


def read_grid(data: bytes, separator: str, limits: Limits) -> Grid:
    width = _usual_width(_sample(data, separator), least=1)
    limits.check_shape(1, width)
    # Half the lines, because a quoted cell may hold line ends. The exact count comes after parsing.
    limits.check_shape(_count_lines(data) // 2, width)
    if separator == WHITESPACE:
        data = _single_spaces(data)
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
    blocks = np.array_split(codes, 1 + len(codes) // _SAMPLE_BYTES)
    counts = [sum(np.count_nonzero(block == end) for block in blocks) for end in b"\n\r" if end in data]
    return int(max(counts, default=1))


def _options(data: bytes, separator: str, width: int, on_uneven: Callable[..., str] | None = None) -> dict[str, Any]:
    names = [str(index) for index in range(width)]
    return {
        # Uneven rows come with their numbers only when one thread reads them.
        "read_options": pyarrow.csv.ReadOptions(column_names=names, use_threads=not on_uneven, block_size=_BLOCK_BYTES),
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

    try:
        return pyarrow.csv.read_csv(pa.BufferReader(data), **_options(data, separator, width, keep)), uneven
    finally:
        limits.check_shape(len(uneven), width, workbook=True)  # these rows take as much memory as a workbook's


def _check_quotes(even: pa.Table, uneven: dict[int, str], data: bytes) -> None:
    """An unclosed quotation mark swallows the rest of the file into the last row."""
    number = len(even) + len(uneven)
    last = uneven[number - 1] if number - 1 in uneven else even.columns[-1][-1].as_py()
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


def _sample(data: bytes, separator: str) -> list[list[str]]:
    """The first rows, without empty lines and comments."""
    head = data[:_SAMPLE_BYTES]
    text = (_single_spaces(head) if separator == WHITESPACE else head).decode(errors="ignore")
    rows = (row for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) if any(row))
    try:
        found = list(islice(rows, _SAMPLE_ROWS))
    except csv.Error:  # a cell longer than any table's, so this is the wrong separator
        return []
    return [row for row in found if not re.match(r"[#%@]( |[a-zA-Z]|$)", row[0])] or found


def _usual_width(rows: list[list[str]], least: int) -> int:
    counts = Counter(len(row) for row in rows if len(row) >= least)
    return max(counts, key=lambda width: (counts[width], width), default=1)


def _score(rows: list[list[str]]) -> float:
    width = _usual_width(rows, least=2)
    cells = [cell.strip() for row in rows if len(row) == width > 1 for cell in row]
    if not cells:
        return 0
    tried = cells[-_SAMPLE_CELLS:]
    unsplit = np.array([re.search(r"[\t;,|]|\d +\d", cell) is not None for cell in tried]) & (kinds_of(tried) != "9")
    return len(cells) / width * (1 - unsplit.mean() * 0.8)


def _single_spaces(data: bytes) -> bytes:
    """One space between cells and none at the ends of lines. Quoted text is left alone."""
    pieces = []
    stream = io.BytesIO(data)
    while block := stream.read(_BLOCK_BYTES) + stream.readline():
        codes = np.frombuffer(b"\n" + block + b"\n", dtype=np.uint8).copy()
        blank = np.isin(codes, list(b" \t")) & ~np.logical_xor.accumulate(codes == ord('"'))
        codes[blank] = ord(" ")
        keep = ~(blank & np.roll(blank, 1))
        codes, blank = codes[keep], blank[keep]
        line_end = np.isin(codes, list(b"\r\n"))
        pieces.append(codes[~(blank & (np.roll(line_end, 1) | np.roll(line_end, -1)))][1:-1].tobytes())
    return b"".join(pieces)
