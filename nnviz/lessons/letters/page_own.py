"""A visitor's own letters. Their browser keeps them, and a network trained on them stays in their session."""

import hashlib
from string import ascii_uppercase
from threading import Lock

import numpy as np
import streamlit as st

from nnviz.errors import InputError
from nnviz.hosting.turns import turn
from nnviz.i18n import _, in_this_language, ngettext
from nnviz.lessons.letters.network import LetterNetwork, own_network, shipped_network
from nnviz.lessons.letters.pictures import gallery
from nnviz.lessons.letters.sets import MOST_LETTERS, MOST_MEGABYTES, LetterSet, joined, read_set, write_set
from nnviz.web import controls, link, storage
from nnviz.web.form import form
from nnviz.web.memory import remembered
from nnviz.web.widgets import download, show_error

TRAINING_BYTES = 110_000_000

_shipping = Lock()  # A class that arrives together waits for one training, rather than start thirty.


def own_letters() -> LetterSet:
    text = storage.load("letters")
    try:
        return remembered("letters.own", text, lambda: read_set(text.encode()) if text else LetterSet())
    except InputError as error:
        st.session_state["letters.refusal.file"] = _("The letters in this browser can't be read.") + f" {error}"
        return LetterSet()


def current_network(layout: str) -> LetterNetwork:
    own, alone = own_letters(), controls.read_switch("alone")
    with st.spinner(_("Training the network…")):
        if own:
            return remembered(f"letters.{layout}", (own, alone), lambda: _train(own, layout, alone))
        return shared_network(layout)


def shared_network(layout: str) -> LetterNetwork:
    with _shipping:
        return shipped_network(layout)


def _train(own: LetterSet, layout: str, alone: bool) -> LetterNetwork:
    with turn(TRAINING_BYTES):
        return own_network(own, layout, alone=alone)


def training_note() -> str:
    count = len(own_letters())
    if not count:
        return _("Trained on a generated alphabet, without labels.")
    if controls.read_switch("alone"):
        note = ngettext("Trained only on {count} letter of yours.", "Trained only on {count} letters of yours.", count)
    else:
        note = ngettext(
            "Trained on the generated alphabet and {count} letter of yours.",
            "Trained on the generated alphabet and {count} letters of yours.",
            count,
        )
    return note.format(count=count)


def teach(image: np.ndarray | None) -> None:
    """A press is served in the run that follows it, which has the pad's last stroke and the letter just chosen."""
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        letter = st.selectbox(
            _("Teach it: this is"), list(ascii_uppercase), None, placeholder="A–Z", key="letters_label"
        )
        st.button(_("Add and retrain"), icon=":material/add:", on_click=lambda: st.session_state.update(teach=True))
    if st.session_state.pop("teach", False):
        if image is None or letter is None:
            show_error(_("First draw a letter, and say which one it is."))
        else:
            _add(LetterSet(letter, image[None]), "pad")
    _show_refusal("pad")


def own_tab() -> None:
    own = own_letters()

    def remove(ticks: list[str], submitted: bool) -> None:
        if submitted and "1" in ticks:
            _keep(own[[place for place, tick in enumerate(ticks) if tick != "1"]])

    if own:
        form(gallery(own), "own_letters", remove, about=hashlib.sha256(own.images.tobytes()).hexdigest())
        with st.container(horizontal=True, vertical_alignment="center"):
            download(_("Download my letters"), "my-letters.json", lambda: write_set(own))
            with st.popover(_("Remove all")):
                st.button(_("Yes, remove all my letters"), on_click=_keep, args=(LetterSet(),))
            controls.switch("alone", _("Train on my letters only"))
    else:
        st.write(_("You have no letters yet. Draw one, say which letter it is, and press “Add and retrain”."))
    st.file_uploader(
        _("Add letters from a file that you downloaded here"),
        key="letters_file",
        on_change=in_this_language(_take_file),
        max_upload_size=MOST_MEGABYTES,
        width=520,
    )
    _show_refusal("file")
    st.caption(
        _(
            "You can add up to {limit} letters. They stay in this browser until you remove them, and no other "
            "visitor sees them. Download them to take them elsewhere."
        ).format(limit=MOST_LETTERS)
    )


def _keep(own: LetterSet) -> None:
    storage.save("letters", write_set(own) if own else "")
    if not own:
        link.write(alone=None)


def _add(more: LetterSet | bytes, place: str) -> None:
    try:
        _keep(joined(own_letters(), read_set(more) if isinstance(more, bytes) else more))
    except InputError as error:
        st.session_state[f"letters.refusal.{place}"] = str(error)
    else:
        count = len(own_letters())
        st.toast(ngettext("Your set has {count} letter.", "Your set has {count} letters.", count).format(count=count))


def _take_file() -> None:
    if file := st.session_state["letters_file"]:
        _add(file.getvalue(), "file")


def _show_refusal(place: str) -> None:
    if refusal := st.session_state.pop(f"letters.refusal.{place}", None):
        show_error(refusal)
