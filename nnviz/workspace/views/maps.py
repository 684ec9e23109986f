"""Other views of the map: a plane for each column, fans, the U-matrix, counts, a category's share, and its training."""

import streamlit as st

from nnviz.charts.cluster_text import training_curves
from nnviz.charts.map_scenes import MOST_PLANES
from nnviz.charts.plotly_maps import training_replay
from nnviz.clusters.description.statistics import category_columns, category_values
from nnviz.clusters.find import Clustering
from nnviz.i18n import _
from nnviz.reports.figures import caption
from nnviz.web import controls, player
from nnviz.web.widgets import titled_chart
from nnviz.wording import amount, percent
from nnviz.workspace.figures import figure_title, show_figure
from nnviz.workspace.inputs import pick, pick_some
from nnviz.workspace.planes import planes_html
from nnviz.workspace.state import Desk

MOST_WEDGES = 8


def maps_view(desk: Desk, result: Clustering) -> None:
    parts = {
        "planes": (_("Columns"), _planes),
        "fans": (_("Fans"), _fans),
        "u_matrix": (_("U-matrix and counts"), _u_matrix_and_counts),
        "share": (_("Share of a category"), _share),
        "training": (_("Training"), _training),
    }
    labels = {key: label for key, (label, _draw) in parts.items()}
    parts[controls.buttons("view", _("Show"), labels, label_visibility="collapsed")][1](desk, result)


def _planes(desk: Desk, result: Clustering) -> None:
    names = [feature.name for feature in result.mapped.features]
    pages = -(-len(names) // MOST_PLANES)
    first = MOST_PLANES * (st.pagination(pages, key=f"planes_{desk.key}_{pages}") - 1 if pages > 1 else 0)
    shown = names[first : first + MOST_PLANES]
    figure_title(desk, result, "planes", columns=shown)
    st.caption(caption("planes") + " " + _("To read a cell's mean, colour the first tab's map by that column."))
    player.show(desk.of_map.worded(planes_html, result, shown), "planes")


def _fans(desk: Desk, result: Clustering) -> None:
    left, right = st.columns([3, 2], gap="large")
    with right:
        names = [feature.name for feature in result.mapped.features]
        looks = {"placeholder": _("Those that differ most"), "max_selections": MOST_WEDGES, "wrap": True}
        chosen = pick_some(desk, "fans", _("Columns"), names, **looks)
    with left:
        show_figure(desk, result, "fans", columns=chosen or None)


def _u_matrix_and_counts(desk: Desk, result: Clustering) -> None:
    for column, name in zip(st.columns(2, gap="large"), ("u_matrix", "counts"), strict=True):
        with column:
            show_figure(desk, result, name)


def _share(desk: Desk, result: Clustering) -> None:
    if not (columns := category_columns(result)):
        st.caption(_("The table has no column of categories."))
        return
    with st.container(horizontal=True):
        column = pick(desk, "share_column", _("Column"), columns, columns[0])
        values = desk.of_map(category_values, result, column)
        value = pick(desk, "share_value", _("Value"), values, values[0]) if values else None
    with st.columns([3, 2])[0]:
        text = _("The share of each neuron's rows that have this value. Grey neurons win no rows.")
        show_figure(desk, result, "map", words=(_("Share of a category"), text), column=column, category=value)


def _training(desk: Desk, result: Clustering) -> None:
    mapped = result.mapped
    left, right = st.columns(2, gap="large")
    with left:
        replay = desk.of_map.worded(training_replay, mapped)
        titled_chart(replay, "table_replay", _("Replay"), caption("replay"))
    with right:
        with st.container(horizontal=True):
            st.metric(_("Neurons"), f"{mapped.lattice.rows} × {mapped.lattice.cols}")
            st.metric(
                _("Quantization error"),
                amount(mapped.quantization_error),
                help=_("The mean distance from a row to its winner, after scaling. Lower fits the rows better."),
            )
            st.metric(
                _("Topographic error"),
                percent(mapped.topographic_error),
                help=_("The share of rows whose two best neurons don't touch. Lower means fewer folds in the map."),
            )
        figure_title(desk, result, "training")
        player.show(desk.of_map.worded(training_curves, mapped), "curves")
        st.caption(caption("training"))
