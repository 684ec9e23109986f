"""Which unit each row belongs to. A row is compared on its observed columns, and ties go to the lowest index."""

import numpy as np
from numpy.typing import ArrayLike

from nnviz.som.checks import as_data, as_weights
from nnviz.som.search import VALUES_PER_PIECE, Rows, Search, squared_lengths
from nnviz.som.threads import map_in_threads, pieces


def find_winners(data: ArrayLike, weights: ArrayLike) -> np.ndarray:
    """The index of each row's nearest unit."""
    return _nearest(data, weights, 1)[0][:, 0]


def best_two(data: ArrayLike, weights: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each row's winner, its runner-up, and its distance to the winner. A lone unit is its own runner-up."""
    units, distance = _nearest(data, weights, 2)
    return units[:, 0], units[:, 1], distance


def distances(data: ArrayLike, weights: ArrayLike) -> np.ndarray:
    """The Euclidean distance from every row to every unit: rows × units."""
    table = as_data(data)
    units = as_weights(weights, features=table.shape[1])
    result = np.empty((len(table), len(units)))

    def measure(part: slice) -> np.ndarray:
        return np.sqrt(squared_lengths(np.subtract(table[part, None], units, order="C")))

    parts = pieces(len(table), max(1, VALUES_PER_PIECE // units.size))
    for part, block in zip(parts, map_in_threads(measure, parts), strict=True):
        result[part] = block
    return result


def _nearest(data: ArrayLike, weights: ArrayLike, count: int) -> tuple[np.ndarray, np.ndarray]:
    table = as_data(data)
    search = Search(as_weights(weights, features=table.shape[1]))

    def find(part: slice) -> tuple[np.ndarray, np.ndarray]:
        units = search.nearest(Rows(table[part], search.centre), count)
        return units, np.sqrt(squared_lengths(np.subtract(table[part], search.weights[units[:, 0]], order="C")))

    units, distance = zip(*map_in_threads(find, search.pieces(len(table))), strict=True)
    return np.concatenate(units), np.concatenate(distance)
