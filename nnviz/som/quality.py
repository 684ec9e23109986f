"""How well a map fits its rows, and where it is stretched."""

import numpy as np
from numpy.typing import ArrayLike

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.checks import as_data, as_weights
from nnviz.som.lattice import Lattice
from nnviz.som.winners import best_two


def u_matrix(weights: ArrayLike, lattice: Lattice) -> np.ndarray:
    """Each unit's mean distance to the weights of its lattice neighbours: rows × cols."""
    weights = as_weights(weights, units=lattice.units)
    ends = lattice.edges.ravel()
    lengths = np.linalg.norm(weights[lattice.edges[:, 0]] - weights[lattice.edges[:, 1]], axis=1)
    totals = np.bincount(ends, weights=lengths.repeat(2), minlength=lattice.units)
    neighbors = np.bincount(ends, minlength=lattice.units)
    return (totals / np.maximum(neighbors, 1)).reshape(lattice.rows, lattice.cols)


def quantization_error(data: ArrayLike, weights: ArrayLike) -> float:
    """The mean Euclidean distance from a row to its winner."""
    _first, _second, distance = best_two(_rows_with_values(data), weights)
    return float(distance.mean())


def topographic_error(data: ArrayLike, weights: ArrayLike, lattice: Lattice) -> float:
    """The share of rows whose two best units don't touch."""
    return map_errors(data, weights, lattice)[1]


def map_errors(data: ArrayLike, weights: ArrayLike, lattice: Lattice) -> tuple[float, float]:
    """The quantization error and the topographic error, for the price of one."""
    first, second, distance = best_two(_rows_with_values(data), as_weights(weights, units=lattice.units))
    return float(distance.mean()), float(np.mean(~lattice.touching(first, second)))


def _rows_with_values(data: ArrayLike) -> np.ndarray:
    """A wholly blank row is at distance 0 from every unit, and would flatter the map."""
    table = as_data(data)
    blank = np.isnan(table).all(axis=1)
    if blank.all():
        raise InputError(_("Every row is blank, so there is nothing to measure."))
    return table[~blank] if blank.any() else table
