"""Where the same names recur over the years: one name's path across the map, and all moves between clusters."""

import streamlit as st

from nnviz.charts.cluster_text import moves_text
from nnviz.clusters.description.moves import Panel
from nnviz.clusters.find import Clustering
from nnviz.i18n import _
from nnviz.tables.reshape import Repeats
from nnviz.web import player
from nnviz.workspace.figures import show_figure
from nnviz.workspace.inputs import pick
from nnviz.workspace.state import Desk

MOST_NAMES = 5_000  # in the menu


def years_view(desk: Desk, result: Clustering, repeats: Repeats) -> None:
    panel = Panel(repeats.column, str(repeats.period))
    left, right = st.columns(2, gap="large")
    with left:
        names = desk.of_map(Panel.names, panel, result)[:MOST_NAMES]
        name = pick(desk, "path", _("Follow"), names, desk.of_map(_most_travelled, panel, result, names))
        show_figure(desk, result, "path", name=name)
    with right:
        st.subheader(_("Moves between clusters"), anchor=False)
        player.show(desk.of_map.worded(moves_text, result, panel), "moves")


def _most_travelled(panel: Panel, result: Clustering, names: list[str]) -> str:
    return str(panel.visits(result).groupby("name")["cluster"].nunique().reindex(names).idxmax())
