"""A bounded sample of a table's rows, without the rounding and the blanks that would look like groups."""

import numpy as np

from nnviz.som.threads import pieces

MOST_ROWS = 3_000
LEAST_KNOWN = 0.6  # × the values of a well-filled row. Rows with fewer pile up on a few units.
MOST_DONORS, NEAREST_DONORS = 1_000, 10
DISTANCES_PER_PIECE = 2**17


def sample_rows(
    data: np.ndarray, weights: np.ndarray, winners: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the sampled rows, in random order, and their values."""
    chosen = rng.choice(len(data), min(len(data), MOST_ROWS), replace=False)
    known = (~np.isnan(data[chosen])).sum(axis=1)
    chosen = chosen[known >= LEAST_KNOWN * np.quantile(known, 0.75, method="lower")]
    rows = _unrounded(data[chosen], rng)
    if np.isnan(rows).any():
        rows = _filled_from_similar_rows(rows, weights[0], rng)
    return chosen, np.where(np.isnan(rows), weights[winners[chosen]], rows)


def _unrounded(rows: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Move each value at random within the interval it stands for, or every step of a 1–5 scale would be a gap."""
    columns = rows.T.copy()
    for column in columns:
        known = ~np.isnan(column)
        values, index = np.unique(column[known], return_inverse=True)
        if len(values) > 1:
            steps = np.diff(values).clip(max=3 * column[known].std())
            below, above = np.append(steps[0], steps), np.append(steps, steps[-1])
            # A step far longer than the one beside it is a real gap, and stays open.
            below, above = np.minimum(below, 2 * above), np.minimum(above, 2 * below)
            column[known] += (rng.random(len(index)) * (below + above)[index] - below[index]) / 2
    return columns.T


def _filled_from_similar_rows(rows: np.ndarray, origin: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Fill each blank from a near row that has the value. Filling them all with weights would make clumps."""
    known, zeroed, filled = 1.0 * ~np.isnan(rows), np.nan_to_num(rows - origin), rows.copy()
    donors, donors_know = zeroed[:MOST_DONORS].T, known[:MOST_DONORS].T
    squared_donors, count = donors**2, min(NEAREST_DONORS, len(rows))
    gappy = np.flatnonzero(~known.all(axis=1))
    for part in pieces(len(gappy), DISTANCES_PER_PIECE // MOST_DONORS):
        takers = gappy[part]
        values, has = zeroed[takers], known[takers]
        shared = has @ donors_know
        mean_squares = (values**2 @ donors_know + has @ squared_donors - 2 * values @ donors) / np.maximum(shared, 1)
        mean_squares[shared < 0.7 * has.sum(axis=1, keepdims=True)] = np.inf  # Too little in common to compare.
        for donor in rng.permuted(mean_squares.argpartition(count - 1, axis=1)[:, :count], axis=1).T:
            filled[takers] = np.where(np.isnan(filled[takers]), rows[donor], filled[takers])
    return filled
