"""What leaves the page: the labelled table, the report, the code and the saved map; and new rows for that map."""

from functools import partial
from pathlib import PurePath

import numpy as np
import streamlit as st

from nnviz.clusters.cluster_map import ClusterMap
from nnviz.clusters.find import Clusters
from nnviz.clusters.placement import Placement
from nnviz.clusters.saved import load_clusters, map_to_bytes
from nnviz.clusters.summary import placed_sentence
from nnviz.figures.report import report
from nnviz.i18n import _
from nnviz.tables.write import XLSX_ROWS
from nnviz.ui.memory import forget, remembered
from nnviz.ui.rows import show_rows
from nnviz.ui.upload import choose_table, current_limits
from nnviz.ui.widgets import download


def download_view(clusters: Clusters, name: str, code: str) -> None:
    stem = PurePath(name).stem
    with st.grid(3, min_column_width=260, border=True):
        with st.container():
            st.markdown(f"**{_('Your table with its clusters')}**")
            st.caption(_("Every row and cell as you had it, plus the cluster, the neuron and the distance to it."))
            _table_downloads(clusters.placement, stem)
        with st.container():
            st.markdown(f"**{_('Report')}**")
            st.caption(_("The maps and the explanations in one file, which opens offline in any browser."))
            download(_("Report (HTML)"), f"{stem}_report.html", partial(report, clusters, name, code))
        with st.container():
            st.markdown(f"**{_('Saved map')}**")
            st.caption(_("Open it here later, or with `nnviz assign`, to place new rows in these same clusters."))
            download(_("Map (JSON)"), f"{stem}_map.json", partial(map_to_bytes, clusters.cluster_map))
    st.markdown(f"**{_('The same result in Python')}**")
    st.code(code, wrap_lines=True)


def _table_downloads(placement: Placement, stem: str) -> None:
    frame = placement.table.frame
    too_large = len(frame) >= XLSX_ROWS or frame.size > current_limits().workbook_cells
    with st.container(horizontal=True):
        download("CSV", f"{stem}_clusters.csv", partial(placement.to_bytes, "csv"), type="primary")
        why = _("The table is too large for a workbook. Take the CSV.") if too_large else None
        download("Excel", f"{stem}_clusters.xlsx", partial(placement.to_bytes, "xlsx"), disabled=too_large, help=why)


def assign_view(cluster_map: ClusterMap, identity: object) -> None:
    """`identity` changes whenever the map does."""
    st.caption(_("New rows go to the cluster of their nearest neuron. Their columns are matched by name."))
    upload = choose_table("new_rows", one_row_allowed=True)
    if upload is None:
        forget("assigned")
        return
    placement = remembered("assigned", (identity, upload.fingerprint), lambda: cluster_map.assign(upload.table))
    st.text(placed_sentence(placement))
    show_rows(placement, np.arange(len(placement.labels)))
    _table_downloads(placement, PurePath(upload.name).stem)


def saved_map_view() -> None:
    state = st.session_state
    with st.expander(_("Place new rows with a saved map"), "saved_map" in state), st.container(key="saved"):
        if "saved_map" not in state:
            if file := st.file_uploader(_("A map that nnviz saved (JSON)")):
                state["saved_map"] = load_clusters(file.getvalue())
                st.rerun()
            return
        cluster_map: ClusterMap = state["saved_map"]
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(_("The saved map has {count} clusters.").format(count=cluster_map.unit_labels.max()))
            st.button(
                _("Remove"),
                "remove_map",
                type="tertiary",
                icon=":material/close:",
                on_click=state.pop,
                args=("saved_map",),
            )
        assign_view(cluster_map, cluster_map)
