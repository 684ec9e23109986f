"""Small pieces that several pages draw."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import streamlit as st

from nnviz.i18n import in_this_language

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


def download(label: str, file_name: str, make: Callable[[], str | bytes], **options: Any) -> None:
    """A file that is made only on a click."""
    st.download_button(
        label, in_this_language(make), file_name, on_click="ignore", icon=":material/download:", **options
    )
