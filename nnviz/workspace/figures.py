"""A result's figure on the page, with its key, how to read it, and its files."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from nnviz.clusters.find import Clustering
from nnviz.hosting import costs
from nnviz.hosting.turns import turn
from nnviz.i18n import _
from nnviz.reports.figures import FIGURES, caption, figure_file, page_figure
from nnviz.web import player
from nnviz.web.widgets import chart, download
from nnviz.workspace.state import Desk


def show_figure(
    desk: Desk,
    result: Clustering,
    name: str,
    /,
    on_select: Callable[[], None] | None = None,
    words: tuple[str, str] | None = None,
    **options: Any,
) -> None:
    """`words` are a title and a caption, in place of the figure's usual ones."""
    title, text = words or (_(FIGURES[name].title), caption(name))
    clicks = {"on_select": on_select, "selection_mode": "points"} if on_select else {}
    with st.container(gap="xsmall"):
        figure_title(desk, result, name, title, **options)
        figure, key = desk.of_map.worded(page_figure, result, name, part=name, **options)
        chart(figure, name, title, **clicks)
        if key:
            player.show(key, f"{name}_key")
        st.caption(text)


def figure_title(desk: Desk, result: Clustering, name: str, title: str = "", /, **options: Any) -> None:
    with st.container(horizontal=True, wrap=False, gap="small", vertical_alignment="center"):
        st.markdown(f"**{title or _(FIGURES[name].title)}**", width="stretch", wrap=True)
        for kind in ("png", "svg"):
            make = partial(figure_file, result, name, kind, **options)
            offer(desk, kind.upper(), f"{name}.{kind}", costs.FIGURE, make, key=f"{name}_{kind}", type="tertiary")


def offer(desk: Desk, label: str, ending: str, needed_bytes: int, make: Callable[[], bytes], **looks: Any) -> None:
    """A download that is named after the table, and waits for its turn."""

    def in_turn() -> bytes:
        with turn(needed_bytes):
            return make()

    download(label, f"{PurePath(desk.name).stem}_{ending}", in_turn, **looks)
