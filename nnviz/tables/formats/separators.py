"""Which character separates a text file's cells, judged from its first rows."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import numpy as np

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.limits import MEGABYTE
from nnviz.tables.numbers import kinds_of

WHITESPACE = " "
_SEPARATORS = ("\t", ";", ",", "|", WHITESPACE)  # a tie goes to the earlier one
_SAMPLE_BYTES, _LONGEST_SAMPLE = MEGABYTE // 4, 16 * MEGABYTE
_SAMPLE_ROWS, _FEWEST_ROWS, _SAMPLE_CELLS = 300, 5, 2_000

Rows = list[list[str]]

csv.field_size_limit(2**31 - 1)  # Python's own limit is 131,072 characters, and a cell may be longer.


def detect_separator(data: bytes) -> str:
    """The separator that cuts the most lines into the same number of clean cells."""
    samples = {separator: first_rows(data, separator) for separator in _SEPARATORS}
    if _is_prose(samples):
        raise InputError(_("This file holds running text, not a table with rows and columns."))
    best = max(samples, key=lambda separator: _score(samples[separator]))
    if best != WHITESPACE and _tabs_win(samples["\t"], samples[best], best):
        return "\t"
    rows = samples[best]
    split = [best.join(row) for row in rows if len(row) > 1]
    # One column has no separator, though its cells may hold spaces or, below a name, decimal commas.
    if len(split) < len(rows) / 4 or (split and len(rows[0]) == 1 and (kinds_of(split) == "9").all()):
        return ";" if best == "," else ","
    return best


def first_rows(data: bytes, separator: str, size: int = _SAMPLE_BYTES) -> Rows:
    """Without empty lines and comments."""
    head = data[:size]
    text = (single_spaces(head) if separator == WHITESPACE else head).decode(errors="ignore")
    rows = list(islice(filter(any, csv.reader(io.StringIO(text, newline=""), delimiter=separator)), _SAMPLE_ROWS))
    if len(rows) < _FEWEST_ROWS and size < min(len(data), _LONGEST_SAMPLE):  # one very long cell filled the sample
        return first_rows(data, separator, 8 * size)
    return [row for row in rows if not re.match(r"[#%]( |[a-zA-Z]|$)", row[0])] or rows


def usual_width(rows: Rows, least: int) -> int:
    counts = Counter(len(row) for row in rows if len(row) >= least)
    return max(counts, key=lambda width: (counts[width], width), default=1)


def single_spaces(data: bytes) -> bytes:
    """One space between cells and none at the ends of lines. Quoted text is left alone."""
    pieces = []
    stream = io.BytesIO(data)
    while block := stream.read(4 * MEGABYTE) + stream.readline():
        codes = np.frombuffer(b"\n" + block + b"\n", dtype=np.uint8).copy()
        blank = np.isin(codes, list(b" \t")) & ~np.logical_xor.accumulate(codes == ord('"'))
        codes[blank] = ord(" ")
        keep = ~(blank & np.roll(blank, 1))
        codes, blank = codes[keep], blank[keep]
        line_end = np.isin(codes, list(b"\r\n"))
        pieces.append(codes[~(blank & (np.roll(line_end, 1) | np.roll(line_end, -1)))][1:-1].tobytes())
    return b"".join(pieces)


def _even_rows(rows: Rows) -> Rows:
    width = usual_width(rows, least=2)
    return [row for row in rows if len(row) == width > 1]


def _score(rows: Rows) -> float:
    even = _even_rows(rows)
    if not even:
        return 0
    tried = [cell.strip() for row in even for cell in row][-_SAMPLE_CELLS:]
    unsplit = np.array([re.search(r"[\t;,|]|\d +\d", cell) is not None for cell in tried]) & (kinds_of(tried) != "9")
    return len(even) * (1 - unsplit.mean() * 0.8)


def _tabs_win(tabbed: Rows, others: Rows, other: str) -> bool:
    """Nobody types a tab into every row's cells. Tabs that only pad the other separator, or a line, don't count."""
    even = _even_rows(tabbed)
    edges = (other, '"')
    parting = sum(
        sum(map(bool, row)) > 1 and not any(cell.startswith(edges) or cell.endswith(other) for cell in row)
        for row in even
    )
    return len(even) >= len(_even_rows(others)) and parting > len(even) / 2


def _is_prose(samples: dict[str, Rows]) -> bool:
    """Most lines are runs of words, and no separator cuts nearly all of them alike."""
    if any(len(_even_rows(rows)) >= max(3, 0.9 * len(rows)) for rows in samples.values()):
        return False
    lines = ["\t".join(row)[:500] for row in samples["\t"]]
    worded = (line for line in lines if not re.search(r"[\t|]|[,;][^\s\d\"”’']|[,;]\d+[,;.]|\D[,;]\d", line))
    return sum(len(re.findall(r"[^\W\d]{2}[,;.]? ", line)) >= 5 for line in worded) > len(lines) / 2
