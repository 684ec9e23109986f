"""The first tab on a table: the map beside its U-matrix, the rows of chosen units, and each cluster explained."""

import numpy as np
import streamlit as st

from nnviz.clusters.find import Clusters
from nnviz.clusters.profiles import profile
from nnviz.figures.cluster_map import UNITS_TRACE, cluster_figure, colouring, outlined_u_matrix
from nnviz.figures.cluster_text import cluster_cards, comparison, legend, region_card
from nnviz.i18n import _, language
from nnviz.tables.table import Role
from nnviz.ui import player
from nnviz.ui.memory import remembered
from nnviz.ui.rows import show_rows
from nnviz.ui.widgets import titled_chart


def cluster_view(clusters: Clusters, slot: str) -> None:
    pictures, tools = st.container(), st.container(horizontal=True, vertical_alignment="bottom")
    with tools:
        column = _choose_column(clusters)
        query = st.text_input(_("Find a row"), type="search", placeholder="", key=f"{slot}_search", width=240).strip()
        tool_names = {"click": _("Click"), "lasso": _("Lasso")}
        tool = st.segmented_control(
            _("Select cells by"), list(tool_names), default="click", required=True, format_func=tool_names.__getitem__
        )
    found = remembered(f"{slot}.search", (clusters.mapped, query), lambda: clusters.mapped.table.search(query))
    with pictures:
        selected = _draw_maps(clusters, slot, column, found, lasso=tool == "lasso")
    with st.container():
        if query:
            show_rows(clusters.placement, found, _("No row matches."))
        if selected:
            _draw_selection(clusters, selected)
    if clusters.count > 1:
        cards, compared = remembered(
            f"{slot}.text", (clusters, language.get()), lambda: (cluster_cards(clusters), comparison(clusters))
        )
        st.header(_("What sets each cluster apart"), anchor=False)
        player.show(cards, "cards")
        st.header(_("The clusters compared"), anchor=False)
        player.show(compared, "comparison")


def _choose_column(clusters: Clusters) -> str | None:
    table = clusters.mapped.table
    columns = [
        name for name, role in table.roles.items() if role is not Role.NAME or table.frame[name].dtype.kind in "if"
    ]
    return st.selectbox(_("Colour by"), columns, None, placeholder=_("Cluster"), width=240)


def _draw_maps(clusters: Clusters, slot: str, column: str | None, found: np.ndarray, *, lasso: bool) -> list[int]:
    """Return the units that the visitor has selected."""
    found_units = sorted(set(np.unique(clusters.placement.units[found]).tolist()) - {-1})
    inputs = (clusters, language.get())
    colours = remembered(f"{slot}.colours", (inputs, column), lambda: colouring(clusters, column))
    figure = remembered(
        f"{slot}.figure",
        (colours, found_units, lasso),
        lambda: cluster_figure(clusters, colours, found_units, lasso=lasso),
    )
    left, right = st.columns(2, gap="medium")
    with left:
        caption = _(
            "Each cell is a neuron, and similar rows share a cell or lie close. Select cells to see their rows."
        )
        # A new figure starts with nothing selected, so it must not inherit the last one's selection.
        key = f"map_{id(figure)}"
        event = titled_chart(figure, key, _("Map"), caption, on_select="rerun", selection_mode=("points", "lasso"))
        if colours.legend:
            player.show(legend(colours.legend), "legend")
    with right:
        u_matrix = remembered(f"{slot}.u_matrix", inputs, lambda: outlined_u_matrix(clusters))
        caption = _("How much each neuron differs from its neighbours. Dark ridges are borders between clusters.")
        titled_chart(u_matrix, "u_matrix", _("U-matrix"), caption)
    return [point["point_index"] for point in event.selection.points if point["curve_number"] == UNITS_TRACE]


def _draw_selection(clusters: Clusters, units: list[int]) -> None:
    mapped = clusters.mapped
    region = np.isin(np.arange(mapped.lattice.units), units)
    rows = mapped.positions[region[mapped.winners]]
    st.header(_("Your selection"), anchor=False)
    if len(rows):
        player.show(region_card(profile(clusters.totals, region, against_rest=True), mapped.table), "selection")
    show_rows(clusters.placement, rows, _("These cells hold no rows."))
