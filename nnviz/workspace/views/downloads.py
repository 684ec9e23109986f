"""What leaves the page: the labelled table, the report, the code and the saved map."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import streamlit as st

from nnviz.clusters.find import Clustering
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.map_file import map_to_bytes
from nnviz.hosting import costs
from nnviz.hosting.settings import current_limits
from nnviz.hosting.turns import turn
from nnviz.i18n import _
from nnviz.reports.report import report
from nnviz.tables.write import XLSX_ROWS
from nnviz.web.widgets import download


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
            table_downloads(clusters.placement, stem)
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


def table_downloads(placement: LabelledRows, stem: str) -> None:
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
