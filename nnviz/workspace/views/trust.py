"""How far the clusters can be relied on, and the rows that the map fits worst."""

import streamlit as st

from nnviz.charts.cluster_text import trust_text
from nnviz.clusters.find import Clustering
from nnviz.clusters.profiles import worst_fitting
from nnviz.i18n import _
from nnviz.web import player
from nnviz.workspace.rows import show_rows

WORST_ROWS = 20


def trust_view(clusters: Clustering) -> None:
    player.show(trust_text(clusters), "trust")
    st.header(_("Rows that fit worst"), anchor=False)
    st.caption(_("These lie farthest from their neurons. They may be unusual cases, or slips in the data."))
    show_rows(clusters.placement, worst_fitting(clusters.mapped, WORST_ROWS))
