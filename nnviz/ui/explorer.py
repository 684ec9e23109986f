"""The SOM page on a table."""

import numpy as np
import streamlit as st

from nnviz.clusters.mapping import Recipe, map_table
from nnviz.figures.maps import colour_map, u_matrix_map
from nnviz.figures.table_map import SIZE, row_dots, unit_hover
from nnviz.i18n import _
from nnviz.tables.read import as_table
from nnviz.tables.samples import SAMPLES
from nnviz.tables.table import Table
from nnviz.ui import controls
from nnviz.ui.map_views import planes_view, training_view
from nnviz.ui.memory import progress_bar, remembered
from nnviz.ui.widgets import titled_chart


def explore_sample() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        titles = {key: _(sample.title) for key, sample in SAMPLES.items()}
        key = controls.menu("sample", _("Sample"), titles, width=240, label_visibility="collapsed")
        st.caption(_("Data: {credit}").format(credit=_(SAMPLES[key].credit)))
    _explore(remembered("sample", key, lambda: as_table(SAMPLES[key].load())), key)


def explore_upload() -> None:
    from nnviz.ui.upload import choose_table

    if upload := choose_table("table"):
        _explore(upload.table, upload.fingerprint)


def _explore(table: Table, fingerprint: str) -> None:
    with progress_bar(_("Training the map…")) as progress:
        mapped = remembered("map", fingerprint, lambda: map_table(table, Recipe(), progress))
    view, tab = controls.tabs("view", {"map": _("Map"), "columns": _("Columns"), "training": _("Training")})
    with tab:
        if view == "map":
            left, right = st.columns(2)
            hover = unit_hover(mapped)
            with left:
                cells = np.full((mapped.lattice.units, 3), 220)
                figure = colour_map(mapped.lattice, cells, hover, [row_dots(mapped, hover)], SIZE)
                titled_chart(figure, "map", _("Map"), _("A larger dot is more rows, and a cross is none."))
            with right:
                figure = u_matrix_map(mapped.lattice, mapped.weights, size=SIZE)
                titled_chart(figure, "u_matrix", _("U-matrix"), _("Dark ridges are borders between clusters."))
        else:
            (planes_view if view == "columns" else training_view)(mapped)
