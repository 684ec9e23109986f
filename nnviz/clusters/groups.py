"""The groups in the data: units join their neighbours until only gaps and valleys are left between them."""

import numpy as np

from nnviz.clusters.links import Links
from nnviz.clusters.valleys import find_valley

FEWEST_ROWS = 5  # A group stands alone only with this many rows,
LEAST_SHARE = 1 / 200  # and with this share of all.
CONVINCING_CLARITY = 1.45  # To claim that there are groups at all takes more evidence than to count them.
# A valley this clear and deep is remembered, since a mixed group that grows later could hide it.
LASTING_CLARITY, LASTING_DEPTH = 1.55, 0.7
MOST_GROUPS_TO_TIDY = 64
LAST_TIDYING_ROUNDS = 5
LEAST_PULL = 0.05  # A node moves only to a group that has this share of its links.
IMAGINARY_ROWS = 5  # × axes²


def find_groups(links: Links) -> np.ndarray:
    """Each node's group, numbered from 0."""
    kept_apart: list[list[int]] = []
    groups = _join_all(links, np.arange(len(links.units)), 1, kept_apart)
    if not _join_all(links, groups, CONVINCING_CLARITY, kept_apart).any():
        return np.zeros_like(groups)
    return _tidy_borders(links, groups, LAST_TIDYING_ROUNDS)


def group_means(points: np.ndarray, groups: np.ndarray, counts: np.ndarray | None = None) -> np.ndarray:
    """groups × axes. A point counts as often as `counts` says."""
    weighted = points if counts is None else points * counts[:, None]
    return np.column_stack([np.bincount(groups, axis) for axis in weighted.T]) / np.bincount(groups, counts)[:, None]


def ward_costs(means: np.ndarray, sizes: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """How much joining each pair of groups would add to the squared distances from rows to their group's mean."""
    return ((means[first] - means[second]) ** 2).sum(axis=1) / (1 / sizes[first] + 1 / sizes[second])


def renumbered(groups: np.ndarray) -> np.ndarray:
    """The same groups, numbered from 0 with no number left out."""
    return np.unique(groups, return_inverse=True)[1]


def _join_all(links: Links, groups: np.ndarray, clarity: float, kept_apart: list[list[int]]) -> np.ndarray:
    while (joined := _join_best_pairs(links, groups, clarity, kept_apart)).max() < groups.max():
        groups = _tidy_borders(links, joined, 1)
    return groups


def _join_best_pairs(links: Links, groups: np.ndarray, clarity: float, kept_apart: list[list[int]]) -> np.ndarray:
    """Join each two groups that are one another's cheapest partner, among those with no gap or valley between.

    A valley counts from this `clarity`. `kept_apart` has a node from either side of each lasting valley found so far.
    """
    of_row = groups[links.node_of_row]
    sizes, means = np.bincount(of_row), group_means(links.rows, of_row)
    ends, strengths = links.between(groups)
    totals = np.bincount(ends.ravel(), np.tile(strengths, 2))
    (first, second), strengths = ends[:, ends[0] != ends[1]], strengths[ends[0] != ends[1]]
    # Ward's cost leads, and weak links only tip the balance.
    costs = ward_costs(means, sizes, first, second) / (strengths / totals[first] + strengths / totals[second]) ** 0.25

    can_stand_alone = np.minimum(sizes[first], sizes[second]) >= max(FEWEST_ROWS, LEAST_SHARE * len(of_row))
    is_gap = can_stand_alone & (strengths < links.gap_strength)
    order = costs.argsort(kind="stable")
    order = order[~is_gap[order]]

    def central_node(group: int) -> int:
        rows = np.flatnonzero(of_row == group)
        return int(links.node_of_row[rows[((links.rows[rows] - means[group]) ** 2).sum(axis=1).argmin()]])

    barred = {tuple(sorted(groups[nodes].tolist())) for nodes in kept_apart}
    joined, spoken_for = np.arange(len(sizes)), set[int]()
    for a, b, testable in zip(first[order].tolist(), second[order].tolist(), can_stand_alone[order], strict=True):
        if (a, b) in barred:
            continue
        if a not in spoken_for and b not in spoken_for:
            valley = find_valley(links.rows[of_row == a], links.rows[of_row == b], len(of_row)) if testable else None
            if valley and valley.clarity >= clarity:
                if valley.clarity >= LASTING_CLARITY and valley.depth >= LASTING_DEPTH:
                    kept_apart.append([central_node(a), central_node(b)])
                continue
            joined[b] = a
        spoken_for.update((a, b))
        if len(spoken_for) == len(sizes):
            break
    return renumbered(joined[groups])


def _tidy_borders(links: Links, groups: np.ndarray, rounds: int) -> np.ndarray:
    """Move each node to the group that suits it best: by its links there, and by that group's bell curve."""
    if groups.max() >= MOST_GROUPS_TO_TIDY:
        return groups
    nodes, partners, strengths = links.ends.ravel(), links.ends[::-1].ravel(), np.tile(links.strengths, 2)
    for _round in range(rounds):
        count = groups.max() + 1
        pull = np.bincount(nodes * count + groups[partners], strengths, len(groups) * count).reshape(-1, count)
        node, group = np.nonzero(pull >= min(LEAST_PULL, 0.5 / count) * pull.sum(axis=1, keepdims=True))
        scores = np.full(pull.shape, -np.inf)
        fit = _log_density(links, groups, links.weights[links.units[node]], group)
        scores[node, group] = fit + np.log(pull[node, group]) / 2
        groups, before = renumbered(scores.argmax(axis=1)), groups
        if np.array_equal(groups, before):
            break
    return groups


def _log_density(links: Links, groups: np.ndarray, points: np.ndarray, group: np.ndarray) -> np.ndarray:
    """At each point, that of a normal distribution fitted to its `group`, times the group's size."""
    of_row = groups[links.node_of_row]
    sizes, means = np.bincount(of_row), group_means(links.rows, of_row)
    residuals = np.split((links.rows - means[of_row])[of_row.argsort(kind="stable")], sizes.cumsum()[:-1])
    scatters = np.array([rows.T @ rows for rows in residuals])
    # A shape in many dimensions takes many rows to learn, so each group starts with imaginary rows in a round cloud.
    axes = points.shape[1]
    imaginary, variance = IMAGINARY_ROWS * axes**2, np.trace(scatters.sum(axis=0)) / links.rows.size + 1e-12
    shapes = (scatters + imaginary * variance * np.eye(axes)) / (sizes + imaginary)[:, None, None]
    offsets = points - means[group]
    squared = ((offsets[:, None] @ np.linalg.inv(shapes)[group])[:, 0] * offsets).sum(axis=1)
    return (np.log(sizes) - np.linalg.slogdet(shapes).logabsdet / 2)[group] - squared / 2
