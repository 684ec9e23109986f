"""Each cluster in depth: how the clusters compare, their statistics, their spread and their members."""

import numpy as np
import streamlit as st

from nnviz.charts.cluster_text import comparison
from nnviz.clusters.description.columns import numeric_columns
from nnviz.clusters.description.statistics import category_columns, most_telling
from nnviz.clusters.description.summary import cluster_titles
from nnviz.clusters.description.tables import shares_table, statistics_table
from nnviz.clusters.find import Clustering
from nnviz.i18n import _
from nnviz.web import controls, player
from nnviz.workspace.figures import figure_title, show_figure
from nnviz.workspace.inputs import pick, pick_some
from nnviz.workspace.rows import show_numbers, show_rows
from nnviz.workspace.state import Desk

SPREADS_AT_FIRST, MOST_SPREADS = 4, 12


def profiles_view(desk: Desk, result: Clustering) -> None:
    parts = {
        "compare": (_("Compared"), _compared),
        "statistics": (_("Statistics"), _statistics),
        "spread": (_("Spread"), _spread),
        "members": (_("Members"), _members),
    }
    labels = {key: label for key, (label, _draw) in parts.items()}
    parts[controls.buttons("profile", _("Show"), labels, label_visibility="collapsed")][1](desk, result)


def _compared(desk: Desk, result: Clustering) -> None:
    if result.count == 1:
        st.caption(_("One cluster has nothing to be compared with."))
        return
    left, right = st.columns([3, 2], gap="large")
    with left, st.container(gap="xsmall"):
        figure_title(desk, result, "profiles", _("The clusters compared"))
        player.show(desk.of_map.worded(comparison, result), "comparison")
    with right:
        show_figure(desk, result, "ranking")


def _choose_cluster(desk: Desk, result: Clustering, name: str, *, optional: bool = False) -> int | None:
    titles = cluster_titles(result)
    title = pick(desk, name, _("Cluster"), titles, None if optional else titles[0], placeholder=_("Every cluster"))
    return titles.index(title) + 1 if title else None


def _statistics(desk: Desk, result: Clustering) -> None:
    if numeric_columns(result.mapped):
        number = _choose_cluster(desk, result, "described", optional=True)
        with st.spinner(_("Working out the statistics…")):
            show_numbers(desk.of_map.worded(statistics_table, result, number))
        st.caption(_("In each column's own units, with blanks left out."))
    if categories := category_columns(result):
        st.subheader(_("Shares of each category"), anchor=False)
        show_numbers(desk.of_map.worded(shares_table, result, categories))


def _spread(desk: Desk, result: Clustering) -> None:
    if not (columns := numeric_columns(result.mapped)):
        st.caption(_("The table has no column of numbers."))
        return
    looks = {"placeholder": _("Those that differ most"), "max_selections": MOST_SPREADS, "wrap": True}
    chosen = pick_some(desk, "spread", _("Columns"), columns, **looks)
    show_figure(desk, result, "spread", columns=chosen or desk.of_map(most_telling, result, columns, SPREADS_AT_FIRST))


def _members(desk: Desk, result: Clustering) -> None:
    number = _choose_cluster(desk, result, "members")
    show_rows(result.placement, np.flatnonzero(result.labels == number), most=2_000)
