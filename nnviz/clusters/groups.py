"""The groups in the data: the map's units join their neighbours until only gaps and valleys are left between them."""

import numpy as np
from sklearn.cluster import KMeans

from nnviz.clusters.discriminant import distance_apart, group_means, renumbered, settled
from nnviz.clusters.sample import NEIGHBOURS, Sample

EVEN_D = 12**0.5  # Ashman's D between the halves of an evenly filled cloud. The halves of a bell have less.
MARGIN = 2.5  # chance errors above that
FEWEST_ROWS, LEAST_SHARE = 5, 0.005
TAIL = 0.1  # A group that touches one ten times its size is that group's tail.
HOLLOW = 1.4  # how many times emptier the middle of two groups may be than their border
MOST_LEAK = 0.15


def find_groups(sample: Sample) -> np.ndarray:
    """Each row's group, numbered from 0. All are 0 if the rows form one cloud."""
    if len(sample.rows) < 2 * FEWEST_ROWS:
        return np.zeros(len(sample.rows), int)
    groups = _joined(sample, renumbered(sample.units))
    groups = _joined(sample, _halved(sample, groups))  # A valley that the joining stepped over gets a second chance.
    groups = settled(sample.rows, groups, blur=sample.blur, links=sample.links)
    # Groups whose rows so often have their nearest neighbours in other groups are not separate.
    return groups if np.mean(groups[:, None] != groups[sample.nearest]) <= MOST_LEAK else np.zeros_like(groups)


def separation_of(sample: Sample, labels: np.ndarray) -> float:
    """The depth of the valley between each cluster and the one it is most linked to, averaged over rows. A gap is 1."""
    groups = renumbered(labels)
    links, sizes = _links_between(sample, groups), np.bincount(groups)
    np.fill_diagonal(links, 0)
    depths = np.ones(len(sizes))
    for group, other in enumerate(links.argmax(axis=1)):
        if min(sizes[[group, other]]) < FEWEST_ROWS:
            depths[group] = 0
        elif links[group, other] > 1:
            apart = distance_apart(sample.blurred[groups == group], sample.blurred[groups == other])
            depths[group] = max(0, 1 - 2 * np.exp(-(max(apart, 0) ** 2) / 8))  # between two bells, D apart
    return float(np.average(depths, weights=sizes))


def may_hide_groups(sample: Sample, labels: np.ndarray) -> bool:
    """Whether some cluster has a valley inside it that is too faint, or its sides too unequal, to have counted."""
    halves = _halved(sample, renumbered(labels))
    sizes = np.bincount(halves)
    pairs = (np.unique(halves[labels == label]) for label in np.unique(labels))
    return any(
        len(pair) == 2
        and sizes[pair].min() >= FEWEST_ROWS
        and _has_valley(sample, *(halves == pair[:, None]), margin=MARGIN / 2)
        for pair in pairs
    )


def _links_between(sample: Sample, groups: np.ndarray) -> np.ndarray:
    """groups × groups: how often a row of one has a nearest neighbour in the other, either way."""
    count = groups.max() + 1
    links = np.bincount((count * groups[:, None] + groups[sample.nearest]).ravel(), minlength=count**2)
    return links.reshape(count, count) + links.reshape(count, count).T


def _joined(sample: Sample, groups: np.ndarray) -> np.ndarray:
    while (fewer := _join_best_pairs(sample, groups)).max() < groups.max():
        groups = settled(sample.blurred, fewer, links=sample.links, rounds=1)
    return groups


def _join_best_pairs(sample: Sample, groups: np.ndarray) -> np.ndarray:
    """Join each two groups that are one another's cheapest partner by Ward's cost, of those that nothing divides."""
    sizes, means, links = np.bincount(groups), group_means(sample.blurred, groups), _links_between(sample, groups)
    is_small = sizes < max(FEWEST_ROWS, LEAST_SHARE * len(groups))
    stray_links = (np.minimum(sizes, sizes[:, None]) / (2 * NEIGHBOURS)).clip(1, NEIGHBOURS / 2)  # These bridge no gap.
    touch = links > np.where(is_small | is_small[:, None], 0, stray_links)
    # On a single line chance leaves gaps, and an island of a few rows must join some group.
    touch[(is_small & (links.diagonal() == links.sum(axis=1))) | (means.shape[1] == 1)] = True
    first, second = np.nonzero(np.triu(touch | touch.T, 1))
    costs = ((means[first] - means[second]) ** 2).sum(axis=1) / (1 / sizes[first] + 1 / sizes[second])

    joined, taken = np.arange(len(sizes)), set[int]()
    for a, b in np.column_stack([first, second])[costs.argsort(kind="stable")].tolist():
        if a not in taken and b not in taken:
            stand_alone = not is_small[[a, b]].any() and TAIL <= sizes[a] / sizes[b] <= 1 / TAIL
            if stand_alone and _has_valley(sample, groups == a, groups == b):
                continue
            joined[b] = a
        taken |= {a, b}
    return renumbered(joined[groups])


def _has_valley(sample: Sample, in_first: np.ndarray, in_second: np.ndarray, *, margin: float = MARGIN) -> bool:
    first, second = sample.blurred[in_first], sample.blurred[in_second]
    sizes = np.array([len(first), len(second)])
    chance_error = np.sqrt(np.sum(1 / (sizes + 1 - FEWEST_ROWS)))  # The first few rows go into finding the line.
    if distance_apart(first, second) < EVEN_D + margin * chance_error:
        return False
    # Two arcs of one ring are far apart too. But they meet away from their middle, where the rows are no thinner.
    border = (in_first & (sample.links @ in_second > 0)) | (in_second & (sample.links @ in_first > 0))
    middle = (first.mean(axis=0) + second.mean(axis=0)) / 2
    emptiness = np.sort(np.linalg.norm(np.vstack([first, second]) - middle, axis=1))[:NEIGHBOURS].mean()
    return not border.any() or emptiness <= HOLLOW * np.median(sample.reach[border])


def _halved(sample: Sample, groups: np.ndarray) -> np.ndarray:
    halves = 2 * groups
    for group in np.flatnonzero(np.bincount(groups) >= 2 * FEWEST_ROWS):
        rows = sample.blurred[groups == group]
        halves[groups == group] += settled(rows, KMeans(2, random_state=0).fit_predict(rows))
    return renumbered(halves)
