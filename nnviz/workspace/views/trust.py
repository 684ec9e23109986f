"""How far the clusters can be relied on, and the rows that the map fits worst."""

import streamlit as st

from nnviz.charts.cluster_text import trust_text
from nnviz.clusters.description.profiles import worst_fitting
from nnviz.clusters.find import Clustering
from nnviz.i18n import _
from nnviz.web import player
from nnviz.workspace.rows import show_rows
from nnviz.workspace.state import Desk

WORST_ROWS = 20


def trust_view(desk: Desk, result: Clustering) -> None:
    with st.spinner(_("Checking the clusters…")):
        player.show(desk.of_map.worded(trust_text, result), "trust")
    st.subheader(_("Rows that fit worst"), anchor=False)
    st.caption(_("These lie farthest from their neurons. They may be unusual cases, or slips in the data."))
    show_rows(result.placement, worst_fitting(result.mapped, WORST_ROWS))
