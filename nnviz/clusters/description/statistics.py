"""Each cluster's statistics in the columns' own units, and how well each column tells the clusters apart."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from nnviz.clusters.categories import category_codes
from nnviz.clusters.description.columns import (
    describing_categories,
    numbers_of,
    numeric_columns,
    trained_columns,
    without_dust,
)
from nnviz.clusters.find import Clustering
from nnviz.errors import InputError
from nnviz.i18n import _

QUANTILES = {"least": 0, "p5": 0.05, "lower": 0.25, "median": 0.5, "upper": 0.75, "p95": 0.95, "greatest": 1}
STATISTICS = ("count", "mean", "deviation", *QUANTILES)
MOST_VALUES = 30  # of one column of categories


def row_clusters(result: Clustering) -> np.ndarray:
    """The cluster of each row that is on the map."""
    return result.unit_labels[result.mapped.winners]


def check_columns(names: Sequence[str], offered: Sequence[str]) -> None:
    if unknown := [name for name in names if name not in offered]:
        message = _("“{column}” can't be shown here. Choose from: {names}.")
        raise InputError(message.format(column=unknown[0], names=", ".join(offered[:MOST_VALUES]) or "–"))


def statistics(result: Clustering, columns: Sequence[str] | None = None) -> pd.DataFrame:
    """A line for each numeric column and cluster, where cluster 0 is all rows. Blanks are left out."""
    offered = numeric_columns(result.mapped)
    columns = offered if columns is None else list(columns)
    check_columns(columns, offered)
    clusters = row_clusters(result)
    groups = [np.flatnonzero(clusters == number) for number in range(1, result.count + 1)]
    lines = []
    for column in columns:
        values = numbers_of(result.mapped, column)
        lines += [_described(values), *(_described(values[rows]) for rows in groups)]
    index = pd.MultiIndex.from_product([columns, range(result.count + 1)], names=["column", "cluster"])
    return pd.DataFrame(lines, index, STATISTICS, dtype=float).astype({"count": int})


def _described(values: np.ndarray) -> list[float]:
    values = np.sort(values[~np.isnan(values)])
    if not len(values):
        return [0, *[np.nan] * (len(STATISTICS) - 1)]
    last = len(values) - 1
    quantiles = np.interp([share * last for share in QUANTILES.values()], np.arange(len(values)), values)
    figures = [values.mean(), values.std(ddof=1) if last else np.nan, *quantiles[1:-1]]
    mean, deviation, *middle = without_dust(figures, max(-values[0], values[-1]))
    return [len(values), mean, deviation, values[0], *middle, values[-1]]


def category_columns(result: Clustering) -> list[str]:
    """The columns of categories, those that were trained on first."""
    numeric = set(numeric_columns(result.mapped))
    trained = [name for name in trained_columns(result.mapped) if name not in numeric]
    return trained + describing_categories(result.mapped)


def category_values(result: Clustering, column: str) -> list[str]:
    """A column's commonest values, the commonest first."""
    return category_codes(result.mapped.frame[column])[1][:MOST_VALUES]


def category_counts(result: Clustering, column: str) -> pd.DataFrame:
    """clusters × all of the column's values, the commonest first."""
    codes, values = category_codes(result.mapped.frame[column])
    cells = ((row_clusters(result) - 1) * len(values) + codes)[codes >= 0]
    counts = np.bincount(cells, minlength=result.count * len(values)).reshape(result.count, len(values))
    return pd.DataFrame(counts, range(1, result.count + 1), values)


def ranking(result: Clustering) -> pd.DataFrame:
    """The share of each column's variation that lies between the clusters, the greatest first.

    For numbers this is η², after any logarithm that the map took. For categories it is the same share of their 0/1
    indicators, which is Goodman and Kruskal's τ.
    """
    totals, explained = result.totals, {}
    counts, scores = totals.counts_and_scores(result.unit_labels)
    between = (counts * scores**2).sum(axis=0) / np.maximum(counts.sum(axis=0), 1)
    for measure, share in zip(totals.measures, between.tolist(), strict=True):
        if measure.category is None:
            explained[measure.column] = share
    explained |= {name: _tau(category_counts(result, name).to_numpy()) for name in category_columns(result)}
    ranked = pd.DataFrame({"explained": pd.Series(explained).clip(0, 1).round(12)}).rename_axis("column")
    ranked["trained"] = ranked.index.isin(trained_columns(result.mapped))
    return ranked.sort_values("explained", ascending=False, kind="stable")


def _tau(counts: np.ndarray) -> float:
    def variation(groups: np.ndarray) -> float:
        sizes = groups.sum(axis=1)
        return float((sizes - (groups**2).sum(axis=1) / np.maximum(sizes, 1)).sum())

    total = variation(counts.sum(axis=0, keepdims=True))
    return 1 - variation(counts) / total if total else 0.0


def most_telling(result: Clustering, columns: Sequence[str], most: int) -> list[str]:
    """Those of the columns that tell the clusters apart best, still in their order."""
    if len(columns) <= most:
        return list(columns)
    ranked = ranking(result).index
    best = set(ranked[ranked.isin(columns)][:most])
    return [name for name in columns if name in best]


def compared_means(result: Clustering, most: int) -> tuple[list[int], np.ndarray, np.ndarray]:
    """The measures that differ most, as indices into `result.totals.measures`, with their means and gaps.

    Means are (all rows, then each cluster) × measures. Gaps are clusters × measures, in standard deviations.
    """
    totals = result.totals
    regions = [result.unit_labels > 0, *(result.unit_labels == number for number in range(1, result.count + 1))]
    means, scores = map(np.array, zip(*map(totals.means, regions), strict=True))
    # A gap points the way that the quoted mean does, though a logarithm may have measured its length.
    gaps = np.nan_to_num(np.copysign(scores[1:], means[1:] - means[0]))
    sizes = np.bincount(result.unit_labels, result.mapped.hits, result.count + 1)[1:]
    shown = np.argsort(-sizes @ gaps**2, kind="stable")[:most]
    return shown.tolist(), means[:, shown], gaps[:, shown]
