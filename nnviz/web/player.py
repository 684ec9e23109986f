"""The player for step-through lessons. It shows frames of HTML and knows no algorithm."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import streamlit as st

from nnviz.charts.html import STYLE_SHEET
from nnviz.i18n import _

STATIC = Path(__file__).parent / "static"


def component(name: str, folder: Path = STATIC) -> "st.components.v2.ComponentRenderer":
    """Register NAME.js, with its .html and .css if there are any, as a component with the lessons' look."""
    html, css, js = (_text(folder / f"{name}.{kind}") for kind in ("html", "css", "js"))
    return st.components.v2.component(f"nnviz_{name}", html=html or None, css=html and _text(STYLE_SHEET) + css, js=js)


@cache
def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def play(frames: Sequence[str], key: str, *, lesson: str = "", seconds: float = 1.8, opening: int = -1) -> None:
    """The player keeps its place while `lesson` stays the same, and opens another lesson at the frame `opening`."""
    labels = {
        "player": _("Lesson player. The arrow keys step and the space bar plays."),
        "play": _("Play"),
        "pause": _("Pause"),
        "start": _("To the start"),
        "back": _("Step back"),
        "forward": _("Step forward"),
        "position": _("Position"),
        "speed": _("Speed"),
    }
    data = {"frames": frames, "lesson": lesson, "seconds": seconds, "opening": opening % len(frames), "labels": labels}
    component("player")(key=key, data=data)


def show(html: str, key: str) -> None:
    """One frame with no controls. `st.html` can't stand in, because it strips SVG."""
    play([html], key)
