"""The nearest units by matrix products, which are fast, with a check on their rounding, which makes them right.

|x − w|² = |x|² − 2·x·w + |w|², and |x|² is the same for every unit. So the winner has the lowest *score*
[x, 1]·[−2w, |w|²]. Scores are taken in float32, a cache-sized chunk at a time. Rows that float32 leaves in doubt are
scored again in float64, and what is still in doubt is settled by plain subtraction.
"""

import numpy as np

from nnviz.som.threads import pieces

SCORES_PER_CHUNK = 2**18
VALUES_PER_PIECE = 2**19
PRODUCTS_PER_PIECE = 2**28
# In training, a winner will do if rounding is below this share of its squared distance.
TRAINING_TOLERANCE = 0.05
# Scaled rows are cut off here so that float32 can't overflow. Such a row is always in doubt.
FARTHEST = 1e15


def squared_lengths(differences: np.ndarray) -> np.ndarray:
    """Sum the squares along the last axis, skipping missing values. Overwrites its argument."""
    np.square(differences, out=differences)
    return np.fmax(differences, 0, out=differences).sum(axis=-1)


class Rows:
    """A piece of the table, centred so that large offsets cost no digits, with zeros in its gaps."""

    def __init__(self, values: np.ndarray, centre: np.ndarray) -> None:
        self.values = values
        self.centred = np.subtract(values, centre, order="C")
        self.squared_norms = np.einsum("ij,ij->i", self.centred, self.centred)
        self.gaps = np.empty(0, dtype=np.intp)  # positions in the flattened piece
        self.has_gaps = np.zeros(values.shape[1], dtype=bool)  # for each column
        self.observed = np.empty((len(values), 0), dtype=bool)  # rows × columns that have gaps
        if np.isnan(self.squared_norms).any():
            missing = np.isnan(self.centred)
            self.gaps, self.has_gaps = np.flatnonzero(missing), missing.any(axis=0)
            self.observed = ~(missing if self.has_gaps.all() else missing[:, self.has_gaps])
            self.centred.ravel()[self.gaps] = 0
            self.squared_norms = np.einsum("ij,ij->i", self.centred, self.centred)


class Search:
    """One set of weights, prepared for finding the nearest units of many rows."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights
        # Averaging the offsets from one unit keeps a constant column exact.
        self.centre = weights[0] + (weights - weights[0]).mean(axis=0)
        centred = weights - self.centre
        self._scale = 1 / max(np.abs(centred).max(), 1e-50)
        self._scaled = centred * self._scale
        self._kept_factors: dict[type, tuple[bytes, np.ndarray]] = {}

    def pieces(self, count: int) -> list[slice]:
        """Split the rows evenly into the work that a thread takes at once."""
        units, features = self.weights.shape
        most = max(64, min(VALUES_PER_PIECE // features, PRODUCTS_PER_PIECE // (units * (features + 8))))
        return pieces(count, -(-count // -(-count // most)))

    def good_winners(self, rows: Rows) -> np.ndarray:
        """For training: each row's winner, or a unit so nearly as close that the map can't tell."""
        units, scores = self._lowest_scores(rows, slice(None), 1, np.float32)
        squared_norms = rows.squared_norms * self._scale**2
        squared_distances = scores[:, 0] + squared_norms
        rounding = self._rounding(squared_norms, scores[:, 0], np.float32)
        doubtful = np.flatnonzero(rounding > TRAINING_TOLERANCE * squared_distances)
        if doubtful.size:
            units[doubtful] = self._look_closer(rows, doubtful, 1)
        return units[:, 0]

    def nearest(self, rows: Rows, count: int) -> np.ndarray:
        """Each row's `count` nearest units, exactly as subtraction ranks them, ties to the lowest: rows × count."""
        units, doubtful, _ = self._rank(rows, slice(None), count, np.float32)
        if doubtful.any():
            units[doubtful] = self._look_closer(rows, np.flatnonzero(doubtful), count)
        return units

    def _look_closer(self, rows: Rows, chosen: np.ndarray, count: int) -> np.ndarray:
        # A table with few distinct rows makes many units nearly alike, and every row a tie. Settle each just once.
        as_bytes = np.ascontiguousarray(rows.values[chosen]).view(f"V{rows.values[0].nbytes}").ravel()
        _, distinct, copy_of = np.unique(as_bytes, return_index=True, return_inverse=True)
        chosen = chosen[distinct]
        units, doubtful, ceilings = self._rank(rows, chosen, count, np.float64)
        tied = np.flatnonzero(doubtful)
        for part in pieces(len(tied), max(1, 4 * VALUES_PER_PIECE // self.weights.size)):
            units[tied[part]] = self._settle(rows, chosen[tied[part]], ceilings[tied[part]], count)
        return units[copy_of]

    def _settle(self, rows: Rows, chosen: np.ndarray, ceilings: np.ndarray, count: int) -> np.ndarray:
        """Rank by subtraction the units whose scores don't rule them out."""
        left, right = self._factors(rows, chosen, np.float64)
        row, unit = np.nonzero(left @ right <= ceilings[:, None])
        squared = np.full((len(chosen), len(self.weights)), np.inf)
        squared[row, unit] = squared_lengths(rows.values[chosen[row]] - self.weights[unit])
        units = np.empty((count, len(chosen)), dtype=np.intp)
        _take_lowest(squared, units, np.empty(units.shape))
        return units.T

    def _rank(
        self, rows: Rows, chosen: slice | np.ndarray, count: int, dtype: type
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The best units, whether rounding may have changed their order, and the score that rules a unit out."""
        units, scores = self._lowest_scores(rows, chosen, count + 1, dtype)
        last = scores[:, min(count, len(self.weights)) - 1]
        rounding = self._rounding(rows.squared_norms[chosen] * self._scale**2, last, dtype)
        doubtful = (scores[:, 1:] <= scores[:, :-1] + rounding[:, None]).any(axis=1)
        return units[:, :count], doubtful, last + 2 * rounding

    def _rounding(self, squared_norms: np.ndarray, scores: np.ndarray, dtype: type) -> np.ndarray:
        """A bound on the error in the difference between two scores near these."""
        # A unit at distance d from x has |w| ≤ |x| + d, so the terms of its score add up to at most 6·|x|² + 3·d².
        terms = 6 * squared_norms + 3 * np.abs(scores + squared_norms)
        limits = np.finfo(dtype)
        bound = (self.weights.shape[1] + 4) * (float(limits.eps) * terms + float(limits.tiny))
        return np.where(squared_norms < FARTHEST**2, bound, np.inf)

    def _lowest_scores(
        self, rows: Rows, chosen: slice | np.ndarray, count: int, dtype: type
    ) -> tuple[np.ndarray, np.ndarray]:
        left, right = self._factors(rows, chosen, dtype)
        units = np.empty((count, len(left)), dtype=np.intp)
        scores: np.ndarray = np.empty(units.shape, dtype)
        # Wide rows need taller chunks, or the product spends its time repacking the weights.
        height = min(len(left), max(SCORES_PER_CHUNK // len(self.weights), min(len(right), 512), 16))
        chunk: np.ndarray = np.empty((height, len(self.weights)), dtype)
        for part in pieces(len(left), height):
            product = np.matmul(left[part], right, out=chunk[: part.stop - part.start])
            _take_lowest(product, units[:, part], scores[:, part])
        return units.T, scores.T.astype(np.float64)

    def _factors(self, rows: Rows, chosen: slice | np.ndarray, dtype: type) -> tuple[np.ndarray, np.ndarray]:
        """Two matrices whose product is the scores. A column with gaps adds its w² only where it is observed."""
        centred, features = rows.centred[chosen], self.weights.shape[1]
        right = self._right_factor(rows.has_gaps, dtype)
        left: np.ndarray = np.empty((len(centred), len(right)), dtype)
        if rows.squared_norms.max() * self._scale**2 >= FARTHEST**2:
            centred = centred.clip(-FARTHEST / self._scale, FARTHEST / self._scale)
        np.multiply(centred, self._scale, out=left[:, :features], casting="same_kind")
        left[:, features] = 1
        left[:, features + 1 :] = rows.observed[chosen]
        return left, right

    def _right_factor(self, has_gaps: np.ndarray, dtype: type) -> np.ndarray:
        """Most pieces have gaps in the same columns, so the last factor of each precision is kept."""
        kept_gaps, factor = self._kept_factors.get(dtype, (None, None))
        if factor is None or kept_gaps != has_gaps.tobytes():
            squares = self._scaled**2
            parts = [-2 * self._scaled, squares @ ~has_gaps[:, None], squares[:, has_gaps]]
            factor = np.ascontiguousarray(np.hstack(parts, dtype=dtype).T)
            self._kept_factors[dtype] = has_gaps.tobytes(), factor
        return factor


def _take_lowest(scores: np.ndarray, columns: np.ndarray, values: np.ndarray) -> None:
    """Fill `columns` and `values` (places × rows) with each row's lowest scores. Overwrites `scores`."""
    flat, row_starts = scores.ravel(), np.arange(0, scores.size, scores.shape[1])
    for place in range(len(columns)):
        cells = row_starts + scores.argmin(axis=1, out=columns[place])
        values[place] = flat[cells]
        flat[cells] = np.inf
