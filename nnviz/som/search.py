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
# A score too large for float32 turns into infinity or NaN, which only puts its row in doubt.
ALLOW_OVERFLOW = np.errstate(over="ignore", invalid="ignore")

# Until it has seen a block this large freed, glibc hands every piece's arrays back to the system and asks for new
# ones, which is a fifth of a wide table's training. The block is never touched, so it costs nothing.
np.empty(6 * VALUES_PER_PIECE)


def squared_lengths(differences: np.ndarray) -> np.ndarray:
    """Sum the squares along the last axis, skipping missing values. Overwrites its argument."""
    np.square(differences, out=differences)
    return np.fmax(differences, 0, out=differences).sum(axis=-1)


class Rows:
    """A piece of the table, centred so that large offsets cost no digits, with zeros in its gaps."""

    def __init__(self, values: np.ndarray, centre: np.ndarray) -> None:
        self.values = values
        self.centred = np.subtract(values, centre, order="C")
        missing = np.isnan(self.centred)
        self.gaps = np.flatnonzero(missing)  # positions in the flattened piece
        self.centred.ravel()[self.gaps] = 0
        self.has_gaps = missing.any(axis=0) if self.gaps.size else np.zeros(len(centre), dtype=bool)
        self.observed = ~(missing if self.has_gaps.all() else missing[:, self.has_gaps])  # in the columns with gaps
        self.squared_norms = np.vecdot(self.centred, self.centred)


class Search:
    """One set of weights, prepared for finding the nearest units of many rows."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights
        # Averaging the offsets from one unit keeps a constant column exact.
        self.centre = weights[0] + (weights - weights[0]).mean(axis=0)
        self._kept_factors: dict[type, tuple[bytes, np.ndarray]] = {}

    def pieces(self, count: int) -> list[slice]:
        """Split the rows evenly into the work that a thread takes at once, in pairs unless there is very little."""
        units, features = self.weights.shape
        most = max(64, min(VALUES_PER_PIECE // features, PRODUCTS_PER_PIECE // (units * (features + 8))))
        number = 1 if count < most / 4 else 2 * -(-count // (2 * most))
        return pieces(count, -(-count // number))

    @ALLOW_OVERFLOW
    def good_winners(self, rows: Rows) -> np.ndarray:
        """For training: each row's winner, or a unit so nearly as close that the map can't tell."""
        units, scores = self._lowest_scores(rows, 1, np.float32)
        rounding = self._rounding(rows, scores[:, 0], np.float32)
        sure = rounding < TRAINING_TOLERANCE * (scores[:, 0] + rows.squared_norms)
        return self._with_doubts_settled(rows, units, sure)[:, 0]

    @ALLOW_OVERFLOW
    def nearest(self, rows: Rows, count: int) -> np.ndarray:
        """Each row's `count` nearest units, exactly as subtraction ranks them, ties to the lowest: rows × count."""
        units, sure, _ceilings = self._rank(rows, count, np.float32)
        return self._with_doubts_settled(rows, units, sure)

    def _with_doubts_settled(self, rows: Rows, units: np.ndarray, sure: np.ndarray) -> np.ndarray:
        if sure.all():
            return units
        # A table with few distinct rows makes many units nearly alike, and every row a tie. Settle each just once.
        values, count = np.ascontiguousarray(rows.values[~sure]), units.shape[1]
        as_bytes = values.view(f"V{values[0].nbytes}").ravel()
        _, distinct, copy_of = np.unique(as_bytes, return_index=True, return_inverse=True)
        values = values[distinct]
        better, sure_now, ceilings = self._rank(Rows(values, self.centre), count, np.float64)
        tied = np.flatnonzero(~sure_now)
        for part in pieces(len(tied), max(1, 4 * VALUES_PER_PIECE // self.weights.size)):
            better[tied[part]] = self._subtract(Rows(values[tied[part]], self.centre), ceilings[tied[part]], count)
        units[~sure] = better[copy_of]
        return units

    def _subtract(self, rows: Rows, ceilings: np.ndarray, count: int) -> np.ndarray:
        """Rank by subtraction the units whose scores don't rule them out."""
        left, right = self._factors(rows, np.float64)
        row, unit = np.nonzero(left @ right <= ceilings[:, None])
        squared = np.full((len(left), len(self.weights)), np.inf)
        squared[row, unit] = squared_lengths(rows.values[row] - self.weights[unit])
        units = np.empty((count, len(left)), dtype=np.intp)
        _take_lowest(squared, units, np.empty(units.shape))
        return units.T

    def _rank(self, rows: Rows, count: int, dtype: type) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The best units, whether rounding can't have changed their order, and the score that rules a unit out."""
        units, scores = self._lowest_scores(rows, count + 1, dtype)
        last = scores[:, min(count, len(self.weights)) - 1]
        rounding = self._rounding(rows, last, dtype)
        sure = (scores[:, 1:] > scores[:, :-1] + rounding[:, None]).all(axis=1)
        return units[:, :count], sure, last + 2 * rounding

    def _rounding(self, rows: Rows, scores: np.ndarray, dtype: type) -> np.ndarray:
        """A bound on the error in the difference between two scores near these."""
        # A unit at distance d from x has |w| ≤ |x| + d, so the terms of its score add up to at most 6·|x|² + 3·d².
        terms = 6 * rows.squared_norms + 3 * np.abs(scores + rows.squared_norms)
        limits = np.finfo(dtype)
        bound = (self.weights.shape[1] + 4) * (float(limits.eps) * terms + float(limits.tiny))
        return np.where(terms < float(limits.max) / 2, bound, np.inf)

    def _lowest_scores(self, rows: Rows, count: int, dtype: type) -> tuple[np.ndarray, np.ndarray]:
        left, right = self._factors(rows, dtype)
        units = np.empty((count, len(left)), dtype=np.intp)
        scores: np.ndarray = np.empty(units.shape, dtype)
        # Wide rows need taller chunks, or the product spends its time repacking the weights.
        height = min(len(left), max(SCORES_PER_CHUNK // len(self.weights), min(len(right), 1024), 16))
        chunk: np.ndarray = np.empty((height, len(self.weights)), dtype)
        for part in pieces(len(left), height):
            product = np.matmul(left[part], right, out=chunk[: part.stop - part.start])
            _take_lowest(product, units[:, part], scores[:, part])
        return units.T, scores.T.astype(np.float64)

    def _factors(self, rows: Rows, dtype: type) -> tuple[np.ndarray, np.ndarray]:
        """Two matrices whose product is the scores. A column with gaps adds its w² only where it is observed."""
        left: np.ndarray = np.hstack([rows.centred, np.ones((len(rows.values), 1)), rows.observed], dtype=dtype)
        # Most pieces have gaps in the same columns, so the last right factor of each precision is kept.
        kept_gaps, right = self._kept_factors.get(dtype, (None, None))
        if right is None or kept_gaps != rows.has_gaps.tobytes():
            centred = self.weights - self.centre
            whole = centred[:, ~rows.has_gaps] if rows.has_gaps.any() else centred
            right = np.vstack([centred.T, np.vecdot(whole, whole), centred[:, rows.has_gaps].T ** 2], dtype=dtype)
            right = np.ascontiguousarray(right)
            right[: len(self.centre)] *= -2
            self._kept_factors[dtype] = rows.has_gaps.tobytes(), right
        return left, right


def _take_lowest(scores: np.ndarray, columns: np.ndarray, values: np.ndarray) -> None:
    """Fill `columns` and `values` (places × rows) with each row's lowest scores. Overwrites `scores`."""
    flat, row_starts = scores.ravel(), np.arange(0, scores.size, scores.shape[1])
    for place in range(len(columns)):
        cells = row_starts + scores.argmin(axis=1, out=columns[place])
        values[place] = flat[cells]
        flat[cells] = np.inf
