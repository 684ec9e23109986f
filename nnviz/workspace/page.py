"""The SOM page on a table: its clusters, and the tabs that look into them."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nnviz.clusters.find import Clustering, cluster_table
from nnviz.clusters.mapping import Recipe, map_size
from nnviz.clusters.segmentation import MOST_CLUSTERS
from nnviz.clusters.summary import headline, reproducing_code
from nnviz.hosting import costs
from nnviz.hosting.settings import current_limits
from nnviz.hosting.turns import timed, turn
from nnviz.i18n import _
from nnviz.tables.read import as_table
from nnviz.tables.samples import SAMPLES
from nnviz.tables.table import Table
from nnviz.web import controls, link
from nnviz.web.memory import progress_bar, shared
from nnviz.workspace.expert import choose_recipe
from nnviz.workspace.state import Desk, Memo, workspace
from nnviz.workspace.upload import choose_table
from nnviz.workspace.views.clusters import cluster_view
from nnviz.workspace.views.downloads import download_view
from nnviz.workspace.views.maps import planes_view, training_view
from nnviz.workspace.views.new_rows import assign_view, saved_map_view
from nnviz.workspace.views.trust import trust_view

SAMPLE_SEGMENTS = 4


def explore_sample() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        titles = {key: _(sample.title) for key, sample in SAMPLES.items()}
        key = controls.menu("sample", _("Sample"), titles, resets=["clusters"], width=240, label_visibility="collapsed")
        st.caption(_("Data: {credit}").format(credit=_(SAMPLES[key].credit)))
    state = workspace()
    if state.sample is None or state.sample.name != key:
        state.sample = Desk(key)
    _explore(state.sample, state.sample.of_table(_sample_table, key))


def _sample_table(key: str) -> Table:
    return shared(("sample", key), lambda: as_table(SAMPLES[key].load()))


def explore_upload() -> None:
    state = workspace()
    table = choose_table("table", state.upload, partial(setattr, state, "upload"))
    if state.upload and table:
        _explore(state.upload, table)
    else:
        link.settings().pop("k", None)  # The number of clusters for one file means nothing for the next.
        st.caption(
            _("The map and its clusters appear as soon as the table is read. The table stays in your session only.")
        )
        saved_map_view()


def _explore(desk: Desk, table: Table) -> None:
    name, sample, count_key = (desk.name, None, "k") if desk.data else (desk.name, desk.name, "clusters")
    summary, tools = st.columns([3, 2], vertical_alignment="center")
    with tools, st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="bottom"):
        count_place = st.container(width=170)
        recipe = choose_recipe(table, desk)
    with summary, st.empty():
        found = desk.of_table(_train, table, recipe, sample, desk.of_map)
    with count_place:
        count = _choose_count(found, count_key, is_sample=bool(sample))
    clusters = desk.of_map(Clustering.with_count, found, count)

    views: dict[str, tuple[str, Callable[[], None]]] = {
        "clusters": (_("Clusters"), partial(cluster_view, clusters, desk)),
        "columns": (_("Columns"), partial(planes_view, clusters.mapped)),
        "trust": (_("Trust"), partial(trust_view, clusters)),
        "training": (_("Training"), partial(training_view, clusters.mapped, desk)),
        "download": (_("Download"), lambda: download_view(clusters, name, reproducing_code(clusters, name, sample))),
        "assign": (_("New rows"), partial(assign_view, clusters)),
    }
    verdict = summary.empty()
    if any(feature.fences for feature in found.mapped.features):
        summary.caption(_("A few values lie far from all others. The Trust tab names them."))
    if count == 1:
        _offer_segments(summary, count_key, found.segmentation.most)
    controls.tabs("tab", views)
    # Last, so that the map doesn't wait for the resampling behind the verdict.
    verdict.markdown(f"**{headline(clusters)}** {clusters.trust.verdict!s}")


def _train(table: Table, recipe: Recipe, sample: str | None, of_last_map: Memo) -> Clustering:
    of_last_map.clear()
    size = map_size(table, recipe)
    current_limits().check_map(*size)
    with turn(costs.to_map(*size)), progress_bar(_("Training the map…")) as progress:
        train = partial(cluster_table, table, recipe, timed(progress))
        return shared((sample, recipe), train) if sample else train()


def _choose_count(found: Clustering, key: str, *, is_sample: bool) -> int:
    suggested, most = found.segmentation.suggested, found.segmentation.most
    if most == 1:
        return 1
    if most < controls.read_number(key, 1, MOST_CLUSTERS, 1):
        link.settings()[key] = str(most)  # A correction or a smaller map has left fewer on offer.
    # A sample is there to be looked at, so one without groups opens already cut.
    usual = min(SAMPLE_SEGMENTS, most) if is_sample and suggested == 1 else suggested
    return controls.number(key, _("Clusters ({count} suggested)").format(count=suggested), 1, most, usual)


def _offer_segments(place: DeltaGenerator, key: str, most: int) -> None:
    with place.container(horizontal=True, gap="xsmall"):
        for count in range(2, min(most, 5) + 1):
            st.button(_("Cut into {count}").format(count=count), on_click=partial(link.write, **{key: count}))
