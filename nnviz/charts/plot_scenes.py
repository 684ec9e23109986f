"""The figures that aren't maps: spreads, profiles, the ranking of columns, the indices and the course of training."""

from collections.abc import Sequence

import numpy as np

from nnviz.charts.scenes import WIDE_RANGE, Bars, Boxes, Line, Scene, Series
from nnviz.charts.style import tints
from nnviz.clusters.description.columns import numeric_columns
from nnviz.clusters.description.statistics import compared_means, most_telling, ranking, statistics
from nnviz.clusters.description.summary import cluster_titles, selection_note
from nnviz.clusters.description.tables import INDEX_TITLES
from nnviz.clusters.find import Clustering
from nnviz.clusters.mapping import TrainedMap
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.quality import quantization_error
from nnviz.wording import percent

MOST_SPREADS = 12
MOST_RANKED = 20
MOST_BARS = 48
MOST_NAMED_BOXES, LONGEST_BOX_NAMES = 6, 30  # The names of all boxes together, in letters.
ROWS_FOR_CURVE = 2_000
TRAINED, UNTRAINED = (66, 122, 232), (176, 184, 200)


def spreads(result: Clustering, *, columns: Sequence[str] | None = None) -> Scene:
    """For each column, a box for each cluster."""
    numeric = numeric_columns(result.mapped)
    shown = most_telling(result, numeric, MOST_SPREADS) if columns is None else columns
    if not 0 < len(shown) <= MOST_SPREADS:
        message = _("This figure takes 1 to {most} columns, not {count}.")
        raise InputError(message.format(most=MOST_SPREADS, count=len(shown)))
    found, colours = statistics(result, shown), tints(np.arange(result.count))
    logged = {feature.column for feature in result.mapped.features if feature.knee is not None}
    numbers = [str(number) for number in range(1, result.count + 1)]
    names_fit = result.names and result.count * max(map(len, result.names)) <= LONGEST_BOX_NAMES
    panels = []
    for column in dict.fromkeys(shown):
        boxes = found.loc[column].iloc[1 : result.count + 1]
        is_logarithmic = column in logged and 0 < WIDE_RANGE * boxes["p5"].min() < boxes["p95"].max()
        panels.append(Boxes(column, result.names if names_fit else numbers, colours, boxes, is_logarithmic))
    key = zip(map(" ".join, zip(numbers, result.names, strict=False)), colours, strict=False)
    note = selection_note(len(shown), len(numeric)) if columns is None else ""
    across = 2 if len(panels) <= 4 or result.count > MOST_NAMED_BOXES else 3
    return Scene(panels, across, () if names_fit else tuple(key), note)


def profiles(result: Clustering) -> Scene:
    """How far each cluster's mean lies from the overall mean."""
    measures, titles = result.totals.measures, cluster_titles(result)
    shown, means, gaps = compared_means(result, max(2, min(MOST_SPREADS, MOST_BARS // result.count)))
    colours, series = tints(np.arange(result.count)), []
    written = zip(*map(result.totals.texts, shown, means[1:].T.tolist()), strict=True)
    for title, colour, texts, lengths in zip(titles, colours, written, gaps, strict=True):
        series.append(Series(title, np.tile(colour, (len(shown), 1)), lengths, texts))
    bars = Bars([measures[i].name for i in shown], tuple(series), _("Standard deviations from the overall mean"))
    return Scene([bars], key=tuple(zip(titles, colours, strict=True)), note=selection_note(len(shown), len(measures)))


def ranked_columns(result: Clustering) -> Scene:
    ranked = ranking(result)
    shown = ranked.head(MOST_RANKED)
    shares, trained = shown["explained"].to_numpy(), shown["trained"].to_numpy()
    series = Series("", np.where(trained[:, None], TRAINED, UNTRAINED), 100 * shares, list(map(percent, shares)))
    key = () if trained.all() else ((_("Trained on"), TRAINED), (_("Not trained on"), UNTRAINED))
    bars = Bars(list(shown.index), (series,), _("Variation between clusters (%)"))
    return Scene([bars], key=key, note=selection_note(len(shown), len(ranked)))


def indices(result: Clustering) -> Scene:
    """Each index at each number of clusters."""
    table = result.indices
    if table.empty:
        raise InputError(_("These rows are too few or too alike to compare numbers of clusters."))
    marks, counts = {"suggested": result.suggested, "chosen": result.count}, table.index.to_numpy()
    panels = [
        Line(_(title), _("Clusters"), counts, table[key].to_numpy(float), result.best_counts.get(key), **marks)
        for key, title in INDEX_TITLES.items()
    ]
    return Scene(panels, across=2)


def training(result: Clustering) -> Scene:
    return Scene(training_lines(result.mapped), across=2)


def training_lines(mapped: TrainedMap) -> list[Line]:
    sample, steps = mapped.data[:: -(-len(mapped.data) // ROWS_FOR_CURVE)], [each.step for each in mapped.snapshots]
    histories = {
        _("Error: mean distance to the winner"): [quantization_error(sample, s.weights) for s in mapped.snapshots],
        _("Neighbourhood radius σ"): [each.radius for each in mapped.snapshots],
    }
    return [Line(title, step_name(mapped), np.array(steps), np.array(values)) for title, values in histories.items()]


def step_name(mapped: TrainedMap) -> str:
    return _("Epoch") if mapped.recipe.settings.algorithm == "batch" else _("Iteration")
