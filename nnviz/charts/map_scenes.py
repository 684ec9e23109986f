"""The ways to show a table's map. None of them grows with the number of rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from nnviz.charts.map_labels import badge_words, names_on_units, unit_rows, with_borders
from nnviz.charts.scenes import WIDE_RANGE, ColourBar, Key, Map, Scene
from nnviz.charts.style import DISTANCE_SCALE, EMPTY, VALUE_SCALE, Scale, shade, shortened, tints
from nnviz.clusters.categories import category_codes, plain_spelling
from nnviz.clusters.description.columns import numbers_of, without_dust
from nnviz.clusters.description.moves import find_panel
from nnviz.clusters.description.statistics import check_columns, compared_means
from nnviz.clusters.description.summary import cluster_titles, selection_note
from nnviz.clusters.find import Clustering
from nnviz.clusters.mapping import TrainedMap
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.quality import u_matrix
from nnviz.tables.table import Role
from nnviz.wording import amount, percent

MOST_VALUES_IN_KEY = 12
MOST_COUNTS_WRITTEN = 20  # cells along the longer side
MOST_PLANES = 20
MOST_FANS = 600
# Okabe and Ito's colours, which colour-blind readers tell apart.
FAN_COLOURS = np.frombuffer(bytes.fromhex("0072b2 d55e00 009e73 cc79a7 56b4e9 e69f00 3c3c46 f0e442"), "u1").reshape(
    -1, 3
)
COUNT_SCALE = ((255, 244, 214), (250, 196, 120), (226, 120, 52), (160, 52, 28))
RIDGE_BORDER = (226, 120, 32)


def cluster_map(
    result: Clustering, *, column: str | None = None, category: str | None = None, found_units: Sequence[int] = ()
) -> Scene:
    """Coloured by cluster; by a column's mean or commonest value in each unit; or by the share of one category."""
    mapped = result.mapped
    cells, key = _by_cluster(result) if column is None else _by_column(result, column, category)
    texts = names_on_units(mapped)
    notes = [f"{note}\n{rows}" for note, rows in zip(cells.notes, unit_rows(mapped), strict=True)]
    words = badge_words(result) if column is None and (result.names or not texts) else None
    outlined = with_borders(replace(cells, title=_map_title(column, category)), result, words, aside=bool(texts))
    key = () if words and all(words) else key
    return Scene([replace(outlined, notes=notes, hits=mapped.hits, texts=texts, starred=found_units)], key=key)


def _map_title(column: str | None, category: str | None) -> str:
    return column or "" if category is None else f"{column} = {category}"


def u_matrix_map(result: Clustering, *, outlined: bool = True) -> Scene:
    lattice = result.mapped.lattice
    distances = u_matrix(result.mapped.weights, lattice).ravel()
    cells = _shaded(result.mapped, distances, DISTANCE_SCALE, (_("alike"), _("border")))
    return Scene([replace(with_borders(cells, result), border_colour=RIDGE_BORDER) if outlined else cells])


def counts_map(result: Clustering) -> Scene:
    mapped, lattice = result.mapped, result.mapped.lattice
    cells = _shaded(mapped, np.where(mapped.hits > 0, mapped.hits, np.nan), COUNT_SCALE)
    is_legible = max(lattice.rows, lattice.cols) <= MOST_COUNTS_WRITTEN
    texts = {unit: [amount(hits)] for unit, hits in enumerate(mapped.hits.tolist()) if hits and is_legible}
    return Scene([replace(with_borders(cells, result, aside=True), notes=unit_rows(mapped), texts=texts)])


def planes(result: Clustering, *, columns: Sequence[str] | None = None) -> Scene:
    """One weight of every unit, in its column's own units."""
    mapped = result.mapped
    inputs, note = _inputs(result, columns, MOST_PLANES)
    panels = [replace(_plane(mapped, index), title=mapped.features[index].name) for index in inputs]
    return Scene(panels, across=2 if len(panels) in (2, 4) else 3 if len(panels) in (3, 5, 6, 9) else 4, note=note)


def fans(result: Clustering, *, columns: Sequence[str] | None = None) -> Scene:
    """In each unit a wedge for each column, whose length runs from the map's least weight to its greatest."""
    mapped, lattice = result.mapped, result.mapped.lattice
    inputs, note = _inputs(result, columns, len(FAN_COLOURS))
    weights = mapped.weights[:, inputs]
    lengths = 0.12 + 0.88 * (weights - weights.min(axis=0)) / np.maximum(np.ptp(weights, axis=0), 1e-300)
    stride = int(np.ceil(np.sqrt(lattice.units / MOST_FANS)))
    row, col = np.divmod(np.arange(lattice.units), lattice.cols)
    shown = (row % stride == stride // 2 % lattice.rows) & (col % stride == stride // 2 % lattice.cols)
    if stride > 1:
        note = " ".join(
            [note, _("The map is large, so one neuron in {count} has a fan.").format(count=stride**2)]
        ).strip()
    wedges, key = [], []
    for place, (index, colour) in enumerate(zip(inputs, FAN_COLOURS, strict=False)):
        angles = 2 * np.pi * np.linspace(place, place + 1, 2 + 20 // len(inputs)) / len(inputs)
        outline = np.vstack([(0, 0), np.column_stack([np.sin(angles), -np.cos(angles)])])
        reach = 0.45 * stride * lengths[shown, place, None, None]
        wedges.append((colour, lattice.coordinates[shown, None] + reach * outline))
        key.append((mapped.features[index].name, colour))
    cells = _by_cluster(result)[0]
    pale = replace(cells, colours=(255 - 0.3 * (255 - cells.colours)).astype("u1"), wedges=tuple(wedges))
    return Scene([with_borders(pale, result, aside=True)], key=tuple(key), note=note)


def path_map(result: Clustering, *, name: str) -> Scene:
    """The units that one name's rows win, in the order of time."""
    if (panel := find_panel(result.mapped.table)) is None:
        raise InputError(_("A path needs a table in which the same names recur over the years."))
    visits = panel.path(result, name)
    stays = visits.groupby((visits["unit"] != visits["unit"].shift()).cumsum())
    path = tuple((int(stay["unit"].iloc[0]), _span(stay["period"].tolist())) for _number, stay in stays)
    cells, key = _by_cluster(result)
    return Scene([replace(with_borders(cells, result, aside=True), path=path, title=name)], key=key)


def _span(periods: list[str]) -> str:
    return periods[0] if len(periods) == 1 else f"{periods[0]}–{periods[-1]}"


def _inputs(result: Clustering, names: Sequence[str] | None, most: int) -> tuple[list[int], str]:
    """Indices of the map's inputs: those named, or else those of the most telling columns."""
    features = result.mapped.features
    offered = [feature.name for feature in features]
    if names is not None:
        check_columns(names, offered)
        if not 0 < len(names) <= most:
            raise InputError(
                _("This figure takes 1 to {most} columns, not {count}.").format(most=most, count=len(names))
            )
        return [offered.index(name) for name in names], ""
    if len(features) <= most:
        return list(range(len(features))), ""
    ranked = compared_means(result, len(result.totals.measures))[0]
    return sorted([index for index in ranked if index < len(features)][:most]), selection_note(most, len(features))


def _plane(mapped: TrainedMap, index: int) -> Map:
    feature, scaled = mapped.features[index], mapped.weights[:, index]
    weights = feature.unscaled(scaled)
    weights = without_dust(weights, np.abs(weights).max())
    if feature.category is not None:
        return _shaded(mapped, np.round(100 * weights, 1), VALUE_SCALE, ("%", "%"))
    if feature.knee is not None and weights.max() > WIDE_RANGE * weights.min():
        weights = np.where(np.abs(weights) < feature.knee / 100, 0, weights)  # the faint pull of far neighbours
        return replace(_shaded(mapped, weights, VALUE_SCALE, ("", "(log)")), colours=shade(scaled, VALUE_SCALE))
    return _shaded(mapped, weights)


def _shaded(
    mapped: TrainedMap, values: np.ndarray, scale: Scale = VALUE_SCALE, words: tuple[str, str] = ("", "")
) -> Map:
    """A unit whose value is NaN is grey."""
    known = ~np.isnan(values)
    low, high = (values[known].min(), values[known].max()) if known.any() else (0, 0)
    colours = np.where(known[:, None], shade(np.where(known, values, low), scale, (low, high)), EMPTY)
    return Map(mapped.lattice, colours, list(map(amount, values.tolist())), bar=ColourBar(scale, low, high, words))


def _by_cluster(result: Clustering) -> tuple[Map, Key]:
    titles, labels = cluster_titles(result), result.unit_labels
    cells = Map(result.mapped.lattice, tints(labels - 1), [titles[number - 1] for number in labels.tolist()])
    numbered = [f"{number} {name}" for number, name in enumerate(result.names, 1)]
    return cells, tuple(zip(numbered, tints(np.arange(result.count)), strict=False))


def _by_column(result: Clustering, column: str, category: str | None) -> tuple[Map, Key]:
    mapped = result.mapped
    check_columns([column], list(mapped.frame))
    if category is not None:
        return _by_share(mapped, column, category), ()
    if pd.api.types.is_numeric_dtype(mapped.frame[column]) and mapped.table.roles[column] is not Role.LABEL:
        counts, sums = result.totals.count_and_sum(numbers_of(mapped, column))
        means = without_dust(sums, np.abs(sums).max()) / np.where(counts > 0, counts, np.nan)
        return _shaded(mapped, means), ()
    tally = result.totals.category_counts(column)
    commonest = pd.Series(tally.idxmax(axis=1) if tally.size else "", index=tally.index).where(tally.any(axis=1))
    values = commonest.value_counts().index[:MOST_VALUES_IN_KEY]
    places = values.get_indexer(commonest)
    colours = np.where(places[:, None] >= 0, tints(places), EMPTY)
    key = *zip(values, tints(np.arange(len(values))), strict=True), (_("Other, or no rows"), EMPTY)
    return Map(mapped.lattice, colours, [shortened(value, 60) for value in commonest.fillna("–")]), key


def _by_share(mapped: TrainedMap, column: str, category: str) -> Map:
    codes, values = category_codes(mapped.frame[column])
    spellings = list(map(plain_spelling, values))
    if plain_spelling(category) not in spellings:
        raise InputError(_("No row on the map has “{name}” in “{column}”.").format(name=category, column=column))
    holding = np.bincount(mapped.winners, codes == spellings.index(plain_spelling(category)), mapped.lattice.units)
    shares = holding / np.where(mapped.hits > 0, mapped.hits, np.nan)
    return replace(_shaded(mapped, 100 * shares, VALUE_SCALE, ("%", "%")), notes=list(map(percent, shares.tolist())))
