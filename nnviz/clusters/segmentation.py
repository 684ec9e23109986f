"""Clusters as regions of the map: the groups that the data have, or any other number that the user asks for."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nnviz.clusters.categories import are_unrelated
from nnviz.clusters.features import ROWS_FOR_SHAPE
from nnviz.clusters.groups import find_groups
from nnviz.clusters.links import Links, link_units
from nnviz.clusters.mapping import TrainedMap
from nnviz.clusters.regroup import join_down_to, split_up_to
from nnviz.i18n import _
from nnviz.som.checks import check_count
from nnviz.som.lattice import Lattice
from nnviz.som.threads import single_threaded_blas
from nnviz.som.training import Settings, train
from nnviz.som.winners import find_winners

MOST_CLUSTERS = 50
RESAMPLES, RESAMPLED_SHARE, MOST_RESAMPLED_ROWS, RESAMPLE_EPOCHS = 3, 0.8, 1_000, 10


@dataclass(frozen=True, eq=False, repr=False)
class Segmentation:
    """`groups` and `hits` have an entry for each node of `links`. Every unit shares the cluster of one node."""

    links: Links
    groups: np.ndarray
    hits: np.ndarray
    node_of_unit: np.ndarray
    lattice: Lattice
    seed: int | None = None

    @property
    def suggested(self) -> int:
        """How many groups the data have. 1 means that they have none."""
        return min(int(self.groups.max()) + 1, MOST_CLUSTERS)

    @property
    def most(self) -> int:
        """The largest number of clusters on offer."""
        return min(len(self.groups), MOST_CLUSTERS)

    @cached_property
    def resampled(self) -> list[tuple["Segmentation", np.ndarray]]:
        """New maps of random parts of the sample, each with every sampled row's winner. They serve for any count."""
        rows, rng, found = self.links.rows, np.random.default_rng(self.seed), []
        size = min(max(2, round(RESAMPLED_SHARE * len(rows))), MOST_RESAMPLED_ROWS)
        for _resample in range(RESAMPLES):
            chosen = rng.choice(len(rows), size, replace=False)
            *_earlier, last = train(rows[chosen], Settings(epochs=RESAMPLE_EPOCHS))
            winners = find_winners(rows, last.weights)
            found.append((_segment_map(rows[chosen], last.weights, winners[chosen], last.lattice, rng), winners))
        return found

    def unit_labels(self, k: int) -> np.ndarray:
        """Each unit's cluster, from 1 (the most rows) to k."""
        check_count(_("The number of clusters"), k, 1, self.most)
        points, clusters = self.links.weights[self.links.units], self.groups
        if k <= clusters.max():
            clusters = join_down_to(k, points, self.hits, clusters, self.node_of_unit[self.lattice.edges.T])
        elif k > clusters.max() + 1:
            with single_threaded_blas():
                clusters = split_up_to(k, points, self.hits, clusters)
        rank = np.argsort(-np.bincount(clusters, self.hits), kind="stable").argsort()
        return rank[clusters[self.node_of_unit]] + 1


def segment(mapped: TrainedMap) -> Segmentation:
    seed = mapped.recipe.settings.random_state
    found = _segment_map(mapped.data, mapped.weights, mapped.winners, mapped.lattice, np.random.default_rng(seed))
    groups = np.zeros_like(found.groups) if _only_unrelated_categories(mapped) else found.groups
    return replace(found, groups=groups, seed=seed)


def _only_unrelated_categories(mapped: TrainedMap) -> bool:
    """Gaps part every combination of answers from the next, but that makes groups only if the answers go together."""
    if any(feature.category is None for feature in mapped.features):
        return False
    rows = mapped.data[:: len(mapped.data) // ROWS_FOR_SHAPE + 1]
    indicators = rows * [feature.spread for feature in mapped.features]
    return are_unrelated(indicators, np.unique([feature.column for feature in mapped.features], return_inverse=True)[1])


def _segment_map(
    data: np.ndarray, weights: np.ndarray, winners: np.ndarray, lattice: Lattice, rng: np.random.Generator
) -> Segmentation:
    with single_threaded_blas():
        links = link_units(data, weights, winners, rng)
        groups = find_groups(links)
    hits = np.bincount(winners, minlength=lattice.units)
    node_of_unit = np.full(lattice.units, -1)
    node_of_unit[links.units] = np.arange(len(links.units))
    if (unsampled := np.flatnonzero((hits > 0) & (node_of_unit < 0))).size:
        node_of_unit[unsampled] = find_winners(links.weights[unsampled], links.weights[links.units])
    _fill_empty_units(node_of_unit, links.weights, lattice)
    return Segmentation(links, groups, np.bincount(node_of_unit, hits), node_of_unit, lattice)


def _fill_empty_units(node_of_unit: np.ndarray, weights: np.ndarray, lattice: Lattice) -> None:
    """Ring by ring, each unit without rows follows its most similar neighbour, so that it never becomes an island."""
    edges = np.vstack([lattice.edges, lattice.edges[:, ::-1]])
    edges = edges[np.linalg.norm(weights[edges[:, 0]] - weights[edges[:, 1]], axis=1).argsort(kind="stable")]
    while (edges := edges[node_of_unit[edges[:, 0]] < 0]).size:
        empty, settled = edges[node_of_unit[edges[:, 1]] >= 0].T
        units, shortest = np.unique(empty, return_index=True)
        node_of_unit[units] = node_of_unit[settled[shortest]]
