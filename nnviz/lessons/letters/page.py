"""The page on handwritten letters: draw one, and see which neuron wins."""

from string import ascii_uppercase

import streamlit as st

from nnviz.i18n import _
from nnviz.lessons.letters import pictures
from nnviz.lessons.letters.alphabet import SAMPLES_PER_LETTER
from nnviz.lessons.letters.network import MAP_SIDE, LetterNetwork
from nnviz.lessons.letters.page_canvas import canvas
from nnviz.lessons.letters.page_own import current_network, teach, training_note
from nnviz.lessons.letters.pixels import Strokes, rasterise
from nnviz.web import controls, link, player

FIRST_LETTER = "r"
SAMPLES = 1000


def recogniser() -> LetterNetwork:
    """The pad, the answer and the neurons, side by side where there is room."""
    left, right = st.columns([3, 2], gap="medium")
    with left, st.grid(2, min_column_width=290, gap="medium"):
        pad, result = st.container(gap="xsmall"), st.container(gap="xsmall")
    with pad:
        strokes = _drawing()
    image = rasterise(strokes) if strokes else None
    with result:
        answer = st.container()
        teach(image)
    with right, st.container(gap="xsmall"):
        layouts = {"map": _("Map of {rows} × {cols}").format(rows=MAP_SIDE, cols=MAP_SIDE), "26": _("26 neurons")}
        network = current_network(controls.buttons("network", _("Network"), layouts, label_visibility="collapsed"))
        distances = None if image is None else network.distances(image[None])[0].round(6)
        player.show(pictures.responses(network, distances), "neurons")
        st.caption(training_note())
    with answer:
        if image is None or distances is None:
            st.info(_("Draw a capital from A to Z, with a mouse or a finger."), icon=":material/draw:")
        else:
            player.show(pictures.answer(network, image, distances), "answer")
    return network


def names_tab(network: LetterNetwork) -> None:
    player.show(pictures.names(network), "names")


def method_tab() -> None:
    st.markdown(
        _(
            "1. **Pixels in.** The drawing is cropped, reduced to 16 × 16 pixels, centred, set upright and blurred. "
            "Those 256 numbers are the inputs.\n"
            "2. **One neuron out.** Each neuron has 256 weights, which is why they can be shown as a picture. The "
            "neuron whose weights are nearest to the inputs wins.\n"
            "3. **Learning.** Each training letter pulls its winner, and the winner's neighbours, towards itself. "
            "The network is never told which letter it sees.\n"
            "4. **Naming.** Only afterwards is each neuron named after the letter that it wins most often."
        )
    )
    st.caption(
        _(
            "The training alphabet is generated, not handwritten: {count} distorted samples of each capital, based on "
            "the Hershey fonts. Dr. A. V. Hershey created them while at the U.S. National Bureau of Standards, and "
            "James Hurt of Cognition, Inc. created the format of their data."
        ).format(count=SAMPLES_PER_LETTER)
    )


def _drawing() -> Strokes:
    letters = {letter.lower(): letter for letter in ascii_uppercase}
    sample = controls.read_number("sample", 0, SAMPLES - 1, 0)
    pad = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        letter = controls.menu("letter", _("Or try a generated letter"), letters, FIRST_LETTER)
        st.button(_("Another"), icon=":material/refresh:", on_click=lambda: link.write(sample=(sample + 1) % SAMPLES))
    with pad:
        return canvas(letters[letter], sample)
