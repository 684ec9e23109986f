"""Undoing the rounding of values, or every step of a 1–5 scale would pass for a gap between groups."""

import numpy as np


def uncertainty(column: np.ndarray) -> np.ndarray:
    """How far each value may lie from the one that was written: 0 for a value that no other row has, and for a blank.

    It is half the step to the values beside it. A value that many rows share, as a 0 among amounts often is, stands for
    more: its share of the rows, in standard deviations of the column.
    """
    values, index, counts = np.unique(column, return_inverse=True, return_counts=True)
    known = np.count_nonzero(~np.isnan(values))
    spreads = np.zeros(len(values))
    if known > 1:
        spreads[:known] = np.maximum(np.gradient(values[:known]) / 2, np.nanstd(column) * counts[:known] / len(column))
    return np.where(counts > 1, spreads, 0)[index]


def blurred(values: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    """The noise is the same on every run, so that a table has one answer."""
    return values + spreads * np.random.default_rng(0).standard_normal(values.shape)
