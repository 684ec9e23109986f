"""Place new rows in the clusters of this map, or of a saved one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from nnviz.clusters.description.summary import listed, placed_sentence
from nnviz.clusters.find import Clustering
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.map_file import load_clusters
from nnviz.clusters.saved_map import SavedMap
from nnviz.errors import InputError
from nnviz.hosting import costs
from nnviz.hosting.patches import release_upload
from nnviz.hosting.settings import current_limits
from nnviz.hosting.turns import turn
from nnviz.i18n import _
from nnviz.tables.reshape import ShapingStep
from nnviz.tables.table import Table
from nnviz.web.size_guard import size_guard
from nnviz.web.widgets import plain, show_error
from nnviz.workspace.rows import show_rows
from nnviz.workspace.shaping import add_step, draw_steps
from nnviz.workspace.state import Desk, workspace
from nnviz.workspace.upload import choose_table
from nnviz.workspace.views.downloads import table_downloads


def new_rows_view(result: Clustering) -> None:
    _place(result, result.cluster_map, result.mapped.table.steps)


def open_saved_map() -> None:
    with st.expander(_("Place new rows with a saved map")), st.container(key="saved"), size_guard("saved_map"):
        if file := st.file_uploader(_("A map that nnviz saved (JSON)"), key="saved_map_file"):
            try:
                with turn(costs.to_open_map(file.getvalue())):
                    workspace().saved_map = file.name, load_clusters(file.getvalue(), current_limits())
            except InputError as error:
                show_error(error)
                return
            release_upload(file)
            st.rerun()


def saved_map_view(name: str, saved_map: SavedMap) -> None:
    """It takes the place of the box for a table to train on, so that new rows can't start a new map."""

    def close() -> None:
        workspace().saved_map = workspace().new_rows = None

    clusters = [f"{number} {name}" for number, name in enumerate(saved_map.names, 1)]
    with st.container(border=True, gap="xsmall", key="saved_map"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**{}** {}".format(_("Saved map"), plain(name)), width="stretch")
            st.button(_("Close this map"), type="tertiary", icon=":material/close:", on_click=close)
        st.text(" ".join([_("Clusters: {count}.").format(count=saved_map.count), ", ".join(clusters)]))
        st.text(_("Columns that it needs: {columns}.").format(columns=listed(saved_map.columns)))
    with st.container(key="saved"):
        _place(saved_map, saved_map, ())


def _place(source: object, saved_map: SavedMap, steps: Sequence[ShapingStep]) -> None:
    """`source` stands for the map from one run to the next. `steps` made its columns out of a file's."""
    state = workspace()
    st.caption(_("New rows go to the cluster of their nearest neuron. Their columns are matched by name."))
    keep = partial(setattr, state, "new_rows")
    table = choose_table("new_rows", _("New rows to place in these clusters"), state.new_rows, keep, one_row=True)
    if (desk := state.new_rows) is None or table is None:
        return
    if desk.looks.get("steps") != steps:
        desk.looks["steps"] = steps
        _shape_as_in_training(desk, table, saved_map, steps)
    table = draw_steps(desk, table)
    try:
        placed = desk.of_map.worded(_assign, source, table)
    except InputError as error:
        show_error(error)
        return
    st.text(placed_sentence(replace(placed, warnings=())))
    for warning in placed.warnings:
        show_error(warning)
    show_rows(placed, np.arange(len(placed.labels)))
    table_downloads(desk, placed)


def _shape_as_in_training(desk: Desk, table: Table, saved_map: SavedMap, steps: Sequence[ShapingStep]) -> None:
    desk.choices.steps.clear()
    if not set(saved_map.columns) <= set(table.roles):
        for step in steps:
            add_step(desk, step.function, **step.options)


def _assign(source: Clustering | SavedMap, table: Table) -> LabelledRows:
    saved_map = source.cluster_map if isinstance(source, Clustering) else source
    size = len(table.frame), len(saved_map.features), saved_map.lattice.units
    current_limits().check_map(*size)
    with turn(costs.to_map(*size)), st.spinner(_("Placing the rows…")):
        return saved_map.assign(table)
