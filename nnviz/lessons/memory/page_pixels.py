"""The tab on which drawings are stored, scribbled on and called back."""

import random

import streamlit as st

from nnviz.i18n import _
from nnviz.lessons.memory.drawings import DRAWINGS, gallery, returning_frames, store
from nnviz.web import controls, link, pixels, player

USUALLY_STORED, FLIPS = 3, 8


def pixels_tab() -> None:
    st.write(_("Each pixel is a neuron: +1 for ink and −1 for paper. Scribble on a drawing, and watch it return."))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = controls.slider("stored", _("Drawings stored"), 1, len(DRAWINGS), USUALLY_STORED, width=260)
        names = {name.lower(): name for name in list(DRAWINGS)[:count]}
        if link.settings().get("drawing", "a").upper() in DRAWINGS.keys() - names.values():
            link.settings().pop("drawing")
        chosen = controls.buttons("drawing", _("Drawing"), names, resets=["scribble"])
    drawings = {name: pixels.read_drawing(key, DRAWINGS[name]) for key, name in names.items()}
    original = drawings[names[chosen]]

    left, right = st.columns(2, gap="medium")
    with left, st.grid(2, min_column_width=150):
        with st.container(gap="xsmall"):
            pixels.drawing(chosen, _("Drawing {name}").format(name=names[chosen]), DRAWINGS[names[chosen]])
            own = dict.fromkeys([*map(str.lower, DRAWINGS), "scribble"])
            is_edited = bool(own.keys() & link.settings().keys())
            st.button(_("Start afresh"), type="tertiary", disabled=not is_edited, on_click=link.replace, kwargs=own)
        with st.container(gap="xsmall"):
            scribble = pixels.drawing("scribble", _("Scribble here"), pixels.damaged(original, FLIPS, random.Random(0)))
            st.button(
                _("Damage it anew"),
                on_click=lambda: link.write(scribble=pixels.damaged(original, FLIPS, random.Random())),
            )
    memory = store(drawings)
    with right:
        frames = returning_frames(memory, drawings, scribble)
        player.play(frames, "returning", lesson=repr((drawings, scribble)), seconds=0.6)
    player.show(gallery(memory, drawings), "gallery")
    st.caption(
        _(
            "Store more drawings, and they begin to spoil one another. A net holds about one random pattern for every "
            "seven neurons, and fewer if the patterns are alike."
        )
    )
