"""The rows on which clusters are looked for: a bounded number of them, on a bounded number of axes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from nnviz.clusters.mapping import TrainedMap
from nnviz.clusters.rounding import blurred, uncertainty
from nnviz.som.pca import principal_axes

MOST_ROWS = 2_000
MOST_AXES = 20
NEIGHBOURS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    chosen: np.ndarray  # among the map's rows
    units: np.ndarray  # their winners
    rows: np.ndarray  # on the leading principal axes
    blurred: np.ndarray  # the same, with each value moved at random about as far as it was rounded
    blur: np.ndarray  # the covariance of those moves

    def part(self, kept: np.ndarray) -> Self:
        return replace(
            self, chosen=self.chosen[kept], units=self.units[kept], rows=self.rows[kept], blurred=self.blurred[kept]
        )

    @cached_property
    def distinct_count(self) -> int:
        return len(np.unique(self.rows.round(9), axis=0))

    @cached_property
    def _neighbours(self) -> tuple[np.ndarray, np.ndarray]:
        count = min(NEIGHBOURS, max(1, len(self.rows) // 4))
        return NearestNeighbors(n_neighbors=count).fit(self.blurred).kneighbors()

    @property
    def nearest(self) -> np.ndarray:
        """Each row's nearest other rows: rows × neighbours."""
        return self._neighbours[1]

    @cached_property
    def links(self) -> sparse.csr_array:
        """The same as rows × rows, with a 1 for each neighbour."""
        nearest = self.nearest
        starts = np.arange(0, nearest.size + 1, nearest.shape[1])
        return sparse.csr_array((np.ones(nearest.size), nearest.ravel(), starts), shape=(len(nearest),) * 2)

    @cached_property
    def reach(self) -> np.ndarray:
        """Each row's mean distance to those neighbours."""
        return self._neighbours[0].mean(axis=1)


def take_sample(mapped: TrainedMap) -> Sample:
    chosen = mapped.distinct[:MOST_ROWS]
    known = np.mean(~np.isnan(mapped.data[chosen]), axis=1)
    chosen = chosen[(known > 0.5) | (known >= np.median(known))]  # Largely blank rows would pile up on their winners.
    data, filled = (values[:, mapped.input_order] for values in (mapped.data[chosen], mapped.filled(chosen)))
    # A blank takes its winner's weight, and is as uncertain as the column's other values are about theirs.
    blank, misses = np.isnan(data), filled - mapped.weights[mapped.winners[chosen]][:, mapped.input_order]
    usual_miss = np.sqrt((misses**2).sum(axis=0) / (~blank).sum(axis=0).clip(1))
    spreads = np.where(blank, usual_miss, np.column_stack([uncertainty(column) for column in data.T]))

    centred = filled - filled.mean(axis=0)
    variances, axes = principal_axes(centred, min(MOST_AXES, data.shape[1]))
    kept = max(1, np.sum(variances > 1e-9 * variances[0]))
    axes = axes[:kept].T / (np.sqrt(variances[0]) or 1)
    blur = (axes.T * (spreads**2).mean(axis=0)) @ axes
    return Sample(chosen, mapped.winners[chosen], centred @ axes, blurred(centred, spreads) @ axes, blur)
