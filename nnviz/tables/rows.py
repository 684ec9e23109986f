"""What a row of a grid looks like: names, units, a remark or data. The layout's rules are built from these tests."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.grid import Grid, Row
from nnviz.tables.numbers import BELOW_DETECTION, NOT_DETECTED, bare, is_number, kinds_of, matches
from nnviz.tables.vocabulary import HEADING, UNIT, words_of

_FIRST_COLUMNS, _LAST_COLUMNS = 100, 20  # enough to judge a row of any width
_REMARK = re.compile(
    r"(?i)[#%]( |$)|\*+\)?\s*\w|\d\)\s|(data )?(sources?|notes?|sumber( data)?|catatan|keterangan|ket\.?)\s*([:/]|$)"
)


def is_year(cell: str | None) -> bool:
    return re.fullmatch(r"(1[89]|20)\d\d([.,]0+)?\**|2100", cell or "") is not None


def is_heading(cell: str | None) -> bool:
    return HEADING.search(words_of(cell or "")) is not None


def rows_with(column: pa.ChunkedArray, cell: str) -> np.ndarray:
    return pc.indices_nonzero(pc.equal(column, cell)).to_numpy().astype(int)


class GridRows:
    """Some rows of a grid. A cell's kind is "", "-" (a gap), "9" (a number), "<" (as <0.5 or 3 e) or "a" (words)."""

    def __init__(self, grid: Grid, rows: range | Sequence[int] | np.ndarray) -> None:
        width = grid.text.num_columns
        self.columns = sorted({*range(min(width, _FIRST_COLUMNS)), *range(max(0, width - _LAST_COLUMNS), width)})
        text = grid.text.select(self.columns)
        text = text.slice(rows.start, len(rows)) if isinstance(rows, range) else text.take(np.asarray(rows, dtype=int))
        self.rows: list[Row] = Grid(text).rows(0, len(text))
        self.kinds = _kinds([cell or "" for row in self.rows for cell in row]).reshape(-1, len(self.columns))
        self.filled = self.kinds != ""
        self.counts = self.filled.sum(axis=1)
        self.lengths = np.array([sum(cell is not None for cell in row) for row in self.rows])

    def first_cell(self, index: int) -> str:
        return next(filter(None, self.rows[index]), "")

    def is_remark(self, index: int) -> bool:
        return _REMARK.match(self.first_cell(index)) is not None

    def amounts(self, index: int) -> np.ndarray:
        """Which of its cells are numbers other than years."""
        return (self.kinds[index] == "9") & ~np.array([is_year(cell) for cell in self.rows[index]])


def _kinds(cells: list[str]) -> np.ndarray:
    kinds = kinds_of(cells)
    if (unread := kinds == "a").any():
        words = pa.array(cells, pa.string()).filter(unread)
        is_gap = matches(words, f"{NOT_DETECTED}|{BELOW_DETECTION}|^: ?[a-z]$")
        kinds[unread] = np.select([is_gap, is_number(bare(words))], ["-", "<"], "a")
    return kinds


class Top(GridRows):
    """The first rows. The lower half of them shows what the table's columns are like."""

    def __init__(self, grid: Grid, count: int) -> None:
        super().__init__(grid, range(count))
        wide = np.flatnonzero(self.counts > 1)
        if len(wide) <= (self.counts > 0).sum() / 4:
            wide = np.flatnonzero(self.counts)
        if not len(wide):
            raise InputError(_("The file is empty."))
        self.typical = wide[len(wide) // 2 :]
        kinds = self.kinds[self.typical]
        self.numeric = np.isin(kinds, ("9", "<")).sum(axis=0) > (kinds == "a").sum(axis=0)
        self.used = self.filled[self.typical].mean(axis=0) > 0.1
        self.stub = int(self.used.argmax())  # the first column, which usually names the rows
        self.length = int(np.median(self.lengths[self.typical]))

    def over_numbers(self, index: int, *kinds: str) -> list[str]:
        """Its cells of these kinds in the columns of numbers."""
        return [self.rows[index][at] or "" for at in np.flatnonzero(self.numeric & np.isin(self.kinds[index], kinds))]

    def is_wide(self, index: int) -> bool:
        return bool(self.counts[index] >= min(2, self.used.sum()))

    def is_complete(self, index: int) -> bool:
        """It gives every column a name of its own; the first may do without."""
        names = [self.rows[index][column] for column in np.flatnonzero(self.used)]
        return all(names[1:]) and len(set(names)) == len(names) and self.is_wide(index)

    def is_whole_header(self, index: int) -> bool:
        fits = self.lengths[index] <= self.length + 1 and self.counts[index] <= self.length + (self.length > 1)
        return bool(fits) and self.is_complete(index) and not self.is_remark(index)

    def has_values(self, index: int) -> bool:
        return bool(self.over_numbers(index, "9", "<", "-"))

    def has_words(self, index: int) -> bool:
        """It has more words than values over the columns of numbers. Bands such as <15 are names where no cell is."""
        words = self.over_numbers(index, "a")
        if not (self.kinds[self.typical[self.typical != index]] == "<").any() and not self.over_numbers(index, "9"):
            words += self.over_numbers(index, "<")
        values = self.over_numbers(index, "9", "-")
        # pending, pending, 3.2
        if len(set(words)) < len(words) and any(re.search(r"[.,]\d*[1-9]", cell) for cell in values):
            return False
        return len(words) > len(values)

    def has_units(self, index: int) -> bool:
        if set(filter(None, self.rows[index])) == {"-"}:  # none has a unit, and no row is named
            return not self.numeric[self.stub] and not self.filled[index, self.stub]
        words = self.over_numbers(index, "a")
        units = sum(UNIT.fullmatch(cell) is not None for cell in words)
        return units >= max(1, len(words) / 2) and not self.over_numbers(index, "9", "<")

    def has_own_name(self, index: int) -> bool:
        """It starts with a name that the row above doesn't have, as a row of data does."""
        cell, above = (self.rows[row][self.stub] for row in (index, index - 1))
        return bool(cell and above and cell != above and not self.numeric[self.stub]) and self.is_complete(index - 1)

    def has_years(self, index: int) -> bool:
        """Its only numbers are years, unlike those in the columns below."""
        columns = np.flatnonzero(self.numeric & (self.kinds[index] == "9"))
        if not len(columns) or not all(is_year(self.rows[index][column]) for column in columns):
            return False
        below = [self.rows[row][column] for row in self.typical if row != index for column in columns]
        return sum(map(is_year, below)) < 0.6 * max(1, len(below))

    def has_steps(self, index: int) -> bool:
        """Its numbers are wavelengths, doses or times: they follow a heading, or run in an order that no row has."""
        columns = np.flatnonzero(self.numeric & (self.kinds[index] == "9"))
        others = [row for row in self.typical[:30] if row != index]
        if len(columns) < 2 or not others or not self.is_complete(index):
            return False
        corner = self.rows[index][self.stub]
        is_named = is_heading(corner) or (self.numeric[self.stub] and self.kinds[index, self.stub] == "a")
        if is_named and all(self.rows[row][self.stub] != corner for row in others):
            return True
        own, *rest = (self._values(row, columns) for row in (index, *others))
        steps, below = np.diff(own), np.array(rest)
        if len(columns) < 3 or not ((steps > 0).all() or (steps < 0).all()):
            return False
        if not corner and self.filled[others, self.stub].all():
            return True
        in_order = np.mean((np.diff(below) * steps > 0).all(axis=1))
        is_even = np.isclose(steps, np.median(steps), rtol=0.02).mean() >= 0.8
        is_whole_over_fractions = (own % 1 == 0).all() and np.mean(below % 1 > 0) > 0.8
        is_far = len(others) >= 3 and np.mean(np.abs(own).min() > 5 * np.abs(below)) > 0.95
        # By chance, three small numbers are often even steps, and ten are hardly ever in order.
        is_no_chance = len(others) >= 2 and in_order < 0.5 and (len(columns) > 4 or np.abs(own).min() >= 100)
        is_long_run = len(columns) >= 10 and in_order == 0
        return bool(is_long_run or (is_even and (is_whole_over_fractions or is_far or is_no_chance)))

    def _values(self, index: int, columns: np.ndarray) -> np.ndarray:
        cells = [(self.rows[index][column] or "").replace(",", ".") for column in columns]
        return np.array([float(cell) if re.fullmatch(r"-?\d{1,15}(\.\d+)?", cell) else np.nan for cell in cells])

    def counts_columns(self, index: int) -> bool:
        """It is 0 1 2, as pandas names columns, or (1) (2) (3), as statistical tables number them."""
        cells = [cell for cell in self.rows[index][:_FIRST_COLUMNS] if cell]
        if index == 0 and cells == [str(number) for number in range(len(cells))]:
            return len(cells) > 2 or any(not (cell or "0").isdigit() for cell in self.rows[-1])
        # A spreadsheet turns (1) into -1. Without brackets, only a number above a column of words gives it away.
        marks = ["({})", *(["-{}", "{}"] if (self.used & ~self.numeric).any() else [])]
        numbers = range(1, max(2, self.used[:_FIRST_COLUMNS].sum(), len(cells)) + 1)
        return any(cells == [mark.format(number) for number in numbers] for mark in marks)
