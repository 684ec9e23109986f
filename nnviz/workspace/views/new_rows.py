"""Place new rows in the clusters of this map, or of a saved one."""

from functools import partial
from pathlib import PurePath

import numpy as np
import streamlit as st

from nnviz.clusters.find import Clustering
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.map_file import load_clusters
from nnviz.clusters.saved_map import SavedMap
from nnviz.clusters.summary import placed_sentence
from nnviz.hosting import costs
from nnviz.hosting.patches import release_upload
from nnviz.hosting.settings import current_limits
from nnviz.hosting.turns import turn
from nnviz.i18n import _
from nnviz.tables.table import Table
from nnviz.workspace.rows import show_rows
from nnviz.workspace.state import workspace
from nnviz.workspace.upload import choose_table
from nnviz.workspace.views.downloads import table_downloads


def _assign(source: Clustering | SavedMap, table: Table) -> LabelledRows:
    cluster_map = source.cluster_map if isinstance(source, Clustering) else source
    size = len(table.frame), len(cluster_map.features), cluster_map.lattice.units
    current_limits().check_map(*size)
    with turn(costs.to_map(*size)):
        return cluster_map.assign(table)


def assign_view(cluster_map: Clustering | SavedMap) -> None:
    st.caption(_("New rows go to the cluster of their nearest neuron. Their columns are matched by name."))
    state = workspace()
    table = choose_table("new_rows", state.new_rows, partial(setattr, state, "new_rows"), one_row_allowed=True)
    if state.new_rows is None or table is None:
        return
    with st.empty():
        placement = state.new_rows.of_map(_assign, cluster_map, table)
        st.text(placed_sentence(placement))
    show_rows(placement, np.arange(len(placement.labels)))
    table_downloads(placement, PurePath(state.new_rows.name).stem)


def saved_map_view() -> None:
    state = workspace()
    with st.expander(_("Place new rows with a saved map"), bool(state.saved_map)), st.container(key="saved"):
        if state.saved_map is None:
            if file := st.file_uploader(_("A map that nnviz saved (JSON)")):
                with turn(costs.to_open_map(file.getvalue())):
                    state.saved_map = load_clusters(file.getvalue(), current_limits())
                release_upload(file)
                st.rerun()
            return
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(_("The saved map has {count} clusters.").format(count=state.saved_map.unit_labels.max()))
            remove = partial(setattr, state, "saved_map", None)
            st.button(_("Remove"), "remove_map", type="tertiary", icon=":material/close:", on_click=remove)
        assign_view(state.saved_map)
