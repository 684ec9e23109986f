"""Where a map's units lie. Training, measures, clustering and drawing all take their geometry from here."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.checks import check_choice, check_count

KINDS = ("hex", "rect")
MAX_SIDE = 1_000
MAX_UNITS = 40_000
ROUNDING = 1 + 1e-12  # Widens a squared radius enough to hold what it holds on paper: in floats, (√3)² < 3.


@dataclass(frozen=True)
class Lattice:
    """A grid of units, numbered row by row. Neighbours are 1 apart; odd hex rows are shifted right by ½."""

    rows: int
    cols: int
    kind: str = "hex"
    toroidal: bool = False

    def __post_init__(self) -> None:
        check_count("rows", self.rows, 1, MAX_SIDE)
        check_count("cols", self.cols, 1, MAX_SIDE)
        check_choice("lattice", self.kind, KINDS)
        check_choice("toroidal", self.toroidal, (False, True))
        if self.units > MAX_UNITS:
            raise InputError(
                _("A map can have at most {limit} units, not {units}.").format(limit=MAX_UNITS, units=self.units)
            )
        # A single row closes into a ring, which has no seam between rows.
        if self.toroidal and self.kind == "hex" and self.rows > 1 and self.rows % 2:
            raise InputError(_("A hexagonal torus needs an even number of rows, not {rows}.").format(rows=self.rows))

    @property
    def units(self) -> int:
        return int(self.rows) * int(self.cols)

    @property
    def row_period(self) -> int:
        """After how many rows the pattern repeats. A row's *phase* is its number modulo this."""
        return 2 if self.kind == "hex" and self.rows > 1 else 1

    @cached_property
    def coordinates(self) -> np.ndarray:
        """x and y of each unit: units × 2."""
        row, col = np.divmod(np.arange(self.units), self.cols)
        return _read_only(np.column_stack([col + row % self.row_period / 2, row * self._squared_row_height**0.5]))

    @cached_property
    def squared_dy(self) -> np.ndarray:
        """The vertical part of a squared distance, indexed [from row, to row]."""
        row = np.arange(self.rows, dtype=np.float64)
        return _read_only(self._gap(row[:, None], row, self.rows) ** 2 * self._squared_row_height)

    @cached_property
    def squared_dx(self) -> np.ndarray:
        """The horizontal part of a squared distance, indexed [from phase, from column, to phase, to column]."""
        x = self.coordinates[: self.row_period * self.cols, 0].reshape(self.row_period, self.cols)
        return _read_only(self._gap(x[:, :, None, None], x, self.cols) ** 2)

    @cached_property
    def edges(self) -> np.ndarray:
        """Each pair of neighbours (4 or 6 to a unit) once, the lower index first: pairs × 2."""
        unit = np.arange(self.units)[:, None]
        row, col = np.divmod(unit, self.cols)
        down, right = np.mgrid[-1:2, -1:2].reshape(2, -1)
        around = (row + down) % self.rows * self.cols + (col + right) % self.cols
        is_edge = (unit < around) & (self._squared_distance(unit, around) == 1)
        pair_codes = np.unique((unit * self.units + around)[is_edge])
        return _read_only(np.column_stack(np.divmod(pair_codes, self.units)))

    def distances_from(self, unit: int) -> np.ndarray:
        """The distance on the lattice from one unit to every unit."""
        check_count("unit", unit, 0, self.units - 1)
        return np.sqrt(self._squared_distance(unit, np.arange(self.units)))

    def touching(self, a: ArrayLike, b: ArrayLike) -> np.ndarray:
        """Whether cells share a side or a corner (8 around a square, 6 around a hexagon), or are the same cell."""
        return self._squared_distance(a, b) <= 2

    @property
    def _squared_row_height(self) -> float:
        return 0.75 if self.kind == "hex" else 1.0

    def _gap(self, a: np.ndarray, b: np.ndarray, length: int) -> np.ndarray:
        gap = np.abs(a - b)
        return np.minimum(gap, length - gap) if self.toroidal else gap

    def _squared_distance(self, a: ArrayLike, b: ArrayLike) -> np.ndarray:
        """Always a multiple of ¼, so exact in floating point."""
        # As int32, which holds any unit's number, a million pairs take half the memory and time.
        (row_a, col_a), (row_b, col_b) = (np.divmod(np.asarray(unit, np.int32), int(self.cols)) for unit in (a, b))
        phase_a, phase_b = row_a % self.row_period, row_b % self.row_period
        return self.squared_dy[row_a, row_b] + self.squared_dx[phase_a, col_a, phase_b, col_b]


def _read_only(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array
