"""Small pieces that several pages draw."""

import re
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import streamlit as st

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.web import link

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def plain(text: object) -> str:
    """Make users' text safe inside Markdown. Only a code span stops links, images and emoji alike."""
    line = " ".join(str(text).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}"


def show_error(error: Exception | str) -> None:
    """Show a sentence that may quote users' text, which `st.error` would read as Markdown."""
    with st.container(horizontal=True, wrap=False, border=True):
        st.markdown(":red[:material/error:]", width="content")
        st.text(str(error), width="stretch")


def chart(figure: "Figure", key: str, description: str, **options: Any) -> Any:
    config = {"displayModeBar": False, "showTips": False}
    if figure.layout.meta:
        # On a phone a map is narrower than it was drawn for, so it must be less tall too.
        height = f"min({figure.layout.height}px, {92 * figure.layout.meta['aspect']:.0f}vw + 62px)"
        st.html(f"<style>.st-key-{key} {{ flex: none; height: {height}; min-height: 0; }}</style>")
        options["height"] = "stretch"
    return st.plotly_chart(figure, key=key, alt=description, config=config, **options)


def titled_chart(figure: "Figure", key: str, title: str, caption: str, **options: Any) -> Any:
    with st.container(gap="xsmall"):
        st.markdown(f"**{title}**")
        event = chart(figure, key, title, **options)
        st.caption(caption)
    return event


def download(label: str, file_name: str, make: Callable[[], str | bytes], key: str | None = None, **looks: Any) -> None:
    """A file that is made only on a press, and from what the screen shows.

    `st.download_button` would race with the rerun that a box starts as it loses the focus. So a plain button asks for
    a run, that run makes the file, and static/page.js presses the hidden button that fetches it.
    """
    key = f"download_{key or label}"
    looks.setdefault("icon", ":material/download:")
    with st.container(width=looks.get("width", "content"), gap=None):
        if st.button(label, key, on_click=link.write, **looks):
            st.session_state["wanted_download"] = key  # It outlasts a run that another one cuts short.
        if st.session_state.get("wanted_download") != key:
            return
        try:
            with st.spinner(_("Making the file…")):
                data = make()
        except Exception as error:
            del st.session_state["wanted_download"]
            if not isinstance(error, InputError):
                raise
            show_error(error)
            return
        with st.container(key=f"made_{secrets.token_hex(8)}"):
            st.download_button("↓", data, file_name, on_click="ignore")
        del st.session_state["wanted_download"]
