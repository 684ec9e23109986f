"""What leaves the page: the labelled table, the reports, the figures, the saved map and the code."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

import pandas as pd
import streamlit as st

from nnviz.clusters.description.code import reproducing_code
from nnviz.clusters.find import Clustering
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.map_file import map_to_bytes
from nnviz.hosting import costs
from nnviz.hosting.settings import current_limits
from nnviz.i18n import _
from nnviz.reports.files import figures_zip, report_bytes
from nnviz.reports.workbook import sheets
from nnviz.tables import formats
from nnviz.workspace.figures import offer
from nnviz.workspace.state import Desk


def downloads_view(desk: Desk, result: Clustering) -> None:
    with st.grid(2, min_column_width=300, border=True):
        text = _(
            "Every row as you had it, with its cluster. The workbook adds a summary, statistics, members, indices, "
            "the scaled rows, the neurons' weights and the settings."
        )
        with _card(_("Your table with its clusters"), text):
            table_downloads(desk, result.placement, partial(sheets, result, desk.name, desk.sample))
        text = _(
            "The data, the method with its references, the choice of the number, the maps, the profiles and the "
            "members, in the language of this page."
        )
        with _card(_("Report"), text), st.container(horizontal=True):
            for label, kind in ((_("Report (Word)"), "docx"), (_("Report (HTML)"), "html")):
                make = partial(report_bytes, result, kind, desk.name, desk.sample)
                offer(desk, label, f"report.{kind}", costs.to_report(), make)
        with _card(_("Figures"), _("Every figure as PNG and SVG, fit for print. Each also has its own buttons.")):
            offer(desk, _("Figures (ZIP)"), "figures.zip", costs.to_report(), partial(figures_zip, result))
        text = _("Open it here later, or with `nnviz assign`, to place new rows in these same clusters.")
        with _card(_("Saved map"), text):
            needed = costs.to_map(0, *result.mapped.weights.T.shape)
            offer(desk, _("Map (JSON)"), "map.json", needed, lambda: map_to_bytes(result.cluster_map))
    st.markdown("**{}**".format(_("The same result in Python")))
    st.code(reproducing_code(result, desk.name, desk.sample), wrap_lines=True)


@contextmanager
def _card(title: str, text: str) -> Iterator[None]:
    with st.container(gap="xsmall"):
        st.markdown(f"**{title}**")
        st.caption(text)
        yield


def table_downloads(desk: Desk, rows: LabelledRows, more: Callable[[], Mapping[str, pd.DataFrame]] = dict) -> None:
    """`more` gives the sheets that follow the table, in a format that has sheets."""
    table = rows.table
    height, width = len(table.frame), table.frame.shape[1] + costs.NEW_COLUMNS
    remarks = formats.left_behind(table)

    def make(kind: formats.Format) -> bytes:
        return b"".join(kind.pieces(table, rows.new_columns(), more() if kind.name == "xlsx" else None))

    with st.container(horizontal=True):
        for kind in formats.WRITABLE.values():
            fits = kind.fits(height, width) and not (
                kind.name == "xlsx" and height * width > current_limits().workbook_cells
            )
            if not fits:
                remarks.append(_("The table is too large for a workbook. Take the CSV."))
            needed = costs.to_write(table, kind)
            offer(desk, kind.label, f"clusters.{kind.ending}", needed, partial(make, kind), disabled=not fits)
    if remarks:
        st.text(" ".join(remarks))
