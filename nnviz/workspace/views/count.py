"""How many clusters: the usual indices for each number, and what two other methods make of the same rows."""

import streamlit as st

from nnviz.charts.cluster_text import rivals_text
from nnviz.clusters.description.tables import indices_table
from nnviz.clusters.find import Clustering
from nnviz.hosting import costs
from nnviz.hosting.turns import turn
from nnviz.i18n import _
from nnviz.web import controls, link, player
from nnviz.workspace.figures import show_figure
from nnviz.workspace.rows import show_numbers
from nnviz.workspace.state import Desk


def count_view(desk: Desk, result: Clustering, count_key: str) -> None:
    def set_count() -> None:
        for point in st.session_state["indices"].selection.points[:1]:
            link.write(**{count_key: int(point["x"])})

    st.text(result.why)
    with st.container():
        desk.of_map(_measure, result)
    if not result.indices.empty:
        left, right = st.columns([3, 2], gap="large")
        with left:
            st.caption(_("Click a point to use that number of clusters."))
            show_figure(desk, result, "indices", set_count)
        with right:
            st.subheader(_("Beside other methods"), anchor=False)
            player.show(desk.of_map.worded(rivals_text, result), "rivals")
            _offer_a_neuron_for_each()
        st.subheader(_("The indices as numbers"), anchor=False)
        show_numbers(indices_table(result))
    else:
        _offer_a_neuron_for_each()


def _measure(result: Clustering) -> None:
    """The result keeps these once they are computed."""
    with turn(costs.DISTANCES), st.spinner(_("Measuring each number of clusters…")):
        _indices, _rivals = result.indices, result.rivals


def _offer_a_neuron_for_each() -> None:
    st.subheader(_("Another way to cut"), anchor=False)
    controls.switch("per_neuron", _("Each neuron is a cluster"))
    st.caption(
        _(
            "As in many theses: the map has only as many neurons as there are clusters, "
            "and each number trains a small map of its own."
        )
    )
