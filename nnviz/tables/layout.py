"""Where the table is in a grid: titles above it, its header, its data rows, and footnotes below."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.grid import Grid, Row, filled_rows
from nnviz.tables.numbers import is_year, kinds_of

_SAMPLE_ROWS, _SAMPLE_CELLS = 300, 40_000
_REMARK = re.compile(
    r"(?i)[#%]( |$)|@(relation|attribute|data)\b|\*+\)?\s*\w|\d\)\s"
    r"|(data )?(sources?|notes?|sumber( data)?|catatan|keterangan|ket\.?)\s*([:/]|$)"
)


@dataclass(frozen=True)
class Layout:
    header: range  # positions in the grid
    body: range
    names: list[str]  # one for each column of the grid, "" where the header gives none
    footnote: str  # the first text below the table


class _Sample:
    """Some rows of a grid, and what kind of thing each cell holds."""

    def __init__(self, grid: Grid, start: int, count: int) -> None:
        self.rows = grid.rows(start, count)
        self.kinds = kinds_of([cell or "" for row in self.rows for cell in row]).reshape(len(self.rows), -1)
        self.filled = self.kinds != ""
        self.counts = self.filled.sum(axis=1)
        self.lengths = np.array([sum(cell is not None for cell in row) for row in self.rows])

    def is_remark(self, index: int) -> bool:
        return _REMARK.match(next(filter(None, self.rows[index]), "")) is not None


class _Top(_Sample):
    """The first rows. The lower half of them shows what the table's columns are like."""

    def __init__(self, grid: Grid, count: int) -> None:
        super().__init__(grid, 0, count)
        wide = np.flatnonzero(self.counts > 1)
        if len(wide) <= (self.counts > 0).sum() / 4:
            wide = np.flatnonzero(self.counts)
        if not len(wide):
            raise InputError(_("The file is empty."))
        self.typical = wide[len(wide) // 2 :]
        kinds = self.kinds[self.typical]
        self.numeric = (kinds == "9").sum(axis=0) > (kinds == "a").sum(axis=0)
        self.used = self.filled[self.typical].mean(axis=0) > 0.1
        self.length = int(np.median(self.lengths[self.typical]))

    def is_wide(self, index: int) -> bool:
        return bool(self.counts[index] >= min(2, self.used.sum()))

    def is_complete(self, index: int) -> bool:
        """It gives every column a name of its own; the first may do without."""
        names = [self.rows[index][column] for column in np.flatnonzero(self.used)]
        return all(names[1:]) and len(set(names)) == len(names) and self.is_wide(index)

    def has_words(self, index: int) -> bool:
        """It has more words than values over the columns of numbers."""
        kinds = self.kinds[index, self.numeric]
        return bool((kinds == "a").sum() > np.isin(kinds, ("9", "-")).sum())

    def is_whole_header(self, index: int) -> bool:
        fits = self.lengths[index] <= self.length + 1 and self.counts[index] <= self.length + (self.length > 1)
        return bool(fits) and self.is_complete(index) and not self.is_remark(index)

    def has_own_name(self, index: int) -> bool:
        """It follows a header directly and starts with a name of its own, as a row of data does."""
        cell, above = (self.rows[row][self.used.argmax()] for row in (index, index - 1))
        return bool(cell and above and cell != above and not self.numeric[self.used.argmax()]) and self.is_complete(
            index - 1
        )

    def has_scale(self, index: int) -> bool:
        """Its only numbers are years or even steps (400, 450, 500), unlike those in the columns below."""
        columns = np.flatnonzero(self.numeric & (self.kinds[index] == "9"))
        cells = [self.rows[index][column] or "" for column in columns]
        below = [self.rows[row][column] or "" for row in self.typical if row != index for column in columns]
        if cells and all(map(is_year, cells)):
            return sum(map(is_year, below)) < 0.6 * max(1, len(below))
        if len(cells) < 3 or not all(cell.isdecimal() for cell in cells):
            return False
        steps = {int(right) - int(left) for left, right in pairwise(cells)}
        return len(steps) == 1 and min(steps) > 0 and sum(map(str.isdecimal, below)) < 0.2 * len(below)

    def counts_columns(self, index: int) -> bool:
        """It is 0 1 2, as pandas names columns, or (1) (2) (3), as statistical tables number them."""
        cells = [cell for cell in self.rows[index] if cell]
        if index == 0 and cells == [str(number) for number in range(len(cells))]:
            return len(cells) > 2 or any(not (cell or "0").isdigit() for cell in self.rows[-1])
        # A spreadsheet turns (1) into -1. Without brackets, only a number above a column of words gives it away.
        marks = ["({})", *(["-{}", "{}"] if (self.used & ~self.numeric).any() else [])]
        numbers = range(1, max(2, self.used.sum(), len(cells)) + 1)
        return any(cells == [mark.format(number) for number in numbers] for mark in marks)


def find_layout(grid: Grid, header: range | None) -> Layout:
    count = max(40, min(_SAMPLE_ROWS, _SAMPLE_CELLS // grid.text.num_columns))
    top = _Top(grid, count + (header.stop if header else 0))
    if header is None:
        start = _first_data_row(top) if top.numeric.any() else _first_text_row(top)
        header = _header_above(top, start)
        start = header.stop if header and not _numbering_below(top, header, start) else start
    elif header.stop > len(grid):
        raise InputError(
            _("The header can't be in row {row}: the file has {rows} rows.").format(row=header.stop, rows=len(grid))
        )
    else:
        start = header.stop
    end = _end_of_data(grid, top, start, count)
    footnote = next((cell for row in grid.rows(end, count) for cell in row if cell), "")
    return Layout(header, range(start, end), _names(top, header), footnote)


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Empty names become "column 3", and repeated ones "price (2)"."""
    wanted = [name or f"column {number}" for number, name in enumerate(names, 1)]
    seen, reserved, unique = set(taken), set(wanted), []
    for name in wanted:
        candidate, number = name, 1
        while candidate in seen or (number > 1 and candidate in reserved):
            number += 1
            candidate = f"{name} ({number})"
        seen.add(candidate)
        unique.append(candidate)
    return unique


def _first_data_row(top: _Top) -> int:
    named = False  # a whole header has gone by
    for index in range(len(top.rows)):
        if top.counts_columns(index):
            continue
        if top.has_words(index) or (top.has_scale(index) and not named):
            if named and top.has_own_name(index):
                return index
            named = named or top.is_whole_header(index)
        elif np.isin(top.kinds[index, top.numeric], ("9", "-")).any() and (named or not _is_title(top, index)):
            return index
    return len(top.rows)


def _is_title(top: _Top, index: int) -> bool:
    """A row with a number in it, such as "Year, 2023", is a title if a fuller row of names follows."""
    fuller = (row for row in range(index + 1, min(index + 15, len(top.rows))) if top.counts[row] > top.counts[index])
    return top.is_remark(index) or any(top.has_words(row) or top.has_scale(row) for row in fuller)


def _first_text_row(top: _Top) -> int:
    """With no numbers to go by, the first full row is the header, unless its cells come again below it."""
    width = top.used.sum()
    stands_apart = np.append(top.counts[1:] == 0, False) & (top.counts < width)
    full = (top.counts > width / 2) & (top.lengths >= width) & ~stands_apart
    first = next((row for row in np.flatnonzero(full).tolist() if not top.is_remark(row) or top.is_complete(row)), 0)
    below = [row for row in top.rows[first + 1 :] if width == 1 or row != top.rows[first]]
    again = [any(row[column] == cell for row in below) for column, cell in enumerate(top.rows[first]) if cell]
    return first if sum(again) > len(again) / 2 else first + 1


def _header_above(top: _Top, start: int) -> range:
    def can_name(index: int) -> bool:
        if not top.numeric.any():
            return top.is_wide(index) and index == start - 1 and (top.is_complete(index) or not top.is_remark(index))
        if top.is_remark(index) and not top.is_complete(index):
            return False
        if top.counts_columns(index):
            return index == 0
        fits = top.length - 1 <= top.lengths[index] or top.counts[index] > max(2, top.used.sum() / 2)
        return fits and (top.has_words(index) or top.has_scale(index))

    last = next((index for index in reversed(range(start)) if can_name(index)), None)
    if last is None:
        return range(0)
    first, stub = last, top.used.argmax()
    while first > 0 and top.lengths[first - 1] == top.lengths[last] and top.filled[first - 1, stub + 1 :].any():
        # Above names that are already whole, only another full row belongs to the header.
        whole = top.is_complete(first) and top.filled[first, stub] and not top.has_scale(first)
        if top.is_remark(first - 1) or (whole and not (top.is_complete(first - 1) and top.used.sum() > 2)):
            break
        first -= 1
    # A corner cell merged down the whole header is stored in its top row.
    if 0 < first < last and top.filled[first - 1, stub] and not top.filled[first : last + 1, stub].any():
        first -= 1
    return range(first, last + 1)


def _numbering_below(top: _Top, header: range, start: int) -> bool:
    return any(top.counts_columns(index) for index in range(header.stop, start))


def _names(top: _Top, header: range) -> list[str]:
    rows: list[Row] = [top.rows[index] for index in header]
    width = top.kinds.shape[1]
    if len(rows) == 1:
        row = rows[0]
        if row[0] == "#" and top.lengths[header[0]] == top.length + 1:  # a header written as a comment
            rows = [[*row[1:], None]]
        elif top.lengths[header[0]] == top.length - 1 and top.used[top.length - 1]:  # R doesn't name its row names
            rows = [[None, *row[:-1]]]
        elif row[0]:
            rows = [[row[0].removeprefix("# "), *row[1:]] if not row[0].startswith("# of") else row]
    parts: list[list[str]] = [[] for _column in range(width)]
    starts = np.zeros(width, dtype=bool)
    for depth, row in enumerate(rows):
        # A lone title over all the numbers says nothing about any one of them.
        if depth < len(rows) - 1 and sum(map(bool, row)) == 1 and row[top.numeric.argmax()] and any(rows[-1][2:]):
            continue
        spanning = ""
        for column, cell in enumerate(row):
            has_name_below = any(lower[column] for lower in rows[depth + 1 :])
            spanning = cell or (spanning if has_name_below and not starts[column] else "")
            starts[column] |= bool(cell) and has_name_below
            if spanning and spanning not in parts[column]:
                parts[column].append(spanning)
            spanning = spanning if has_name_below else ""
    return [" ".join(" | ".join(part).split()) for part in parts]


def _end_of_data(grid: Grid, top: _Top, start: int, count: int) -> int:
    end = len(grid)
    if not any(any(row) for row in grid.rows(max(0, end - 10), 10)):  # a spreadsheet may add a million empty rows
        end = int(np.flatnonzero(filled_rows(grid.text))[-1]) + 1
    if end <= start:
        return start
    offset = max(start, end - count)
    tail = _Sample(grid, offset, end - offset)
    short = tail.lengths < top.length
    has_value = (tail.kinds[:, top.numeric] == "9").any(axis=1)
    full = (tail.counts > top.used.sum() / 2) & ~(short & ~has_value & top.numeric.any())
    solid = [
        index
        for index in np.flatnonzero(full | (has_value & ~short)).tolist()
        if not tail.is_remark(index) or tail.counts[index] > 2 or (has_value[index] and not short[index])
    ]
    if not solid:  # so many thin rows are no footnotes
        return end
    # Rows with a name and no values are still data, until a gap or a sentence.
    last = solid[-1] + 1
    longest = max(30, *(len(cell or "") for index in solid for cell in tail.rows[index]))
    while last < len(tail.rows) and tail.counts[last] and not short[last] and not tail.is_remark(last):
        if max(len(cell or "") for cell in tail.rows[last]) > longest:
            break
        last += 1
    return offset + last
