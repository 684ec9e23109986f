"""Views of the map itself: a plane for each column, the rows that it fits worst, and how it was trained."""

import streamlit as st

from nnviz.charts.table_map import feature_plane, training_curves, training_replay
from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import _
from nnviz.web import player
from nnviz.web.widgets import chart, titled_chart
from nnviz.wording import amount, percent
from nnviz.workspace.state import Desk

PLANES_AT_ONCE = 16


def planes_view(mapped: TrainedMap) -> None:
    st.caption(_("The same map, coloured by one column at a time. Columns with similar pictures go together."))
    pages = -(-len(mapped.features) // PLANES_AT_ONCE)
    first = PLANES_AT_ONCE * (st.pagination(pages, key=f"planes_{pages}") - 1 if pages > 1 else 0)
    with st.grid(4, min_column_width=230):
        for index, feature in list(enumerate(mapped.features))[first : first + PLANES_AT_ONCE]:
            with st.container(gap="xsmall"):
                st.text(feature.name)
                chart(feature_plane(mapped, index, 230), f"plane_{index}", feature.name)


def training_view(mapped: TrainedMap, desk: Desk) -> None:
    replay, curves = desk.of_map.worded(training_replay, mapped), desk.of_map.worded(training_curves, mapped)
    left, right = st.columns(2, gap="large")
    with left:
        caption = _("The U-matrix as the map learns. Dark ridges form where rows are scarce.")
        titled_chart(replay, "table_replay", _("Replay"), caption)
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
        player.show(curves, "curves")
