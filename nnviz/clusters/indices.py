"""The usual indices for choosing a number of clusters, and how k-means and Ward's method would do."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, ward
from scipy.spatial.distance import cdist
from sklearn import metrics
from sklearn.cluster import KMeans

from nnviz.clusters.cuts import Cuts, one_thread, silhouette
from nnviz.clusters.sample import MOST_ROWS, NEIGHBOURS

FEWEST_COUNTS = 10
# `within` falls with every further cluster, so it has no best.
HIGHER_IS_BETTER = {
    "silhouette": True,
    "davies_bouldin": False,
    "calinski_harabasz": True,
    "dunn": True,
    "connectivity": False,
    "stability": True,
}
COLUMNS = ("silhouette", "davies_bouldin", "calinski_harabasz", "dunn", "connectivity", "within", "stability")


@dataclass(frozen=True, eq=False, repr=False)
class Indices:
    cuts: Cuts

    @cached_property
    def rows(self) -> np.ndarray:
        """Which of the map's rows are measured: all of them, or the sample of a long table."""
        count = len(self.cuts.mapped.data)
        return np.arange(count) if count <= MOST_ROWS else self.cuts.sample.chosen

    @cached_property
    @one_thread()
    def by_count(self) -> pd.DataFrame:
        cuts, data = self.cuts, self.cuts.mapped.filled(self.rows)
        counts = pd.RangeIndex(2, min(max(FEWEST_COUNTS, cuts.suggested + 1), cuts.most, len(data) - 1) + 1)
        distances = cdist(data, data)
        nearest = _nearest_rows(distances)

        def measured(count: int) -> dict[str, float]:
            labels = cuts.labels_at(self.rows, count)
            return _usual_indices(data, distances, labels) | {
                "dunn": _dunn(distances, labels),
                "connectivity": float(((labels[nearest] != labels[:, None]) / (1 + np.arange(nearest.shape[1]))).sum()),
                "within": sum(data[labels == each].var(axis=0).sum() * np.sum(labels == each) for each in set(labels)),
                "stability": cuts.stability(count),
            }

        return pd.DataFrame(map(measured, counts), counts.rename("clusters"), list(COLUMNS), float)

    @property
    def best_counts(self) -> dict[str, int]:
        table = self.by_count.dropna(axis=1, how="all")
        scores = {name: table[name] * (1 if up else -1) for name, up in HIGHER_IS_BETTER.items() if name in table}
        return {name: int(score.idxmax()) for name, score in scores.items()}

    @one_thread()
    def rivals(self, count: int) -> pd.DataFrame:
        data, labels = self.cuts.mapped.filled(self.rows), self.cuts.labels_at(self.rows, count)
        cuts = {
            "map": labels,
            "k-means": KMeans(count, n_init=10, random_state=0).fit_predict(data),
            "ward": fcluster(ward(data), count, "maxclust") if len(data) > 1 else labels,
        }
        distances = cdist(data, data)
        scores = {
            name: _usual_indices(data, distances, cut) | {"agreement": metrics.adjusted_rand_score(labels, cut)}
            for name, cut in cuts.items()
        }
        return pd.DataFrame.from_dict(scores, orient="index")


def _usual_indices(data: np.ndarray, distances: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    if not 1 < len(set(labels)) < len(labels):
        return dict.fromkeys(COLUMNS[:3], np.nan)
    return {
        "silhouette": silhouette(distances, labels),
        "davies_bouldin": metrics.davies_bouldin_score(data, labels),
        "calinski_harabasz": metrics.calinski_harabasz_score(data, labels),
    }


def _dunn(distances: np.ndarray, labels: np.ndarray) -> float:
    together = labels == labels[:, None]
    widest = distances.max(where=together, initial=0)
    return float(distances.min(where=~together, initial=np.inf) / widest) if widest else np.nan


def _nearest_rows(distances: np.ndarray) -> np.ndarray:
    """Of equally near rows the earlier comes first, as in R's clValid."""
    others = (row.argsort(kind="stable")[: NEIGHBOURS + 1] for row in distances)
    return np.array([order[order != row][:NEIGHBOURS] for row, order in enumerate(others)])
