"""Where the table is in a grid: titles above it, its header, its data rows, and footnotes below."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from nnviz.errors import InputError
from nnviz.i18n import Message, _
from nnviz.tables.grid import Grid, filled_rows
from nnviz.tables.header import column_names, header_above
from nnviz.tables.notes import excerpt
from nnviz.tables.rows import GridRows, Top, rows_with

_SAMPLE_ROWS, _SAMPLE_CELLS, _MOST_TITLES = 300, 10_000, 15


@dataclass(frozen=True)
class Layout:
    header: range  # positions in the grid
    body: range
    repeats: list[int]  # rows within the body that repeat the header, with their titles
    names: list[str]  # one for each column of the grid, "" where the header gives none
    footnote: str  # the first text below the table

    def notes(self, first_row: int) -> Iterator[Message]:
        """`first_row` is the grid's first row in the file, counted from 1."""
        if not self.header:
            yield Message("The table has no header, so its columns are numbered.")
        elif len(self.header) > 1:
            first, last = self.header[0] + first_row, self.header[-1] + first_row
            yield Message("Rows {first} to {last} are read as the header.", first=first, last=last)
        if self.repeats:
            yield Message(
                "The header comes again from row {row} of the file on. The rows below it continue the table.",
                row=self.repeats[0] + first_row,
            )
        if self.footnote:
            yield Message("The lines below the table, from “{text}” on, are left out.", text=excerpt(self.footnote))


class Kind(Enum):
    NAMES = auto()
    DATA = auto()
    OTHER = auto()


def _is_title(top: Top, row: int) -> bool:
    """A row with a number in it, such as "Year, 2023", is a title if a fuller row of names follows."""
    below = range(row + 1, min(row + _MOST_TITLES, len(top.rows)))
    fuller = (other for other in below if top.counts[other] > top.counts[row])
    return top.is_remark(row) or any(top.has_words(at) or top.has_years(at) or top.has_steps(at) for at in fuller)


def _dates_the_names(top: Top, row: int) -> bool:
    """Years under the names, beside a corner that is empty or merged with the one above."""
    return top.has_years(row) and top.rows[row][top.stub] in ("", top.rows[row - 1][top.stub])


def _repeats_a_word(top: Top, row: int) -> bool:
    """Such as "lost, lost, lost". A further row of names has a corner, or else tells the columns apart."""
    words = top.over_numbers(row, "a")
    return bool(top.numeric[top.stub]) and len(words) > 1 and len(set(words)) == 1 and not top.is_remark(row)


# The first rule that holds says what a row is. The first row of data ends the search.
Rule = tuple[Callable[[Top, int], bool], Kind]
_UNTIL_A_WHOLE_HEADER: tuple[Rule, ...] = (
    (Top.counts_columns, Kind.OTHER),
    (Top.has_words, Kind.NAMES),
    (Top.has_years, Kind.NAMES),
    (Top.has_steps, Kind.NAMES),
    (_is_title, Kind.OTHER),
    (Top.has_values, Kind.DATA),
)
# Once every column has a name, a row must prove that it belongs to the header. In doubt it is data.
_BELOW_A_WHOLE_HEADER: tuple[Rule, ...] = (
    (Top.counts_columns, Kind.OTHER),
    (Top.has_units, Kind.NAMES),
    (_dates_the_names, Kind.NAMES),
    (lambda top, row: bool(top.over_numbers(row, "9", "<")), Kind.DATA),
    (Top.has_own_name, Kind.DATA),
    (_repeats_a_word, Kind.DATA),
    (Top.has_words, Kind.NAMES),
    (Top.has_values, Kind.DATA),
)


def find_layout(grid: Grid, header: range | None) -> Layout:
    count = max(60, min(_SAMPLE_ROWS, _SAMPLE_CELLS // grid.text.num_columns))
    top = Top(grid, count + (header.stop if header else 0))
    if header is None:
        header, start = _header_over_numbers(top) if top.numeric.any() else _header_over_words(top)
    elif header.stop > len(grid):
        raise InputError(
            _("The header can't be in row {row}: the file has {rows} rows.").format(row=header.stop, rows=len(grid))
        )
    else:
        start = header.stop
    body = range(start, _end_of_data(grid, top, start, count))
    footnote = (
        next((cell for row in grid.rows(body.stop, count) for cell in row if cell), "") if body.stop < len(grid) else ""
    )
    return Layout(header, body, _repeats(grid, top, header, body), column_names(grid, top, header), footnote)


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


def _header_over_numbers(top: Top) -> tuple[range, int]:
    """The header, and the row after it and after any row that numbers the columns."""
    rules, names, start = _UNTIL_A_WHOLE_HEADER, [], len(top.rows)
    for row in range(len(top.rows)):
        kind = next((kind for holds, kind in rules if holds(top, row)), Kind.OTHER)
        if kind is Kind.DATA:
            start = row
            break
        if kind is Kind.NAMES or (row == 0 and top.counts_columns(row)):
            names.append(row)
        if kind is Kind.NAMES and top.is_whole_header(row):
            rules = _BELOW_A_WHOLE_HEADER
    header = header_above(top, names)
    if not header:
        return header, start
    return header, max((row + 1 for row in range(header.stop, start) if top.counts_columns(row)), default=header.stop)


def _header_over_words(top: Top) -> tuple[range, int]:
    """With no numbers to go by, the first full row is the header, unless its cells come again below it."""
    width = top.used.sum()
    stands_apart = np.append(top.counts[1:] == 0, False) & (top.counts < width)
    full = (top.counts > width / 2) & (top.lengths >= width) & ~stands_apart
    first = next((row for row in np.flatnonzero(full).tolist() if not top.is_remark(row) or top.is_complete(row)), 0)
    below = [row for row in top.rows[first + 1 :] if width == 1 or row != top.rows[first]]
    again = [any(row[column] == cell for row in below) for column, cell in enumerate(top.rows[first]) if cell]
    if sum(again) > len(again) / 2 or not top.is_wide(first):
        return range(0), first
    return range(first, first + 1), first + 1


def _repeats(grid: Grid, top: Top, header: range, body: range) -> list[int]:
    """Where the header comes again, as on each page of a printout, with the titles set off above it."""
    if not header or not top.is_wide(header[0]) or top.used.sum() < 2:
        return []
    cells = [top.rows[row] for row in header]
    column = grid.text.column(top.columns[top.filled[header[0]].argmax()])
    found = rows_with(column, column[header[0]].as_py())
    found = found[(found >= body.start) & (found <= body.stop - len(header))]
    if not len(found) or len(found) > len(body) / 2:
        return []
    repeats: list[int] = []
    around = GridRows(grid, np.add.outer(found, np.arange(-3, len(header) + 1)).clip(0, len(grid) - 1).ravel())
    for at, row in zip(range(3, len(around.rows), len(header) + 4), found.tolist(), strict=True):
        if around.rows[at : at + len(header)] == cells:
            thin = next((up for up in range(3) if around.counts[at - up - 1] > 1), 3)
            titles = max((up + 1 for up in range(thin) if not around.counts[at - up - 1]), default=0)
            numbering = body.start > header.stop and around.rows[at + len(header)] == top.rows[body.start - 1]
            repeats += range(row - titles, row + len(header) + numbering)
    return repeats


def _end_of_data(grid: Grid, top: Top, start: int, count: int) -> int:
    end = len(grid)
    if not GridRows(grid, range(max(0, end - 10), end)).counts.any():  # a spreadsheet may add a million empty rows
        end = int(np.flatnonzero(filled_rows(grid.text))[-1]) + 1
    if end <= start:
        return start
    offset = max(start, end - count)
    tail = GridRows(grid, range(offset, end))
    short = tail.lengths < top.length
    has_value = np.isin(tail.kinds[:, top.numeric], ("9", "<")).sum(axis=1) > 0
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
        if tail.counts[last] <= 2 and max(len(cell or "") for cell in tail.rows[last]) > longest:
            break
        last += 1
    return offset + last
