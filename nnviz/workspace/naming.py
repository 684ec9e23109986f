"""Name the clusters and put them in order. Names stay with the very rows that they were given to."""

import hashlib
from functools import partial

import numpy as np
import streamlit as st

from nnviz.clusters.description.columns import numeric_columns
from nnviz.clusters.find import Clustering
from nnviz.clusters.naming import LONGEST_NAME
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.web.widgets import show_error
from nnviz.workspace.inputs import showing
from nnviz.workspace.state import Desk

MOST_NAMINGS = 20


def ordered_and_named(desk: Desk, result: Clustering) -> Clustering:
    order = desk.choices.order
    if order is not None and order in numeric_columns(result.mapped):
        result = desk.of_map(Clustering.ordered_by, result, order)
    if not any(names := _typed_names(desk, result)):
        return result
    try:
        return desk.of_map(Clustering.named, result, names)
    except InputError as error:
        show_error(error)
        return result


def naming_panel(desk: Desk, result: Clustering) -> None:
    panel = st.expander(_("Name and order the clusters"), key="naming", on_change="rerun", icon=":material/edit:")
    if not panel.open:
        return
    names = _typed_names(desk, result)

    def rename(index: int, name: str) -> None:
        typed = _typed_names(desk, result)  # Another box may have changed at the same moment.
        _keep(desk, result, [*typed[:index], name, *typed[index + 1 :]])

    with panel:
        st.selectbox(
            _("Number them from the lowest mean of"),
            numeric_columns(result.mapped),
            None,
            placeholder=_("No column: the largest cluster is first"),
            **showing(desk, "order", result.order, partial(_reorder, desk, result)),
        )
        with st.grid(3, min_column_width=150):
            for index, name in enumerate(names):
                label = _("Name of cluster {number}").format(number=index + 1)
                st.text_input(
                    label, max_chars=LONGEST_NAME, **showing(desk, f"name{index}", name, partial(rename, index))
                )
        earlier = [other for other in desk.choices.names.values() if len(other) == result.count and any(other)]
        if earlier and not any(names):
            st.text(
                _("These are other clusters than those that you named {names}.").format(names=", ".join(earlier[-1]))
            )
            st.button(_("Use those names"), on_click=_keep, args=(desk, result, earlier[-1]))


def _typed_names(desk: Desk, result: Clustering) -> list[str]:
    names = desk.choices.names
    return (names and names.get(_signature(result))) or [""] * result.count


def _keep(desk: Desk, result: Clustering, names: list[str]) -> None:
    signature = _signature(result)
    others = [(key, other) for key, other in desk.choices.names.items() if key != signature]
    desk.choices.names = dict([*others, (signature, names)][-MOST_NAMINGS:])


def _reorder(desk: Desk, result: Clustering, column: str | None) -> None:
    desk.choices.order, names, ordered = column, _typed_names(desk, result), result.ordered_by(column)
    if any(names):
        first_units = np.unique(ordered.unit_labels, return_index=True)[1]
        _keep(desk, ordered, [names[number - 1] for number in result.unit_labels[first_units]])


def _signature(result: Clustering) -> str:
    return hashlib.sha256(result.labels.astype(np.uint8).tobytes()).hexdigest()[:16]
