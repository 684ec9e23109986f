"""The batch algorithm: each unit moves to the mean of the rows, weighted by how near to it their winners lie."""

from functools import reduce

import numpy as np
from scipy.sparse import csc_array

from nnviz.som.lattice import ROUNDING, Lattice
from nnviz.som.search import Rows, Search
from nnviz.som.threads import map_in_threads, single_threaded_blas

# A unit that feels less than one row 3.5σ away stays where it is, rather than copy a distant unit or divide by zero.
LEAST_PULL = np.exp(-(3.5**2) / 2)


def rows_needed(lattice: Lattice, radius: float, neighborhood: str) -> float:
    """How many random rows settle an epoch: a map smoothed over σ has only about units/σ² degrees of freedom."""
    sigma = radius if neighborhood == "gaussian" else radius / 2
    return 20 * lattice.units / max(sigma, 1e-6) ** 2 + 500


def batch_epoch(
    weights: np.ndarray,
    data: np.ndarray,
    radius: float,
    lattice: Lattice,
    neighborhood: str,
    chosen: np.ndarray | None = None,
) -> np.ndarray:
    """The weights after an epoch on all or `chosen` rows: Wᵤ = Σ Θ(u, winner of x)·x / Σ Θ(u, winner of x)."""
    with single_threaded_blas():
        search = Search(weights)
        sums, counts = _totals_by_winner(search, data, chosen)
        spread = _spread(np.hstack([sums, counts]), radius, lattice, neighborhood)
    numerators, denominators = spread[:, : data.shape[1]], spread[:, data.shape[1] :]
    means = search.centre + numerators / np.maximum(denominators, LEAST_PULL)
    return np.where(denominators >= LEAST_PULL, means, weights)


def _totals_by_winner(search: Search, data: np.ndarray, chosen: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    """The sum and the count of the centred values that each unit wins. Without gaps, one count serves all columns."""
    units, features = search.weights.shape

    def total(part: slice) -> tuple[np.ndarray, np.ndarray]:
        rows = Rows(data[part if chosen is None else chosen[part]], search.centre)
        winners = search.good_winners(rows)
        won = csc_array((np.ones(len(winners)), winners, np.arange(len(winners) + 1)), shape=(units, len(winners)))
        counts = np.bincount(winners, minlength=units)[:, None]
        if rows.gaps.size:
            row, column = np.divmod(rows.gaps, features)
            gaps = np.bincount(winners[row] * features + column, minlength=units * features)
            counts = counts - gaps.reshape(units, features)
        return won @ rows.centred, counts

    parts = search.pieces(len(data if chosen is None else chosen))
    return reduce(lambda a, b: (a[0] + b[0], a[1] + b[1]), map_in_threads(total, parts))


def _spread(totals: np.ndarray, radius: float, lattice: Lattice, neighborhood: str) -> np.ndarray:
    """Θ @ totals, without building the units × units matrix Θ."""
    dy, dx = lattice.squared_dy, lattice.squared_dx
    reach = radius**2 * ROUNDING
    if neighborhood == "gaussian" and reach > 0:
        return _spread_separably(totals, _bell(dy, radius), _bell(dx, radius), lattice)
    # A disc is a stack of horizontal strips, and each strip is separable.
    spread = np.zeros_like(totals)
    for height in np.unique(dy[0][dy[0] <= reach]):
        spread += _spread_separably(totals, 1.0 * (dy == height), 1.0 * (dx + height <= reach), lattice)
    return spread


def _bell(squared_distances: np.ndarray, sigma: float) -> np.ndarray:
    # Ending the curve at 20σ keeps clear of subnormal numbers, which are very slow.
    end = (20 * sigma) ** 2
    return np.exp(-np.minimum(squared_distances, end) / (2 * sigma**2)) * (squared_distances < end)


def _spread_separably(totals: np.ndarray, vertical: np.ndarray, horizontal: np.ndarray, lattice: Lattice) -> np.ndarray:
    """Spread between rows, then within them. Odd and even hex rows are shifted, so each phase takes its own turn."""
    period = lattice.row_period
    by_row = totals.reshape(lattice.rows, -1)
    spread = np.zeros((lattice.rows, lattice.cols, totals.shape[1]))
    for source in range(period):
        between_rows = (vertical[:, source::period] @ by_row[source::period]).reshape(spread.shape)
        for target in range(period):
            spread[target::period] += horizontal[target, :, source] @ between_rows[target::period]
    return spread.reshape(totals.shape)
