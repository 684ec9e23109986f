"""How a result's map was trained, told from that run's own settings so that a reader could repeat it."""

from importlib.metadata import version

import pandas as pd

from nnviz.clusters.description.columns import trained_columns
from nnviz.clusters.find import Clustering
from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import _
from nnviz.som.batch import rows_needed
from nnviz.wording import amount

MAP_REFERENCES = (
    "Kiviluoto, K. (1996). Topology preservation in self-organizing maps. Proceedings of the International Conference "
    "on Neural Networks (ICNN'96), 1, 294–299.",
    "Kohonen, T. (2001). Self-Organizing Maps (3rd ed.). Springer.",
    "Ultsch, A., & Siemon, H. P. (1990). Kohonen's self organizing feature maps for exploratory data analysis. "
    "Proceedings of the International Neural Network Conference (INNC'90), 305–308.",
)


def scaling_table(mapped: TrainedMap) -> pd.DataFrame:
    """A line for each column that was trained on. A column of categories has no one centre and spread."""
    first = {feature.column: feature for feature in reversed(mapped.features)}
    lines = []
    for column in trained_columns(mapped):
        feature = first[column]
        numbers = [feature.centre, feature.spread] if feature.category is None else [float("nan")] * 2
        lines.append(
            [column, str(getattr(feature, "treatment", "standard")), *numbers, int(mapped.frame[column].isna().sum())]
        )
    return pd.DataFrame(lines, columns=[_("Column"), _("Scaling"), _("Centre"), _("Divisor"), _("Blank cells")])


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
    if settings.algorithm == "online":
        order = _("The rows come in random order.") if settings.shuffle else _("The rows come in a fixed order.")
        sentences.append(order)
    elif settings.sample_rows and rows_needed(mapped.lattice, start.radius, settings.neighborhood) < len(mapped.data):
        sentences.append(_("While the radius is wide, an epoch uses a random sample of the rows. The last uses all."))
    return " ".join(sentences)
