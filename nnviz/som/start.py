"""A map before training: its size and its first weights."""

from functools import cached_property

import numpy as np

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.checks import as_weights
from nnviz.som.lattice import MAX_SIDE, Lattice
from nnviz.som.pca import principal_axes
from nnviz.som.settings import Settings

MAX_DEFAULT_UNITS = 1_600
MAX_SIDE_RATIO = 4
SUMMARY_VALUES = 2**19  # A larger table's mean and axes are taken from random rows that hold this many values.


class Summary:
    """The mean and the two principal axes of a table. A missing value counts as its column's mean."""

    def __init__(self, data: np.ndarray, rng: np.random.Generator) -> None:
        self._data, self._rng = data, rng
        for column in np.flatnonzero(np.isnan(data[:100]).all(axis=0)):
            if np.isnan(data[:, column]).all():
                raise InputError(_("Column {number} has no values.").format(number=column + 1))

    @cached_property
    def _mean_and_centred(self) -> tuple[np.ndarray, np.ndarray]:
        data = self._data
        size = max(1_000, SUMMARY_VALUES // data.shape[1])
        sample = data if len(data) <= size else data[self._rng.choice(len(data), size, replace=False)]
        # Averaging the offsets from one of its values keeps a constant column exact.
        origin = np.fmax.reduce(sample[:1_000], axis=0)
        for column in np.flatnonzero(np.isnan(origin)):
            origin[column] = np.nanmedian(data[:, column])
        offsets = np.subtract(sample, origin, order="C")
        missing = np.isnan(offsets)
        offsets[missing] = 0
        shift = offsets.sum(axis=0) / np.maximum(len(sample) - missing.sum(axis=0), 1)
        offsets -= shift
        offsets[missing] = 0
        return origin + shift, offsets

    @property
    def mean(self) -> np.ndarray:
        return self._mean_and_centred[0]

    @property
    def _centred(self) -> np.ndarray:
        return self._mean_and_centred[1]

    @cached_property
    def axes(self) -> np.ndarray:
        """√λ₁·v₁ and √λ₂·v₂, each with its largest entry positive: 2 × features."""
        variances, directions = principal_axes(self._centred, 2, self._rng)
        return np.sqrt(variances)[:, None] * directions

    @property
    def finest_detail(self) -> float:
        """The median step between a column's distinct values in some 200 rows, for the column where it is least."""
        spaced_rows = self._centred[:: max(1, len(self._centred) // 200)]
        steps = np.diff(np.sort(spaced_rows, axis=0), axis=0).T
        return min((float(np.median(column[column > 0])) for column in steps if column.any()), default=np.inf)


def usual_units(row_count: int) -> float:
    return min(5 * row_count**0.5, MAX_DEFAULT_UNITS)


def choose_lattice(row_count: int, summary: Summary, settings: Settings) -> Lattice:
    """Fill in the sides that the settings leave open: about 5√N units, with sides in the ratio √(λ₁/λ₂)."""
    rows, cols = settings.rows, settings.cols
    units = usual_units(row_count)
    if rows is None:
        if cols is None:
            first, second = np.linalg.norm(summary.axes, axis=1)
            ratio = first / max(second, first / MAX_SIDE_RATIO) if first else 1
            height = max(2, (units / ratio) ** 0.5)
        else:
            height = min(units / cols, MAX_SIDE)
        multiple = 2 if settings.toroidal and settings.lattice == "hex" else 1
        rows = multiple * max(1, round(height / multiple))
    if cols is None:
        cols = min(max(2, round(units / rows)), MAX_SIDE)
    return Lattice(int(rows), int(cols), settings.lattice, bool(settings.toroidal))


def first_weights(
    data: np.ndarray, summary: Summary, lattice: Lattice, settings: Settings, rng: np.random.Generator
) -> np.ndarray:
    """The weights that training starts from: units × features."""
    if not isinstance(settings.init, str):
        return as_weights(settings.init, units=lattice.units, features=data.shape[1]).copy()
    if settings.init == "random":
        low, high = np.fmin.reduce(data, axis=0), np.fmax.reduce(data, axis=0)
        return rng.uniform(low, high, (lattice.units, data.shape[1]))
    if settings.init == "sample":
        chosen = data[rng.choice(len(data), lattice.units, replace=lattice.units > len(data))]
        return np.where(np.isnan(chosen), summary.mean, chosen)
    return principal_plane(summary, lattice)


def principal_plane(summary: Summary, lattice: Lattice) -> np.ndarray:
    """mean + a·√λ₁·v₁ + b·√λ₂·v₂, with a from −1 to 1 along the longer side and b along the shorter."""
    first, second = summary.axes
    if np.linalg.norm(second) <= 1e-7 * np.linalg.norm(first):
        # Data on a line would make the units across the map identical, and training could never part them.
        second = first / max(lattice.rows, lattice.cols)
    extent = lattice.coordinates.max(axis=0)
    x, y = ((2 * lattice.coordinates - extent) / np.where(extent > 0, extent, 1)).T
    a, b = (x, y) if lattice.cols >= lattice.rows else (y, x)
    return summary.mean + np.outer(a, first) + np.outer(b, second)
