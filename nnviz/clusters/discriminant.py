"""Fisher's linear discriminant: how far apart two groups of rows are, and which group a row fits best."""

import numpy as np
from scipy import sparse

ROUNDS = 20
NEIGHBOURS_SAY = 2  # A group's fit is multiplied by its votes among a row's neighbours, to this power.


def group_means(rows: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return membership(groups).T @ rows / np.bincount(groups)[:, None]


def membership(groups: np.ndarray) -> sparse.csr_array:
    """rows × groups, with a 1 where the row belongs."""
    return sparse.csr_array((np.ones(len(groups)), groups, np.arange(len(groups) + 1)))


def renumbered(groups: np.ndarray) -> np.ndarray:
    """The same groups, numbered from 0 with no number left out."""
    return np.unique(groups, return_inverse=True)[1]


def ashman_d(first: np.ndarray, second: np.ndarray) -> float:
    """The distance between the means of two sets of numbers, in their own standard deviations."""
    return float((second.mean() - first.mean()) / np.sqrt((first.var() + second.var()) / 2 + 1e-12))


def distance_apart(first: np.ndarray, second: np.ndarray) -> float:
    """Ashman's D along the line that best tells two groups of rows apart.

    Each half of the rows is measured along the line found on the other half, or many columns would always find a gap.
    """
    middle, places = (first.mean(axis=0) + second.mean(axis=0)) / 2, []
    for half in (0, 1):
        a, b = first[half::2], second[half::2]
        step = b.mean(axis=0) - a.mean(axis=0)
        line = np.linalg.solve(_shape(np.vstack([a - a.mean(axis=0), b - b.mean(axis=0)])), step)
        line /= step @ line or 1
        places.append([(rows[1 - half :: 2] - middle) @ line for rows in (first, second)])
    return ashman_d(*map(np.concatenate, zip(*places, strict=True)))


def settled(
    rows: np.ndarray,
    groups: np.ndarray,
    *,
    blur: np.ndarray | float = 0,
    links: sparse.csr_array | None = None,
    rounds: int = ROUNDS,
) -> np.ndarray:
    """Move each row to the group that it fits best, taking the groups as normal clouds of one shape, and repeat.

    With `links`, a row's neighbours have a say too, so that a curved group keeps its ends.
    """
    groups = renumbered(groups)
    for _round in range(rounds):
        means = group_means(rows, groups)
        slopes = np.linalg.solve(_shape(rows - means[groups]) + blur, means.T)
        fit = rows @ slopes - (means.T * slopes).sum(axis=0) / 2
        if links is not None:
            votes = (links @ membership(groups)).toarray()
            fit = np.where(votes > 1, fit + NEIGHBOURS_SAY * np.log(votes.clip(1)), -np.inf)
        moved = np.where(np.isfinite(fit.max(axis=1)), fit.argmax(axis=1), groups)
        if np.array_equal(moved, groups):
            break
        groups = renumbered(moved)
    return groups


def _shape(residuals: np.ndarray) -> np.ndarray:
    """The covariance, drawn a little towards a round cloud, the more so the fewer rows it rests on."""
    covariance = residuals.T @ residuals / len(residuals)
    return covariance + (np.trace(covariance) / len(residuals) + 1e-9) * np.eye(len(covariance))
