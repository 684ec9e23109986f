"""The tables on one sheet, below or beside one another."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.grid import Grid, filled, filled_rows
from nnviz.tables.notes import excerpt
from nnviz.tables.rows import GridRows, is_heading, is_year, rows_with

_LOOK_AHEAD, _MOST_OPENINGS, _ROWS_BESIDE = 7, 400, 300


@dataclass(frozen=True)
class Part:
    rows: range
    columns: range

    def of(self, grid: Grid) -> Grid:
        if (len(self.rows), len(self.columns)) == grid.text.shape:
            return grid
        box = np.s_[self.rows.start : self.rows.stop, self.columns.start : self.columns.stop]
        arrays = (None if array is None else array[box] for array in (grid.typed, grid.numbers, grid.percent))
        return Grid(grid.text.slice(self.rows.start, len(self.rows)).select(list(self.columns)), *arrays)

    def title(self, grid: Grid) -> str:
        return excerpt(next((cell for row in self.of(grid).rows(0, 30) for cell in row if cell), ""))


@dataclass(frozen=True)
class _Header:
    cells: list[list[str]]
    length: int  # in rows, down to the first data
    numbers: np.ndarray  # which columns hold numbers below it
    words: np.ndarray  # and which words


def whole(grid: Grid) -> Part:
    return Part(range(len(grid)), range(grid.text.num_columns))


def find_parts(grid: Grid) -> list[Part]:
    if grid.text.num_columns < 2:
        return [whole(grid)]
    sides = [Part(range(len(grid)), columns) for columns in _side_by_side(grid)]
    return [Part(rows, side.columns) for side in sides for rows in _one_below_another(side.of(grid))]


def choose_part(grid: Grid, parts: list[Part], number: int | None, header: range | None) -> int:
    """The one asked for, or that holds the header; else the first that isn't much smaller than the largest."""
    if number is not None:
        if number not in range(1, len(parts) + 1):
            raise InputError(
                _("There is no table {number}. The tables run from 1 to {last}.").format(number=number, last=len(parts))
            )
        return number - 1
    if len(parts) == 1:
        return 0
    open_to = [at for at, part in enumerate(parts) if header and header[-1] in part.rows] or range(len(parts))
    widths = {at: int(GridRows(parts[at].of(grid), range(50)).counts.max()) for at in open_to}
    # Two columns of names and values above a wider table describe it.
    sizes = {at: len(parts[at].rows) * width for at, width in widths.items() if width > 2 or max(widths.values()) <= 2}
    return next(at for at, size in sizes.items() if size >= max(sizes.values()) / 4)


def _side_by_side(grid: Grid) -> list[range]:
    """An empty column parts two tables if the right one names its own rows, or ends far sooner."""
    width, head = grid.text.num_columns, grid.text.slice(0, _ROWS_BESIDE)
    first = GridRows(grid, range(20))
    blank = [first.columns[at] for at in np.flatnonzero(~first.filled.any(axis=0))]
    gaps = [at for at in blank if 2 <= at < width - 2 and at + 1 not in blank and not filled(head.column(at)).any()]
    starts = [0]
    for gap, end in pairwise([*gaps, width]):
        left, right = (
            GridRows(Grid(head.select(list(side))), range(len(head)))
            for side in (range(starts[-1], gap), range(gap + 1, end))
        )
        if _stands_alone(right, left):
            starts.append(gap + 1)
    return [range(start, stop) for start, stop in pairwise([*starts, width])]


def _stands_alone(right: GridRows, left: GridRows) -> bool:
    own, other = (np.flatnonzero((side.kinds == "9").any(axis=1) & (side.counts > 1)) for side in (right, left))
    if min(len(own), len(other)) < 2:
        return False
    if len(own) <= len(other) / 2 and own[-1] - own[0] < 2 * len(own):
        return True
    names = [right.rows[row][0] for row in own if right.kinds[row, 0] == "a"]
    names_left = [[left.rows[row][at] for row in own] for at in range(len(left.columns))]
    has_names = len(set(names)) == len(own) and (left.kinds[other] == "a").all(axis=0).any()
    return bool(has_names) and names not in names_left


def _one_below_another(grid: Grid) -> list[range]:
    """A table opens after a gap or a title, or with the first table's corner. Under the same header it goes on."""
    if grid.text.num_columns < 2:
        return [range(len(grid))]
    thin = ~filled_rows(grid.text.remove_column(0))
    after_gap = np.flatnonzero(~thin & np.append(True, thin[:-1]))
    headers = _headers_at(grid, after_gap if len(after_gap) <= _MOST_OPENINGS else after_gap[:10])
    first = min((row for row, header in headers.items() if header.numbers.any()), default=None)
    if first is not None and (corner := grid.text.column(0)[first].as_py()):
        again = np.setdiff1d(rows_with(grid.text.column(0), corner), after_gap)
        headers |= _headers_at(grid, again[:_MOST_OPENINGS])
    starts, end, last = [0], -1, None
    for row, header in sorted(headers.items()):
        # Words alone, as in a legend, are a table only where the table before had numbers.
        if row < end or not (header.numbers.any() or (last and (header.words & last.numbers).any())):
            continue
        if last and header.cells != last.cells:
            starts.append(_with_titles(grid, thin, row))
        end, last = row + header.length, header
    return [range(start, stop) for start, stop in pairwise([*starts, len(grid)])]


def _headers_at(grid: Grid, rows: np.ndarray) -> dict[int, _Header]:
    """The headers that begin at any of these rows."""
    if not len(rows):
        return {}
    sample = GridRows(grid, np.add.outer(rows, np.arange(_LOOK_AHEAD)).clip(0, len(grid) - 1).ravel())
    headers = {}
    for start, row in zip(range(0, len(sample.rows), _LOOK_AHEAD), rows.tolist(), strict=True):
        ahead = range(start, start + _LOOK_AHEAD)
        data = next((at for at in ahead if sample.amounts(at).any() and sample.counts[at] > 1), start)
        above = [at for at in range(start, data) if sample.counts[at]]
        words = (sample.kinds[start : start + 3] == "a").all(axis=0)
        is_legend = row + 3 <= len(grid) and words.sum() == sample.counts[start : start + 3].max() > 1
        if above and _names_the_columns(sample, above, sample.amounts(data)):
            cells = [[cell for cell in sample.rows[at] if cell] for at in above]
            headers[row] = _Header(cells, data - start, sample.amounts(data), words)
        elif is_legend and not above and len(set(filter(None, sample.rows[start]))) == words.sum():
            headers[row] = _Header([], 1, np.zeros_like(words), words)
    return headers


def _names_the_columns(sample: GridRows, rows: list[int], columns: np.ndarray) -> bool:
    """Words or years stand over the numbers, as "lost, lost" in a row of data don't: they tell the columns apart."""
    names = [
        tuple(sample.rows[row][at] for row in rows if sample.kinds[row, at] in ("a", "9"))
        for at in np.flatnonzero(columns)
    ]
    named = [name for name in names if name]
    if len(named) < 0.7 * len(names) or len(set(named)) < min(len(named), 2):
        return False
    if all(is_year(cell) for name in named for cell in name):
        corner, years = sample.rows[rows[0]][0], [int((name[0] or "")[:4]) for name in named]
        return not corner or is_heading(corner) or (len(years) > 1 and len(set(np.abs(np.diff(years))) - {1, 5}) == 0)
    return True


def _with_titles(grid: Grid, thin: np.ndarray, header: int) -> int:
    """The row of the first title above a header. Lines that touch the table before are its footnotes."""
    start = header
    while start > 0 and thin[start - 1]:
        start -= 1
    has_text = filled(grid.text.column(0).slice(start, header - start))
    opens = np.flatnonzero(has_text[1:] & ~has_text[:-1])
    return start + int(opens[-1]) + 1 if len(opens) else header
