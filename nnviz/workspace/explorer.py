"""The SOM page on a table: its clusters, and the tabs that look into them."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nnviz.charts.cluster_text import trust_text
from nnviz.clusters.find import Clustering, cluster_table
from nnviz.clusters.mapping import Recipe, map_size
from nnviz.clusters.segmentation import MOST_CLUSTERS
from nnviz.clusters.summary import headline, reproducing_code
from nnviz.hosting import costs
from nnviz.hosting.turns import current_limits, timed, turn
from nnviz.i18n import _
from nnviz.tables.read import as_table
from nnviz.tables.samples import SAMPLES
from nnviz.tables.table import Table
from nnviz.web import controls, link, player
from nnviz.web.memory import forget, progress_bar, remembered, shared
from nnviz.workspace.cluster_view import cluster_view
from nnviz.workspace.downloads import assign_view, download_view, saved_map_view
from nnviz.workspace.map_views import planes_view, training_view, worst_rows_view
from nnviz.workspace.recipe import choose_recipe
from nnviz.workspace.upload import choose_table

SAMPLE_SEGMENTS = 4


def explore_sample() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        titles = {key: _(sample.title) for key, sample in SAMPLES.items()}
        key = controls.menu("sample", _("Sample"), titles, resets=["clusters"], width=240, label_visibility="collapsed")
        st.caption(_("Data: {credit}").format(credit=_(SAMPLES[key].credit)))
    table = remembered("sample", key, lambda: shared(("sample", key), lambda: as_table(SAMPLES[key].load())))
    _explore(table, key, fingerprint=key, sample=key)


def explore_upload() -> None:
    if upload := choose_table("table"):
        _explore(upload.table, upload.name, upload.fingerprint, sample=None)
        return
    forget("upload")
    link.settings().pop("k", None)  # The number of clusters for one file means nothing for the next.
    if "saved_map" not in st.session_state:
        forget("assigned")
    st.caption(_("The map and its clusters appear as soon as the table is read. The table stays in your session only."))
    saved_map_view()


def _explore(table: Table, name: str, fingerprint: str, sample: str | None) -> None:
    slot, count_key = ("sample", "clusters") if sample else ("upload", "k")
    summary, tools = st.columns([3, 2], vertical_alignment="center")
    with tools, st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="bottom"):
        count_place = st.container(width=170)
        recipe = choose_recipe(table, fingerprint)
    with summary, st.empty():
        found = remembered(f"{slot}.map", (fingerprint, recipe), lambda: _train(table, recipe, slot, sample))
    with count_place:
        count = _choose_count(found, count_key, is_sample=bool(sample))
    clusters = remembered(f"{slot}.clusters", (found, count), lambda: found.with_count(count))

    views: dict[str, tuple[str, Callable[[], None]]] = {
        "clusters": (_("Clusters"), partial(cluster_view, clusters, slot)),
        "columns": (_("Columns"), partial(planes_view, clusters.mapped)),
        "trust": (_("Trust"), partial(_trust_view, clusters)),
        "training": (_("Training"), partial(training_view, clusters.mapped, slot)),
        "download": (_("Download"), lambda: download_view(clusters, name, reproducing_code(clusters, name, sample))),
        "assign": (_("New rows"), lambda: assign_view(clusters.cluster_map, clusters)),
    }
    verdict = summary.empty()
    if any(feature.fences for feature in found.mapped.features):
        summary.caption(_("A few values lie far from all others. The Trust tab names them."))
    if count == 1:
        _offer_segments(summary, count_key, found.segmentation.most)
    controls.tabs("tab", views)
    # Last, so that the map doesn't wait for the resampling behind the verdict.
    verdict.markdown(f"**{headline(clusters)}** {clusters.trust.verdict!s}")


def _train(table: Table, recipe: Recipe, slot: str, sample: str | None) -> Clustering:
    forget(f"{slot}.", "assigned")  # Each of these would keep the last map alive.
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


def _trust_view(clusters: Clustering) -> None:
    player.show(trust_text(clusters), "trust")
    worst_rows_view(clusters)
