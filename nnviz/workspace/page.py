"""The page on a table: its steps, its answer in a sentence, and the tabs that look into it."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nnviz.clusters.cuts import MOST_CLUSTERS
from nnviz.clusters.description.summary import headline, wild_value_notes
from nnviz.clusters.find import Clustering, cluster_table
from nnviz.clusters.mapping import Recipe, map_size
from nnviz.errors import InputError
from nnviz.hosting import costs
from nnviz.hosting.settings import current_limits
from nnviz.hosting.turns import timed, turn
from nnviz.i18n import _
from nnviz.tables.read import as_table
from nnviz.tables.samples import SAMPLES
from nnviz.tables.table import Table
from nnviz.web import controls, link
from nnviz.web.memory import progress_bar, shared
from nnviz.web.widgets import show_error
from nnviz.workspace import own_settings, recovery
from nnviz.workspace.expert import choose_recipe
from nnviz.workspace.naming import ordered_and_named
from nnviz.workspace.shaping import draw_steps, repeats_in
from nnviz.workspace.state import Desk, workspace
from nnviz.workspace.upload import choose_table
from nnviz.workspace.views.clusters import clusters_view
from nnviz.workspace.views.count import count_view
from nnviz.workspace.views.downloads import downloads_view
from nnviz.workspace.views.maps import maps_view
from nnviz.workspace.views.new_rows import new_rows_view, open_saved_map, saved_map_view
from nnviz.workspace.views.profiles import profiles_view
from nnviz.workspace.views.shape import shape_view
from nnviz.workspace.views.trust import trust_view
from nnviz.workspace.views.welcome import lost_table_notice, welcome
from nnviz.workspace.views.years import years_view


def sample_page(beside_sources: DeltaGenerator) -> None:
    with beside_sources:
        titles = {key: _(sample.title) for key, sample in SAMPLES.items()}
        key = controls.menu("sample", _("Sample"), titles, width=240, label_visibility="collapsed")
        st.caption(_("Data: {credit}").format(credit=_(SAMPLES[key].credit)), width="content")
    state = workspace()
    if state.sample is None or state.sample.name != key:
        state.sample = Desk(key)
    own_settings.turn_to(state.sample)
    _explore(state.sample, state.sample.of_table(_sample_table, key))


def _sample_table(key: str) -> Table:
    return shared(("sample", key), lambda: as_table(SAMPLES[key].load()))


def upload_page() -> None:
    state = workspace()
    own_settings.turn_to(state.upload)
    if state.saved_map:
        saved_map_view(*state.saved_map)
        return
    with st.container(gap="xsmall"):
        if state.upload is None:
            lost_table_notice()
    table = choose_table("table", _("Your table: CSV or other text, Excel, ODS or Parquet"), state.upload, _keep_upload)
    if state.upload is None:
        welcome()
        open_saved_map()
        return
    try:
        if table:
            _explore(state.upload, table)
    finally:
        recovery.remember(state.upload)


def _keep_upload(desk: Desk | None) -> None:
    state = workspace()
    state.upload, state.new_rows = desk, None
    if desk:
        link.write()
        recovery.restore(desk)
    else:
        link.write(tab=None)
        recovery.forget()


def _explore(desk: Desk, as_read: Table) -> None:
    table, count_key = draw_steps(desk, as_read), "clusters" if desk.sample else "k"
    answer, tools = st.columns([7, 3])
    with tools, st.container(horizontal=True, vertical_alignment="bottom"):
        count_place = st.container()
        recipe = choose_recipe(desk, table)
    own_settings.keep(desk, count_key)
    shape = partial(shape_view, desk, as_read)
    with answer, st.container(gap="xsmall"):
        sentence, verdict = st.container(gap=None), st.container()
    try:
        with sentence.container():
            if not desk.of_table.holds(_train, table, recipe, desk.sample):
                desk.of_map.clear()
            found = desk.of_table(_train, table, recipe, desk.sample)
            with count_place:
                count = _choose_count(found, count_key)
            result = ordered_and_named(desk, desk.of_map(_cut, found, count))
    except InputError as error:
        with sentence:
            show_error(error)
        shape()  # Other columns or rows are the likely remedy.
        return
    sentence.markdown(f"**{headline(result)}**")

    views: dict[str, tuple[str, Callable[[], None]]] = {
        "clusters": (_("Clusters"), partial(clusters_view, desk, result)),
        "shape": (_("Shape the table"), shape),
        "count": (_("How many?"), partial(count_view, desk, result, count_key)),
        "profiles": (_("Profiles"), partial(profiles_view, desk, result)),
        "columns": (_("Maps"), partial(maps_view, desk, result)),
    }
    if (repeats := repeats_in(desk, table)) and repeats.period:
        views["years"] = (_("Over the years"), partial(years_view, desk, result, repeats))
    elif link.settings().get("tab") == "years":
        del link.settings()["tab"]
    if link.settings().get("tab") == "training":  # Links name this view as a tab.
        link.settings().update(tab="columns", view="training")
    views |= {
        "trust": (_("Trust"), partial(trust_view, desk, result)),
        "download": (_("Download"), partial(downloads_view, desk, result)),
        "assign": (_("New rows"), partial(new_rows_view, result)),
    }
    controls.tabs("tab", views)
    # Last, so that the map doesn't wait for the resampling behind the verdict.
    with verdict:
        st.markdown(_verdict(desk, result))


def _train(table: Table, recipe: Recipe, sample: str | None) -> Clustering:
    size = map_size(table, recipe)
    current_limits().check_map(*size)
    with (
        turn(costs.to_map(*size)),
        st.spinner(_("Finding the clusters…")),
        progress_bar(_("Training the map…")) as progress,
    ):
        train = partial(cluster_table, table, recipe, timed(progress))
        return shared((sample, table.steps, recipe), train) if sample else train()


def _cut(found: Clustering, count: int) -> Clustering:
    if not found.mapped.recipe.per_neuron:
        return found.with_count(count)
    with (
        turn(costs.to_map(len(found.mapped.data), len(found.mapped.features), count)),
        st.spinner(_("Training the map…")),
    ):
        return found.with_count(count)


def _choose_count(found: Clustering, key: str) -> int:
    if found.most == 1:
        return 1
    if found.most < controls.read_number(key, 1, MOST_CLUSTERS, 1):
        link.settings()[key] = str(found.most)  # A step or a smaller map has left fewer on offer.
    label = _("Clusters ({count} suggested)").format(count=found.suggested)
    return controls.number(key, label, 1, found.most, found.suggested)


def _verdict(desk: Desk, result: Clustering) -> str:
    with st.spinner(_("Checking the clusters…")):
        verdict = str(result.trust.verdict)
    if desk.of_map(wild_value_notes, result.mapped):
        return verdict + " " + _("A few values lie far from all others. The Trust tab names them.")
    return verdict
