"""The first tab: the map beside a card for each cluster, and the rows of the cells that are chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from nnviz.charts.cluster_text import cluster_cards, columns_text, region_card
from nnviz.charts.plotly_maps import UNITS_TRACE
from nnviz.clusters.description.profiles import Profile, profile
from nnviz.clusters.find import Clustering
from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import _
from nnviz.reports.figures import caption, page_figure
from nnviz.tables.search import find_rows
from nnviz.tables.table import Role
from nnviz.web import player
from nnviz.web.widgets import chart, plain
from nnviz.workspace.figures import figure_title
from nnviz.workspace.inputs import pick, showing
from nnviz.workspace.naming import naming_panel
from nnviz.workspace.rows import show_rows
from nnviz.workspace.state import Desk

CHART = "map_cells"


@dataclass
class _Drawing:
    figure: Any
    key: str
    is_new: bool = True


def clusters_view(desk: Desk, result: Clustering) -> None:
    mapped = result.mapped
    left, right = st.columns(2, gap="medium")
    columns = [name for name, role in mapped.table.roles.items() if _can_colour(mapped, name, role)]
    column = desk.looks.get("colour") if desk.looks.get("colour") in columns else None
    query = desk.looks.get("search", "").strip()
    found = desk.of_map(find_rows, mapped.table, query)
    selected = desk.of_map(_no_units, mapped)
    region = np.isin(np.arange(mapped.lattice.units), selected)
    selection = profile(result.totals, region, against_rest=True) if selected else None
    options = {"column": column, "found_units": sorted(set(np.unique(result.placement.units[found]).tolist()) - {-1})}

    with left, st.container(gap="xsmall"):
        title = "" if column is None else _("Map, coloured by {column}").format(column=plain(column))
        figure_title(desk, result, "map", title, **options)
        _draw_map(desk, result, selected, options)
    with right, st.container(gap="xsmall"):
        with st.container(gap="xsmall"):
            if selection and selection.size:
                st.subheader(_("Your selection"), anchor=False)
                player.show(region_card(selection, mapped.table), "selection")
        st.subheader(_("What sets each cluster apart"), anchor=False)
        naming_panel(desk, result)
        player.show(desk.of_map.worded(cluster_cards, result), "cards")
        player.show(desk.of_map.worded(columns_text, result), "columns_used")
    with left:
        st.caption(_advice(selection))
        _draw_tools(desk, columns)
        with st.container():
            if query:
                show_rows(result.placement, found, _("No row matches."))
            if selection and selection.size:
                show_rows(result.placement, mapped.positions[region[mapped.winners]])


def _can_colour(mapped: TrainedMap, column: str, role: Role) -> bool:
    return role is not Role.NAME or mapped.table.frame[column].dtype.kind in "if"


def _no_units(_mapped: TrainedMap) -> list[int]:
    """The list of selected units, which starts empty for each map."""
    return []


def _drawing(result: Clustering, **options: Any) -> _Drawing:
    return _Drawing(*page_figure(result, "map", **options))


def _draw_map(desk: Desk, result: Clustering, selected: list[int], options: dict[str, Any]) -> None:
    """A click or a lasso rewrites `selected`. That alone must not change the figure, or plotly would start over."""
    drawing = desk.of_map.worded(_drawing, result, lasso=desk.looks.get("tool") == "lasso", **options)
    if drawing.is_new or CHART not in st.session_state:  # The chart is about to be built afresh, with nothing marked.
        drawing.figure.data[UNITS_TRACE].selectedpoints, drawing.is_new = selected or None, False

    def select() -> None:
        points = st.session_state[CHART].selection.points
        selected[:] = [point["point_index"] for point in points if point["curve_number"] == UNITS_TRACE]

    chart(drawing.figure, CHART, _("The map and its clusters"), on_select=select, selection_mode=("points", "lasso"))
    if drawing.key:
        player.show(drawing.key, "legend")


def _advice(selection: Profile | None) -> str:
    if selection is None:
        return caption("map") + " " + _("Select cells to see their rows.")
    if not selection.size:
        return _("These cells hold no rows.")
    return _("**Selected: {size}.** They are listed below.").format(size=selection.size_text)


def _draw_tools(desk: Desk, columns: Sequence[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pick(desk, "colour", _("Colour by"), columns, placeholder=_("Cluster"), width=200)
        search = showing(desk, "search", desk.looks.get("search", ""))
        st.text_input(_("Find a row"), type="search", placeholder="", width=200, **search)
        names = {"click": _("Click"), "lasso": _("Lasso")}
        tool = showing(desk, "tool", desk.looks.get("tool", "click"))
        st.segmented_control(_("Select cells by"), list(names), required=True, format_func=names.__getitem__, **tool)
