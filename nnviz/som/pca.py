"""Principal component analysis: the directions in which rows vary most."""

import numpy as np

from nnviz.som.threads import single_threaded_blas

MOST_EXACT_FEATURES = 128
SPARE_DIRECTIONS, POWER_ROUNDS = 6, 4


def principal_axes(
    centred: np.ndarray, count: int, rng: np.random.Generator | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The `count` largest variances, and their directions (count × features), each with its largest entry positive.

    Zeros stand for the axes that a narrow table lacks.
    """
    rows, features = centred.shape
    with single_threaded_blas():
        if features <= max(MOST_EXACT_FEATURES, count + SPARE_DIRECTIONS):
            basis = np.eye(features)
        else:
            # Power iteration on a few directions is far cheaper than every eigenvector of a wide table.
            basis = (rng or np.random.default_rng(0)).standard_normal((features, count + SPARE_DIRECTIONS))
            for _round in range(POWER_ROUNDS):
                basis = np.linalg.qr(centred.T @ (centred @ basis)).Q
        projected = centred @ basis
        variances, vectors = np.linalg.eigh(projected.T @ projected / max(rows - 1, 1))
        directions = (basis @ vectors[:, ::-1][:, :count]).T
    directions *= np.sign(directions[np.arange(len(directions)), np.abs(directions).argmax(axis=1)])[:, None]
    lacking = (0, count - len(directions))
    return np.pad(variances[::-1][:count].clip(0), lacking), np.pad(directions, (lacking, (0, 0)))
