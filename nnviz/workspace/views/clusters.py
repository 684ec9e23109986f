"""The first tab on a table: the map beside its U-matrix, the rows of chosen units, and each cluster explained."""

import numpy as np
import streamlit as st

from nnviz.charts.cluster_map import UNITS_TRACE, cluster_figure, colouring, outlined_u_matrix
from nnviz.charts.cluster_text import cluster_cards, comparison, legend, region_card
from nnviz.clusters.find import Clustering
from nnviz.clusters.profiles import Profile, profile
from nnviz.i18n import _
from nnviz.tables.search import find_rows
from nnviz.tables.table import Role
from nnviz.web import player
from nnviz.web.widgets import plain, titled_chart
from nnviz.workspace.rows import show_rows
from nnviz.workspace.state import Desk


def cluster_view(clusters: Clustering, desk: Desk) -> None:
    mapped = clusters.mapped
    left, right = st.columns(2, gap="medium")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column, query, lasso = _tools(clusters, desk)
    found = desk.of_map(find_rows, mapped.table, query)
    selected: list[int] = desk.of_map(list)
    region = np.isin(np.arange(mapped.lattice.units), selected)
    selection = profile(clusters.totals, region, against_rest=True) if selected else None

    with left:
        _draw_map(clusters, desk, column, found, selected, selection, lasso=lasso)
    with right:
        u_matrix = desk.of_map.worded(outlined_u_matrix, clusters)
        caption = _("How much each neuron differs from its neighbours. Dark ridges are borders between clusters.")
        titled_chart(u_matrix, "u_matrix", _("U-matrix"), caption)
    with st.container():
        if query:
            show_rows(clusters.placement, found, _("No row matches."))
        if selection and selection.size:
            st.header(_("Your selection"), anchor=False)
            player.show(region_card(selection, mapped.table), "selection")
            show_rows(clusters.placement, mapped.positions[region[mapped.winners]])
    if clusters.count > 1:
        st.header(_("What sets each cluster apart"), anchor=False)
        player.show(desk.of_map.worded(cluster_cards, clusters), "cards")
        st.header(_("The clusters compared"), anchor=False)
        player.show(desk.of_map.worded(comparison, clusters), "comparison")


def _tools(clusters: Clustering, desk: Desk) -> tuple[str | None, str, bool]:
    """The column to colour by, the search text, and whether the lasso is in hand."""
    table = clusters.mapped.table
    columns = [
        name for name, role in table.roles.items() if role is not Role.NAME or table.frame[name].dtype.kind in "if"
    ]
    # One cluster would be one flat colour, so that map shows a column instead.
    usual = clusters.mapped.features[0].column if clusters.count == 1 else None
    placeholder, key = usual or _("Cluster"), f"{desk.key}_colour"
    column = st.selectbox(
        _("Colour by"), columns, None, key=key, placeholder=placeholder, persist_state="session", width=240
    )
    query = st.text_input(
        _("Find a row"), type="search", placeholder="", key=f"{desk.key}_search", persist_state="session", width=240
    )
    names = {"click": _("Click"), "lasso": _("Lasso")}
    tool = st.segmented_control(
        _("Select cells by"), list(names), default="click", required=True, format_func=names.__getitem__
    )
    return column if column in columns else usual, query.strip(), tool == "lasso"


def _draw_map(
    clusters: Clustering,
    desk: Desk,
    column: str | None,
    found: np.ndarray,
    selected: list[int],
    selection: Profile | None,
    *,
    lasso: bool,
) -> None:
    """A click or a lasso rewrites `selected`. That alone must not change the figure, or plotly would start over."""
    found_units = sorted(set(np.unique(clusters.placement.units[found]).tolist()) - {-1})
    colours = desk.of_map.worded(colouring, clusters, column)
    figure = desk.of_map(cluster_figure, clusters, colours, found_units, lasso=lasso)
    key = f"map_{id(figure)}"
    if key not in st.session_state:  # The chart is about to be built afresh, with nothing marked.
        figure.data[UNITS_TRACE].selectedpoints = selected or None

    def select() -> None:
        points = st.session_state[key].selection.points
        selected[:] = [point["point_index"] for point in points if point["curve_number"] == UNITS_TRACE]

    if selection is None:
        caption = _(
            "Each cell is a neuron, and similar rows share a cell or lie close. Select cells to see their rows."
        )
    elif selection.size:
        caption = _("**Selected: {size}.** They are described and listed below.").format(size=selection.size_text)
    else:
        caption = _("These cells hold no rows.")
    title = _("Map") if column is None else _("Map, coloured by {column}").format(column=plain(column))
    titled_chart(figure, key, title, caption, on_select=select, selection_mode=("points", "lasso"))
    if colours.legend:
        player.show(legend(colours.legend), "legend")
