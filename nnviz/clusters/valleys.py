"""Whether the rows thin out between two groups.

Seen along any line, one bell-shaped or evenly filled cloud has a log-concave density: of three equal, evenly spaced
windows, the middle one holds at least the geometric mean of the outer two. A valley is a clear shortfall.
"""

from dataclasses import dataclass

import numpy as np

STEPS = 12  # Bins from one group's mean to the other's. As many again lie beyond each mean.
SIGNIFICANT = 3.0  # standard errors
FULLEST_VALLEY = 0.7  # of the expected count
TAIL_OF_PAIR, TAIL_OF_ALL = 0.2, 0.04  # A group with less than both these shares of the rows may be a mere tail.
SHRINKAGE = 6
HOLLOW = 1.7  # how many times emptier the straight line may be than where the rows cross
NEARBY_ROWS = 10

# Every way to lay the three windows with the middle one well between the means, in bins.
START, SPACING, WIDTH = np.array(
    [
        (start, spacing, width)
        for width in (1, 2, 3, 4, 6, 8)
        for spacing in range(width, min(4 * width, STEPS) + 1)
        for start in range(STEPS, 2 * STEPS)
        if abs(start + width / 2 - 1.5 * STEPS) <= 0.3 * STEPS and start + spacing + width <= 3 * STEPS
    ]
).T


@dataclass(frozen=True)
class Valley:
    depth: float  # the share of the expected rows that is missing, less what chance may explain
    clarity: float  # how many times the evidence needed: at least 1


def find_valley(first: np.ndarray, second: np.ndarray, row_count: int) -> Valley | None:
    """The most significant valley between two groups of rows, out of `row_count` rows in all, if any is clear."""
    rows = np.vstack([first, second])
    origin = first.mean(axis=0)
    step = second.mean(axis=0) - origin
    if not step.any():
        return None
    direction = _best_view(np.vstack([first - origin, second - origin - step]), step)
    places = (rows - origin) @ direction / (step @ direction)  # 0 at the first mean, 1 at the second

    bins = np.clip((places + 1) * STEPS + 1, 0, 3 * STEPS + 1).astype(int)
    below = np.bincount(bins, minlength=3 * STEPS + 2).cumsum()
    left, middle, right = (below[start + WIDTH] - below[start] for start in (START - SPACING, START, START + SPACING))
    # A long tail also falls short of the geometric mean, so a small group must rise to a peak of its own.
    is_tail = min(len(first), len(second)) < min(TAIL_OF_PAIR * len(rows), TAIL_OF_ALL * row_count)
    expected = np.maximum(np.minimum(left, right) if is_tail else np.sqrt(left * right), 1)
    # The square root of a count has a standard error of ½, however large the count.
    shortfall = np.sqrt(expected) - np.sqrt(middle + 0.25)
    error = np.sqrt(1 + (left + right) / (4 * expected)) / 2
    scores = np.where(middle <= FULLEST_VALLEY * expected, shortfall / error, 0)
    best = scores.argmax()

    needed = _score_needed(len(rows), row_count, len(step))
    floor = (START[best] + WIDTH[best] / 2) / STEPS - 1
    if scores[best] < needed or _is_bend(rows - origin, places, step, floor):
        return None
    depth = 1 - (1 - (shortfall[best] - error[best]) / np.sqrt(expected[best])) ** 2
    return Valley(float(depth), float(scores[best] / needed))


def _score_needed(pair_rows: int, all_rows: int, axes: int) -> float:
    """Flukes are likelier among many small pairs, and where few rows can be viewed from many directions."""
    return float(np.sqrt(SIGNIFICANT**2 + 2.2 * np.log(all_rows / pair_rows) + 0.7 * axes**2 / pair_rows))


def _best_view(residuals: np.ndarray, step: np.ndarray) -> np.ndarray:
    """Fisher's discriminant, drawn towards the line between the means where the rows are too few to trust it."""
    scatter = residuals.T @ residuals
    ridge = SHRINKAGE * np.trace(scatter) / len(residuals) + 1e-9 * (step @ step)
    return np.linalg.solve(scatter + ridge * np.eye(len(step)), step)


def _is_bend(rows: np.ndarray, places: np.ndarray, step: np.ndarray, floor: float) -> bool:
    """Two arcs of one ring seem to have a valley too. But then the rows cross it well away from the straight line."""
    crossing = np.abs(places - floor).argsort()[:NEARBY_ROWS]
    probes = np.vstack([floor * step, rows[crossing] + np.outer(floor - places[crossing], step)])
    squared = (probes**2).sum(axis=1)[:, None] - 2 * probes @ rows.T + (rows**2).sum(axis=1)
    emptiness = np.sqrt(np.sort(squared, axis=1)[:, :NEARBY_ROWS].clip(0)).mean(axis=1)
    return bool(emptiness[0] > HOLLOW * np.median(emptiness[1:]))
