"""A map cut into any number of clusters, and the number that suits its rows best."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Self

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, pairwise_distances, silhouette_score
from threadpoolctl import ThreadpoolController

from nnviz.clusters.discriminant import group_means, membership, settled
from nnviz.clusters.groups import find_groups
from nnviz.clusters.mapping import TrainedMap
from nnviz.clusters.sample import Sample
from nnviz.i18n import _
from nnviz.som.checks import check_count
from nnviz.som.lattice import Lattice
from nnviz.som.threads import single_threaded_blas

MOST_CLUSTERS = 50
MOST_SEGMENTS, LEAST_SEGMENT = 6, 0.05
STARTS, STARTS_FOR_FEW, FEW_ROWS = 4, 20, 400  # Few rows leave k-means many poor ends, and cost it little.
RESAMPLES, RESAMPLED_SHARE, MOST_RESAMPLED_ROWS = 3, 0.8, 1_000


_libraries = cache(ThreadpoolController)


@contextmanager
def one_thread() -> Iterator[None]:
    """On a sample, threads only wait for each other, the longer the busier the machine."""
    with single_threaded_blas(), _libraries().select(user_api="openmp").limit(limits=1):
        yield


@dataclass(frozen=True, eq=False, repr=False)
class Cuts:
    """The sample's rows are divided, and each unit goes with most of its rows. So clusters are regions of the map."""

    mapped: TrainedMap
    sample: Sample
    _made: dict[int, np.ndarray] = field(default_factory=dict, init=False)

    @cached_property
    @one_thread()
    def groups(self) -> np.ndarray:
        return find_groups(self.sample)

    @property
    def natural(self) -> bool:
        return bool(self.groups.any()) and self.most > 1

    @cached_property
    def most(self) -> int:
        """The largest number of clusters on offer."""
        return min(len(np.unique(self.sample.units)), self.sample.distinct_count, MOST_CLUSTERS)

    @cached_property
    @one_thread()
    def suggested(self) -> int:
        """The number of groups; or, of a few segments with none tiny, those with the best silhouette."""
        if self.natural:
            return min(int(self.groups.max()) + 1, self.most)
        distances = pairwise_distances(self.mapped.filled(self.sample.chosen))

        def merit(count: int) -> tuple[float, float, int]:
            labels = self.labels_at(self.sample.chosen, count)
            smallest = min(np.bincount(labels)[1:].min() / len(labels), LEAST_SEGMENT)
            return smallest, round(silhouette(distances, labels), 9), count

        return max(range(2, min(MOST_SEGMENTS, self.most) + 1), key=merit, default=1)

    def map_for(self, count: int) -> TrainedMap:
        check_count(_("The number of clusters"), count, 1, self.most)
        return self.mapped

    @one_thread()
    def unit_labels(self, count: int) -> np.ndarray:
        """Each unit's cluster, from 1 to `count`, in no special order."""
        if count not in self._made:
            self._made[count] = 1 + self._by_vote(self._divided(count), count)
        return self._made[count]

    def labels_at(self, rows: np.ndarray, count: int) -> np.ndarray:
        """The clusters of these of the map's rows."""
        return self.unit_labels(count)[self.mapped.winners[rows]]

    def stability(self, count: int) -> float:
        """How well random parts of the sample, each divided on its own, agree with these clusters."""
        scores = []
        for part in self._resampled:
            rows = part.sample.chosen
            scores.append(adjusted_rand_score(self.labels_at(rows, count), part.labels_at(rows, min(count, part.most))))
        return max(0.0, float(np.mean(scores)))

    @cached_property
    def _resampled(self) -> list[Self]:
        rng, size = np.random.default_rng(self.mapped.recipe.settings.random_state), len(self.sample.rows)
        kept = min(round(RESAMPLED_SHARE * size), MOST_RESAMPLED_ROWS)
        parts = (self.sample.part(rng.permutation(size)[:kept]) for _resample in range(RESAMPLES))
        return [replace(self, mapped=replace(self.mapped, distinct=part.chosen), sample=part) for part in parts]

    def _divided(self, count: int) -> np.ndarray:
        """k-means, which keeps to the groups: it joins only whole ones, and splits only within one."""
        rows, groups = self.sample.rows, self.groups
        if count == groups.max() + 1:
            return groups
        if count <= groups.max():
            means = group_means(rows, groups)
            return _k_means(means, count, np.bincount(groups))[groups]
        far_apart = 100 * membership(groups).toarray()
        parts = _k_means(np.hstack([rows, far_apart]), count)
        return parts if groups.any() else settled(rows, parts, blur=self.sample.blur)

    def _by_vote(self, parts: np.ndarray, count: int) -> np.ndarray:
        votes = np.zeros((self.mapped.lattice.units, count))
        np.add.at(votes, (self.sample.units, parts), 1)
        labels = np.where(votes.any(axis=1), votes.argmax(axis=1), -1)
        # Every cluster keeps a unit, even one that is outvoted everywhere.
        voters = np.flatnonzero(labels >= 0)
        unit, cluster = linear_sum_assignment(votes[voters].max(axis=1, keepdims=True) - votes[voters])
        labels[voters[unit]] = cluster
        return _spread_to_empty_units(labels, self.mapped.weights, self.mapped.lattice)


def silhouette(distances: np.ndarray, labels: np.ndarray) -> float:
    """A row that is alone in its cluster scores 0, also where all are."""
    return silhouette_score(distances, labels, metric="precomputed") if 1 < len(set(labels)) < len(labels) else 0.0


def _k_means(points: np.ndarray, count: int, weights: np.ndarray | None = None) -> np.ndarray:
    starts = STARTS_FOR_FEW if len(points) <= FEW_ROWS else STARTS
    return KMeans(count, n_init=starts, random_state=0).fit_predict(points, sample_weight=weights)


def _spread_to_empty_units(labels: np.ndarray, weights: np.ndarray, lattice: Lattice) -> np.ndarray:
    """Ring by ring, each unit without votes follows its most similar neighbour, so that it never becomes an island."""
    edges = np.vstack([lattice.edges, lattice.edges[:, ::-1]])
    edges = edges[np.linalg.norm(weights[edges[:, 0]] - weights[edges[:, 1]], axis=1).argsort(kind="stable")]
    while (edges := edges[labels[edges[:, 0]] < 0]).size:
        empty, labelled = edges[labels[edges[:, 1]] >= 0].T
        units, shortest = np.unique(empty, return_index=True)
        labels[units] = labels[labelled[shortest]]
    return labels
