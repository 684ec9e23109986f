"""What leaves the page: the labelled table, the report, the code and the saved map; and new rows for that map."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import numpy as np
import streamlit as st

from nnviz.clusters.find import Clustering
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.map_file import load_clusters, map_to_bytes
from nnviz.clusters.saved_map import SavedMap
from nnviz.clusters.summary import placed_sentence
from nnviz.hosting import costs
from nnviz.hosting.privacy import release
from nnviz.hosting.turns import current_limits, turn
from nnviz.i18n import _
from nnviz.reports.report import report
from nnviz.tables.table import Table
from nnviz.tables.write import XLSX_ROWS
from nnviz.web.memory import forget, remembered
from nnviz.web.widgets import download
from nnviz.workspace.rows import show_rows
from nnviz.workspace.upload import choose_table


def download_view(clusters: Clustering, name: str, code: str) -> None:
    stem = PurePath(name).stem
    with st.grid(3, min_column_width=260, border=True):
        with st.container():
            st.markdown("**" + _("Your table with its clusters") + "**")
            st.caption(
                _(
                    "Every data row as you had it, plus the cluster, the neuron and the distance to it. "
                    "Titles and footnotes are left out."
                )
            )
            _table_downloads(clusters.placement, stem)
        with st.container():
            st.markdown("**" + _("Report") + "**")
            st.caption(_("The maps and the explanations in one file, which opens offline in any browser."))
            make = _in_turn(costs.REPORT, partial(report, clusters, name, code))
            download(_("Report (HTML)"), f"{stem}_report.html", make)
        with st.container():
            st.markdown("**" + _("Saved map") + "**")
            st.caption(_("Open it here later, or with `nnviz assign`, to place new rows in these same clusters."))
            make = _in_turn(
                costs.to_map(0, *clusters.mapped.weights.T.shape), partial(map_to_bytes, clusters.cluster_map)
            )
            download(_("Map (JSON)"), f"{stem}_map.json", make)
    st.markdown("**" + _("The same result in Python") + "**")
    st.code(code, wrap_lines=True)


def _table_downloads(placement: LabelledRows, stem: str) -> None:
    table = placement.table
    rows, columns = table.frame.shape
    too_large = rows >= XLSX_ROWS or rows * (columns + costs.NEW_COLUMNS) > current_limits().workbook_cells
    csv, xlsx = (_in_turn(costs.to_write(table, kind), partial(placement.to_bytes, kind)) for kind in ("csv", "xlsx"))
    with st.container(horizontal=True):
        download("CSV", f"{stem}_clusters.csv", csv, type="primary")
        why = _("The table is too large for a workbook. Take the CSV.") if too_large else None
        download("Excel", f"{stem}_clusters.xlsx", xlsx, disabled=too_large, help=why)


def _in_turn(needed_bytes: int, make: Callable[[], str | bytes]) -> Callable[[], str | bytes]:
    def wait_and_make() -> str | bytes:
        with turn(needed_bytes):
            return make()

    return wait_and_make


def _assign(cluster_map: SavedMap, table: Table) -> LabelledRows:
    size = len(table.frame), len(cluster_map.features), cluster_map.lattice.units
    current_limits().check_map(*size)
    with turn(costs.to_map(*size)):
        return cluster_map.assign(table)


def assign_view(cluster_map: SavedMap, identity: object) -> None:
    """`identity` changes whenever the map does."""
    st.caption(_("New rows go to the cluster of their nearest neuron. Their columns are matched by name."))
    upload = choose_table("new_rows", one_row_allowed=True)
    if upload is None:
        forget("assigned")
        return
    with st.empty():
        placement = remembered("assigned", (identity, upload.fingerprint), lambda: _assign(cluster_map, upload.table))
        st.text(placed_sentence(placement))
    show_rows(placement, np.arange(len(placement.labels)))
    _table_downloads(placement, PurePath(upload.name).stem)


def saved_map_view() -> None:
    state = st.session_state
    with st.expander(_("Place new rows with a saved map"), "saved_map" in state), st.container(key="saved"):
        if "saved_map" not in state:
            if file := st.file_uploader(_("A map that nnviz saved (JSON)")):
                with turn(costs.to_open_map(file.getvalue())):
                    state["saved_map"] = load_clusters(file.getvalue(), current_limits())
                release(file)
                st.rerun()
            return
        cluster_map: SavedMap = state["saved_map"]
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
