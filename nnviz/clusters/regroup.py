"""Fewer or more clusters than the data have groups. Points are units' weights, and each counts once for every hit."""

import numpy as np

from nnviz.clusters.groups import group_means, renumbered, ward_costs
from nnviz.clusters.links import principal_axes

ROUNDS = 15
LEAST_OF_FAIR_SHARE = 0.2  # Borders stop moving before a segment shrinks below this, to a few outliers.


def join_down_to(count: int, points: np.ndarray, hits: np.ndarray, groups: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Join groups by Ward's cost, first those that touch on the map. `sides` (2 × pairs) lists the touching points."""
    while groups.max() >= count:
        first, second = np.triu_indices(groups.max() + 1, 1)
        touching = np.zeros((groups.max() + 1,) * 2, dtype=bool)
        touching[groups[sides], groups[sides[::-1]]] = True
        costs = ward_costs(group_means(points, groups, hits), np.bincount(groups, hits), first, second)
        best = np.lexsort((costs, ~touching[first, second]))[0]
        groups = renumbered(np.where(groups == second[best], first[best], groups))
    return groups


def split_up_to(count: int, points: np.ndarray, hits: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Halve the segment that gains most by it, again and again. No segment reaches across two groups."""
    segments, points = groups.copy(), _outliers_drawn_in(points, hits, groups)
    cuts = [_best_cut(points, hits, np.flatnonzero(groups == group)) for group in range(groups.max() + 1)]
    while len(cuts) < count:
        best = max(range(len(cuts)), key=lambda segment: cuts[segment][0])
        segments[cuts[best][1]] = len(cuts)
        cuts[best] = _best_cut(points, hits, np.flatnonzero(segments == best))
        cuts.append(_best_cut(points, hits, np.flatnonzero(segments == len(cuts))))
    for group in np.unique(groups[segments != groups]):
        inside = groups == group
        numbers, parts = np.unique(segments[inside], return_inverse=True)
        segments[inside] = numbers[_k_means(points[inside], hits[inside], parts)]
    return segments


def _outliers_drawn_in(points: np.ndarray, hits: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """No point stays farther from the middle of its group than twice the distance that holds nine rows in ten."""
    points = points.copy()
    for group in range(groups.max() + 1):
        inside = groups == group
        middle = np.median(points[inside], axis=0)
        offsets = points[inside] - middle
        lengths = np.linalg.norm(offsets, axis=1, keepdims=True)
        if reach := 2 * np.quantile(lengths[:, 0], 0.9, weights=hits[inside], method="inverted_cdf"):
            points[inside] = middle + offsets * reach / np.maximum(lengths, reach)
    return points


def _best_cut(points: np.ndarray, hits: np.ndarray, members: np.ndarray) -> tuple[float, np.ndarray]:
    """What halving these points gains, and the points of one half. The cut starts across their longest axis."""
    if len(members) == 1:
        return -1, members
    points, hits = points[members], hits[members]
    centred = points - np.average(points, axis=0, weights=hits)
    order = (centred @ principal_axes(centred * np.sqrt(hits)[:, None])[1][:, 0]).argsort(kind="stable")
    halves = np.zeros(len(members), dtype=np.intp)
    halves[order[np.abs(hits[order].cumsum()[:-1] - hits.sum() / 2).argmin() + 1 :]] = 1
    halves = _k_means(points, hits, halves)
    gain = ward_costs(group_means(points, halves, hits), np.bincount(halves, hits), np.array([0]), np.array([1]))
    return float(gain[0]), members[halves == 1]


def _k_means(points: np.ndarray, hits: np.ndarray, parts: np.ndarray) -> np.ndarray:
    sizes = np.bincount(parts, hits)
    least = min(sizes.min(), LEAST_OF_FAIR_SHARE * sizes.mean())
    for _round in range(ROUNDS):
        means = group_means(points, parts, hits)
        moved = ((means**2).sum(axis=1) - 2 * points @ means.T).argmin(axis=1)
        if np.array_equal(moved, parts) or np.bincount(moved, hits, len(sizes)).min() < least:
            break
        parts = moved
    return parts
