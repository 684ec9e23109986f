"""The pad that visitors draw on."""

from pathlib import Path

import numpy as np
import streamlit as st

from nnviz.i18n import _
from nnviz.lessons.letters.alphabet import example
from nnviz.lessons.letters.pixels import Strokes
from nnviz.web import storage
from nnviz.web.player import component

STATIC = Path(__file__).parent / "static"
PAD_SIDE = 1000
MOST_POINTS = 3000


def canvas(letter: str, sample: int) -> Strokes:
    """What the pad shows: a generated `letter` until the visitor draws, and again when another one is chosen."""
    state = st.session_state
    if state.get("letters.example") != (letter, sample):
        state["letters.example"], state["letters.drawing"] = (letter, sample), None
    is_example = state["letters.drawing"] is None
    strokes = [PAD_SIDE * stroke for stroke in example(letter, sample)] if is_example else state["letters.drawing"]
    data = {
        "strokes": [stroke.round().tolist() for stroke in strokes],
        "isExample": is_example,
        "answeredAt": state.get("letters.answered", 0),
        "session": storage.session_name(),
        "mostPoints": MOST_POINTS,
        "labels": {
            "pad": _("Drawing pad. Without a mouse or touch, choose a generated letter below."),
            "hint": _("Draw a capital over this example.") if is_example else _("Clear the pad between letters."),
            "undo": _("Undo"),
            "clear": _("Clear"),
        },
    }
    component("canvas", STATIC)(key="canvas", data=data, on_drawing_change=_keep_drawing)
    return strokes


def _keep_drawing() -> None:
    if drawing := st.session_state["canvas"].get("drawing"):
        st.session_state["letters.answered"] = drawing["sentAt"]
        st.session_state["letters.drawing"] = as_strokes(drawing["strokes"])


def as_strokes(sent: list) -> Strokes:
    """The browser's strokes, or none if they aren't what the pad can make."""
    try:
        if sum(map(len, sent)) > MOST_POINTS:
            return []
        strokes = [np.array(stroke, float) for stroke in sent]
    except (TypeError, ValueError, OverflowError):
        return []
    on_pad = all(stroke.shape[1:] == (2,) and ((stroke >= 0) & (stroke <= PAD_SIDE)).all() for stroke in strokes)
    return strokes if on_pad else []
