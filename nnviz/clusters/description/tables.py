"""A result's tables, under headers in the reader's language. The page, the workbook and the reports all show these."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nnviz.clusters.description.moves import Panel, row_names
from nnviz.clusters.description.statistics import MOST_VALUES, category_counts, ranking, row_clusters, statistics
from nnviz.clusters.description.summary import cluster_titles
from nnviz.clusters.find import Clustering
from nnviz.i18n import N_, _

STATISTIC_TITLES = {
    "count": N_("Valid n"),
    "mean": N_("Mean"),
    "median": N_("Median"),
    "deviation": N_("Std. deviation"),
    "least": N_("Minimum"),
    "greatest": N_("Maximum"),
}
INDEX_TITLES = {
    "silhouette": N_("Silhouette"),
    "davies_bouldin": N_("Davies–Bouldin"),
    "calinski_harabasz": N_("Calinski–Harabasz"),
    "dunn": N_("Dunn"),
    "connectivity": N_("Connectivity"),
    "within": N_("Sum of squares"),
    "stability": N_("Stability"),
}
RIVAL_TITLES = {"map": N_("This map"), "k-means": N_("k-means"), "ward": N_("Ward")}


def with_clusters(result: Clustering, numbers: np.ndarray) -> dict[str, object]:
    """The columns that say which cluster each line is about: its number, and its name if it has one."""
    columns: dict[str, object] = {_("Cluster"): numbers}
    if result.names:
        columns[_("Cluster name")] = np.array(result.names, object)[numbers - 1]
    return columns


def sizes_table(result: Clustering) -> pd.DataFrame:
    profiles = result.profiles
    return pd.DataFrame(
        with_clusters(result, np.arange(1, result.count + 1))
        | {
            _("Rows"): [each.size for each in profiles],
            _("Share (%)"): [round(100 * each.share, 1) for each in profiles],
            _("What sets it apart"): [each.sentence(each.traits + each.categories[:1]) for each in profiles],
        }
    )


def statistics_table(
    result: Clustering, cluster: int | None = None, columns: Sequence[str] | None = None
) -> pd.DataFrame:
    """For one cluster, where 0 is all rows; or by default for each of them."""
    found = statistics(result, columns).reset_index()
    titles = {"column": _("Column"), "cluster": _("Cluster")} | {key: _(text) for key, text in STATISTIC_TITLES.items()}
    if cluster is not None:
        found = found[found["cluster"] == cluster].reset_index(drop=True)
        del titles["cluster"]
    found["cluster"] = np.array([_("Overall"), *cluster_titles(result)], object)[found["cluster"]]
    return found[list(titles)].rename(columns=titles)


def shares_table(result: Clustering, columns: Sequence[str], most: int = MOST_VALUES) -> pd.DataFrame:
    """The percentage of all rows, and of each cluster's rows, that hold each of a column's commonest values."""
    sizes, lines = np.array([each.size for each in result.profiles]), []
    for column in columns:
        for value, counts in category_counts(result, column).iloc[:, :most].items():
            lines.append([column, value, 100 * counts.sum() / sizes.sum(), *(100 * counts / sizes)])
    headers = [f"{title} (%)" for title in (_("Overall"), *cluster_titles(result))]
    return pd.DataFrame(lines, columns=[_("Column"), _("Value"), *headers])


def ranking_table(result: Clustering) -> pd.DataFrame:
    ranked = ranking(result)
    return pd.DataFrame(
        {
            _("Column"): ranked.index,
            _("Variation between clusters (%)"): 100 * ranked["explained"].to_numpy(),
            _("Trained on"): np.where(ranked["trained"], _("yes"), _("no")),
        }
    )


def members_table(result: Clustering, cluster: int | None = None) -> pd.DataFrame:
    """Cluster by cluster, in the table's own order. Rows are counted from 1."""
    mapped, clusters = result.mapped, row_clusters(result)
    rows = np.argsort(clusters, kind="stable") if cluster is None else np.flatnonzero(clusters == cluster)
    return pd.DataFrame(
        with_clusters(result, clusters[rows])
        | {
            _("Member"): row_names(mapped.table, mapped.positions[rows]),
            _("Row"): mapped.positions[rows] + 1,
            _("Neuron"): mapped.winners[rows],
            _("Distance"): mapped.distances[rows],
        }
    )


def indices_table(result: Clustering) -> pd.DataFrame:
    titles = {key: _(title) for key, title in INDEX_TITLES.items()}
    return result.indices[list(titles)].rename(columns=titles).rename_axis(_("Clusters")).reset_index()


def rivals_table(result: Clustering) -> pd.DataFrame:
    headers = {key: _(title) for key, title in INDEX_TITLES.items()} | {"agreement": _("Agreement with the map")}
    methods = {key: _(title) for key, title in RIVAL_TITLES.items()}
    return result.rivals.rename(index=methods, columns=headers).rename_axis(_("Method")).reset_index()


def moves_table(result: Clustering, panel: Panel) -> pd.DataFrame:
    titles, counts = cluster_titles(result), panel.moves(result).to_numpy().tolist()
    headers = [_("From cluster"), *(_("To {cluster}").format(cluster=title) for title in titles)]
    return pd.DataFrame([[title, *line] for title, line in zip(titles, counts, strict=True)], columns=headers)
