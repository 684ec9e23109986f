"""How a result's map was trained, told from that run's own settings so that a reader could repeat it."""

from collections.abc import Iterator
from importlib.metadata import version

import numpy as np
import pandas as pd

from nnviz.clusters.description.columns import trained_columns
from nnviz.clusters.features import OUTLYING
from nnviz.clusters.find import Clustering
from nnviz.clusters.mapping import FEWEST_TO_SAMPLE, TrainedMap
from nnviz.i18n import N_, _
from nnviz.som.batch import rows_needed
from nnviz.wording import amount

MAP_REFERENCES = (
    "Kiviluoto, K. (1996). Topology preservation in self-organizing maps. Proceedings of the International Conference "
    "on Neural Networks (ICNN'96), 1, 294–299.",
    "Kohonen, T. (2001). Self-Organizing Maps (3rd ed.). Springer.",
    "Ultsch, A., & Siemon, H. P. (1990). Kohonen's self organizing feature maps for exploratory data analysis. "
    "Proceedings of the International Neural Network Conference (INNC'90), 305–308.",
)


SCALINGS = {
    "standard": N_("The centre is the column's mean and the divisor its standard deviation (with n)."),
    "log": N_("The centre is the mean and the divisor the standard deviation (with n), both on a logarithmic scale."),
    "range": N_("The centre is the column's minimum and the divisor its range."),
    "robust": N_("The centre is the column's median and the divisor its interquartile range."),
    "none": N_("No scaling was asked for, so columns with large values weigh most."),
}


def scaling_sentences(mapped: TrainedMap) -> str:
    scaling = mapped.recipe.scaling
    sentences = [_(SCALINGS["standard"]), *_exceptions(mapped)] if scaling == "auto" else [_(SCALINGS[scaling])]
    if mapped.recipe.weights:
        sentences.append(_("Each divisor is then divided by the weight that the analyst gave its column."))
    if len(mapped.distinct) < len(mapped.data):
        learned = _("The scaling and the map were learned from {count} distinct rows, and all rows were then placed.")
        sentences.append(learned.format(count=amount(len(mapped.distinct))))
    return " ".join(sentences)


def _exceptions(mapped: TrainedMap) -> Iterator[str]:
    """Where automatic scaling left plain standard scores, in this table."""
    features, weights = mapped.features, mapped.recipe.weights
    if any(feature.knee is not None for feature in features):
        yield _("A skewed amount is first transformed by asinh, which is like a logarithm but is defined at 0.")
    if any(feature.fences is not None for feature in features):
        yield _("A value more than {count} deviations out counts as lying at that limit.").format(count=OUTLYING)
    unfenced = ((each, values) for each, values in zip(features, mapped.data.T, strict=True) if each.fences is None)
    if any(
        not np.isclose(np.nanstd(values[mapped.distinct]), weights.get(each.column, 1)) for each, values in unfenced
    ):
        yield _(
            "Some divisors differ from this. The two values of a yes/no column, like two categories, lie √2 apart. A "
            "column with a clear gap counts more, and a yes/no or category column unrelated to all others counts less."
        )


def scaling_table(mapped: TrainedMap) -> pd.DataFrame:
    """A line for each column that was trained on. All values of a category are scaled alike."""
    lines = []
    for column, feature in {feature.column: feature for feature in mapped.features}.items():
        treatment = feature.treatment if feature.category is None else _("a 0/1 input for each value")
        lines.append([column, treatment, feature.centre, feature.spread, int(mapped.frame[column].isna().sum())])
    return pd.DataFrame(lines, columns=[_("Column"), _("Treatment"), _("Centre"), _("Divisor"), _("Blank cells")])


def settings_lines(result: Clustering) -> list[tuple[str, str]]:
    mapped = result.mapped
    settings, lattice, start, end = mapped.recipe.settings, mapped.lattice, mapped.snapshots[0], mapped.snapshots[-1]
    is_batch = settings.algorithm == "batch"
    starts = {"pca": _("Principal axes"), "random": _("Random"), "sample": _("Random rows")}
    size = _("{rows} × {columns} = {count}").format(
        rows=lattice.rows, columns=lattice.cols, count=amount(lattice.units)
    )
    lines = [
        (_("Rows"), amount(len(mapped.winners))),
        (_("Inputs"), amount(len(mapped.features))),
        (_("Neurons"), size),
        (_("Cells"), _("Hexagons") if lattice.kind == "hex" else _("Squares")),
        (_("Edges"), _("Joined: a torus") if lattice.toroidal else _("Flat")),
        (_("Starting weights"), starts[settings.init] if isinstance(settings.init, str) else _("Given by the analyst")),
        (_("Algorithm"), _("Batch") if is_batch else _("Online")),
        (_("Epochs") if is_batch else _("Iterations"), amount(end.total)),
        (_("Neighbourhood"), _("Gaussian") if settings.neighborhood == "gaussian" else _("Bubble")),
        (_("Neighbourhood radius σ"), _falling(start.radius, end.radius)),
    ]
    if start.rate is not None and end.rate is not None:
        lines.append((_("Learning rate α"), _falling(start.rate, end.rate)))
    lines += [
        (_("Weight of “{column}”").format(column=column), amount(weight))
        for column, weight in mapped.recipe.weights.items()
    ]
    lines.append((_("Clusters"), str(result.count)))
    if result.order is not None:
        lines.append((_("Numbered by the mean of"), result.order))
    seed = _("None") if settings.random_state is None else str(settings.random_state)
    return [*lines, (_("Seed"), seed), (_("Software"), f"nnviz {version('nnviz')}")]


def _falling(start: float, end: float) -> str:
    return _("from {start} to {end}").format(start=amount(start, 4), end=amount(end, 4))


def map_sentences(mapped: TrainedMap) -> str:
    """What the map is, and how a winner is found."""
    lattice, sentences = mapped.lattice, []
    sentence = _(
        "A self-organizing map (Kohonen, 2001) of {rows} × {columns} neurons was trained on the scaled rows. Each "
        "neuron has a weight for each input. A row's winner is the neuron whose weights are nearest to it, by "
        "Euclidean distance."
    )
    sentences.append(sentence.format(rows=lattice.rows, columns=lattice.cols))
    if mapped.frame[trained_columns(mapped)].isna().any(axis=None):
        sentences.append(_("Blank cells are not filled in: a row's distance is taken over the values that it has."))
    return " ".join(sentences)


def update_rule(mapped: TrainedMap) -> tuple[str, str]:
    """In words, and as a formula in which _{…} is a subscript."""
    if mapped.recipe.settings.algorithm == "batch":
        words = _(
            "Training took {count} epochs of the batch algorithm. In each, every row x finds its winner c, and the "
            "weights w of every neuron j become a weighted mean of the rows:"
        )
        formula = "w_{j} = Σ_{x} Θ_{cj} x / Σ_{x} Θ_{cj}"
    else:
        words = _(
            "Training took {count} iterations of the online algorithm. In each, one row x finds its winner c, and the "
            "weights w of every neuron j move towards that row at the learning rate α:"
        )
        formula = "w_{j} ← w_{j} + α Θ_{cj} (x − w_{j})"
    return words.format(count=amount(mapped.snapshots[-1].total)), formula


def schedule_sentences(mapped: TrainedMap) -> str:
    settings, start, end = mapped.recipe.settings, mapped.snapshots[0], mapped.snapshots[-1]
    if settings.neighborhood == "gaussian":
        shape = _("The neighbourhood is Θ = exp(−d² / 2σ²), where d is the distance from c to j on the map.")
    else:
        shape = _("The neighbourhood Θ is 1 for the neurons within σ of the winner on the map, and 0 for the others.")
    if start.radius and end.radius:
        fall = _("The radius σ goes from {start} to {end}, by the same factor at each step.")
    else:
        fall = _("The radius σ goes from {start} to {end}, by the same amount at each step.")
    sentences = [shape, fall.format(start=amount(start.radius), end=amount(end.radius))]
    needed, rows = rows_needed(mapped.lattice, start.radius, settings.neighborhood), len(mapped.distinct)
    if settings.algorithm == "online":
        order = _("The rows come in random order.") if settings.shuffle else _("The rows come in a fixed order.")
        sentences.append(order)
    elif settings.sample_rows and rows >= FEWEST_TO_SAMPLE and needed < rows:
        sentences.append(_("While the radius is wide, an epoch uses a random sample of the rows. The last uses all."))
    return " ".join(sentences)
