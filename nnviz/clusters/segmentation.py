"""Clusters as regions of the map, for every number of clusters at once."""

from dataclasses import dataclass

import numpy as np

from nnviz.clusters.mapping import TableMap
from nnviz.som.checks import check_count
from nnviz.som.winners import find_winners

MOST_CLUSTERS = 50


@dataclass(frozen=True, eq=False)
class Segmentation:
    """`suggested` is 1 where the data have no groups. Row k − 1 of `partitions` has each unit's cluster out of k."""

    suggested: int
    partitions: np.ndarray

    @property
    def most(self) -> int:
        return len(self.partitions)

    def unit_labels(self, k: int) -> np.ndarray:
        """Each unit's cluster, from 1 (the most rows) to k."""
        check_count("clusters", k, 1, self.most)
        return self.partitions[k - 1].copy()


def segment(mapped: TableMap) -> Segmentation:
    used = np.flatnonzero(mapped.hits)
    centres, sizes = mapped.weights[used].copy(), mapped.hits[used].astype(float)
    group = find_winners(mapped.weights, centres)
    group[used] = np.arange(len(used))
    costs = ((centres[:, None] - centres) ** 2).sum(axis=2) / (1 / sizes[:, None] + 1 / sizes)
    np.fill_diagonal(costs, np.inf)
    partitions, heights = [], []
    for count in range(len(used), 0, -1):
        if count <= MOST_CLUSTERS:
            partitions.append(np.argsort(np.argsort(-np.bincount(group, mapped.hits), kind="stable"))[group] + 1)
        if count > 1:
            a, b = divmod(costs.argmin(), len(used))
            heights.append(costs[a, b])
            merged = (sizes[a] + sizes) * costs[a] + (sizes[b] + sizes) * costs[b] - sizes * costs[a, b]
            costs[a] = costs[:, a] = merged / (sizes[a] + sizes[b] + sizes)
            costs[b] = costs[:, b] = np.inf
            sizes[a] += sizes[b]
            group[group == b] = a
    drops = -np.diff(np.log(np.array(heights[::-1][:10]) + 1e-12))
    return Segmentation(int(drops.argmax()) + 2 if len(drops) else 1, np.array(partitions[::-1]))
