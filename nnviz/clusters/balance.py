"""How much each column counts under the scaling "auto", so that none takes over and none hides a gap."""

from collections.abc import Sequence

import numpy as np
from scipy.special import chdtri

from nnviz.clusters.discriminant import ashman_d
from nnviz.clusters.rounding import blurred, uncertainty

CLEAR_GAP = 6  # Ashman's D
LEAST_SIDE = 0.1
UNRELATED_WEIGHT, CHANCE = 0.25, 0.001
MOST_PARTNERS = 200


def balancing_weights(inputs: np.ndarray, columns: Sequence[str], is_flag: np.ndarray) -> np.ndarray:
    """A factor for each input, given the column that it comes from and whether it is a 0/1 input."""
    column_of = np.unique(columns, return_inverse=True)[1]
    gaps = np.array([not flag and _has_gap(values) for flag, values in zip(is_flag, inputs.T, strict=True)])
    # Chance differences add up over the other columns, and would drown a gap in one of many.
    weights = np.where(gaps, ((column_of.max() + 1) / max(gaps.sum(), 1)) ** 0.25, 1.0)
    if is_flag.any() and not (related := ~is_flag | _is_related(inputs, column_of)).all() and related.any():
        weights[~related] = UNRELATED_WEIGHT
    return weights


def _has_gap(column: np.ndarray) -> bool:
    """Whether the best cut of the column in two, by Otsu's rule, leaves the sides far apart."""
    column = column[~np.isnan(column)]
    if len(column) * LEAST_SIDE < 1:
        return False
    values = np.sort(blurred(column, uncertainty(column)))
    below = np.arange(1, len(values))
    cut = 1 + ((values - values.mean()).cumsum()[:-1] ** 2 / (below * below[::-1])).argmax()
    return min(cut, len(values) - cut) >= LEAST_SIDE * len(values) and ashman_d(values[:cut], values[cut:]) > CLEAR_GAP


def _is_related(inputs: np.ndarray, column_of: np.ndarray) -> np.ndarray:
    """Whether each input's column is correlated with any other column, beyond chance: n·r² follows χ²."""
    centred = np.nan_to_num(inputs - np.nansum(inputs, axis=0) / (~np.isnan(inputs)).sum(axis=0).clip(1))
    unit = centred / np.linalg.norm(centred, axis=0).clip(1e-12)
    partners = slice(None, None, len(column_of) // MOST_PARTNERS + 1)
    squares = np.where(column_of[:, None] != column_of[partners], (unit.T @ unit[:, partners]) ** 2, 0)
    related = len(inputs) * squares.max(axis=1) > chdtri(1, CHANCE / squares.shape[1])
    return np.bincount(column_of, related)[column_of] > 0
