"""The map with its clusters outlined and named, and the other ways to colour it."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from nnviz.charts.cells import borders, image_trace
from nnviz.charts.maps import Trace, colour_bar, map_layout, markers, u_matrix_map
from nnviz.charts.style import EMPTY, INK, ORANGE, PAPER, VALUE_SCALE, figure, literal, rgb, shade, shortened, tints
from nnviz.charts.table_map import SIZE, row_dots, unit_hover
from nnviz.clusters.find import Clustering
from nnviz.i18n import _
from nnviz.tables.table import Role
from nnviz.wording import amount

UNITS_TRACE = 1  # Point n of this trace is unit n.
MOST_NAMED_ROWS = 60
MOST_NAMED_CLUSTERS = 6
MOST_VALUES_IN_LEGEND = 12


@dataclass(frozen=True, eq=False)
class Colouring:
    colours: np.ndarray
    notes: list[str]  # a line of hover text for each unit
    bar: tuple[Trace, ...] = ()
    legend: tuple[str, ...] = ()  # the values whose colours are `tints(0)`, `tints(1)` …

    @property
    def by_cluster(self) -> bool:
        return not (self.bar or self.legend)


def colouring(clusters: Clustering, column: str | None) -> Colouring:
    """By cluster; or by the mean, or the commonest value, of a column among each unit's rows."""
    if column is None:
        labels = clusters.unit_labels
        return Colouring(tints(labels - 1), [_("Cluster {number}").format(number=number) for number in labels])
    values = clusters.mapped.frame[column]
    if pd.api.types.is_numeric_dtype(values) and clusters.mapped.table.roles[column] is not Role.LABEL:
        counts, sums = clusters.totals.count_and_sum(values.to_numpy(float))
        means = sums / np.where(counts > 0, counts, np.nan)
        low, high = (np.nanmin(means), np.nanmax(means)) if counts.any() else (0, 0)
        colours = np.where(counts[:, None] > 0, shade(np.nan_to_num(means), VALUE_SCALE, (low, high)), EMPTY)
        return Colouring(colours, [amount(mean) for mean in means], (colour_bar(VALUE_SCALE, low, high),))
    tally = clusters.totals.category_counts(column)
    commonest = pd.Series(tally.idxmax(axis=1) if tally.size else "", index=tally.index).where(tally.any(axis=1))
    legend = commonest.value_counts().index[:MOST_VALUES_IN_LEGEND]
    places = legend.get_indexer(commonest)
    colours = np.where(places[:, None] >= 0, tints(places), EMPTY)
    return Colouring(colours, [literal(value) for value in commonest.fillna("–")], legend=tuple(legend))


def cluster_figure(
    clusters: Clustering, colours: Colouring, found_units: Sequence[int] = (), *, lasso: bool = False
) -> go.Figure:
    mapped, lattice = clusters.mapped, clusters.mapped.lattice
    hover = [f"<b>{note}</b><br>{rows}" for note, rows in zip(colours.notes, unit_hover(mapped), strict=True)]
    named = len(mapped.winners) <= MOST_NAMED_ROWS and mapped.table.name_column is not None
    stars = markers(lattice.coordinates[list(found_units)], symbol="star", size=20, color="rgb(255,214,10)")
    stars["marker"]["line"] = {"color": INK, "width": 1.5}
    traces = [
        image_trace(lattice, colours.colours),
        row_dots(mapped, hover, opacity=0 if named else 0.4),
        _outlines(clusters, INK),
        stars | {"unselected": {"marker": {"opacity": 1}}},
        *colours.bar,
    ]
    labels = _badges(clusters, with_names=colours.by_cluster and not named, above=0.5 if named else 0)
    if named:
        labels += _row_names(clusters, on_dark=bool(colours.bar))
    return figure(traces, annotations=labels, dragmode="lasso" if lasso else False, **map_layout(lattice, SIZE))


def outlined_u_matrix(clusters: Clustering) -> go.Figure:
    mapped = clusters.mapped
    outlines, badges = [_outlines(clusters, ORANGE)], _badges(clusters, with_names=False)
    return u_matrix_map(mapped.lattice, mapped.weights, outlines, SIZE, annotations=badges)


def _outlines(clusters: Clustering, colour: str) -> Trace:
    segments = borders(clusters.mapped.lattice, clusters.unit_labels).round(3)
    x, y = ([value for pair in segments[..., axis].tolist() for value in (*pair, None)] for axis in (0, 1))
    line = {"color": colour, "width": 2.5}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "skip"}


def _badges(clusters: Clustering, *, with_names: bool, above: float = 0) -> list[dict[str, object]]:
    """Each cluster's number, on the unit of its own that is nearest to the middle of its region."""
    badges, places = [], clusters.mapped.lattice.coordinates
    for number, profile in enumerate(clusters.profiles if clusters.count > 1 else (), 1):
        region = places[clusters.unit_labels == number]
        x, y = region[np.linalg.norm(region - np.median(region, axis=0), axis=1).argmin()]
        text = f"<b>{number}</b>"
        if with_names and clusters.count <= MOST_NAMED_CLUSTERS and profile.traits:
            trait = profile.traits[0]
            lines = textwrap.wrap(trait.phrase(shortened(trait.column, 18)), 15, max_lines=3, placeholder="…")
            text += " " + "<br>".join(map(literal, lines))
        side = "left" if x < 1 else "right" if x > places[:, 0].max() - 1 else "center"
        # A bare number may stand on a border or on the U-matrix, so it carries its cluster's colour.
        background = "rgba(255,255,255,0.88)" if with_names else rgb(tints(np.array(number - 1)))
        frame = {"borderpad": 3, "bordercolor": background if with_names else INK, "xanchor": side}
        badges.append(_label(x, y - above, text, 11, background) | frame)
    return badges


def _row_names(clusters: Clustering, *, on_dark: bool) -> list[dict[str, object]]:
    mapped = clusters.mapped
    names = pd.Series(mapped.table.names_at(mapped.positions)).groupby(mapped.winners).agg(list)
    labels = []
    for unit, group in names.items():
        lines = [literal(_abbreviated(name)) for name in group]
        lines = lines if len(lines) <= 4 else [*lines[:3], f"+{len(lines) - 3}"]
        background = PAPER if on_dark else "rgba(0,0,0,0)"
        x, y = mapped.lattice.coordinates[unit]
        labels.append(_label(x, y, "<br>".join(lines), 10, background))
    return labels


def _abbreviated(name: str) -> str:
    """Names often differ only at the end, as Kalimantan Barat and Kalimantan Timur do."""
    words = name.split()
    for index, word in enumerate(words[:-1]):
        if len(" ".join(words)) > 14 and len(word) > 4:
            words[index] = f"{word[:3]}."
    return shortened(" ".join(words), 16)


def _label(x: float, y: float, text: str, size: int, background: str) -> dict[str, object]:
    font = {"size": size, "color": INK}
    return {"x": x, "y": y, "text": text, "font": font, "bgcolor": background, "showarrow": False, "borderpad": 0}
