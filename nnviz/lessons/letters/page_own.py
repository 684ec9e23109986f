"""A visitor's own letters. They, and any network trained on them, stay in that visitor's session."""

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
from nnviz.web import controls, link, player
from nnviz.web.memory import remembered
from nnviz.web.widgets import download, show_error

TRAINING_BYTES = 110_000_000

_shipping = Lock()  # A class that arrives together waits for one training, rather than start thirty.


def own_letters() -> LetterSet:
    return st.session_state.setdefault("letters.own", LetterSet())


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
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        letter = st.selectbox(
            _("Teach it: this is"), list(ascii_uppercase), None, placeholder="A–Z", key="letters_label"
        )
        drawn = None if image is None or letter is None else LetterSet(letter, image[None])
        st.button(
            _("Add and retrain"),
            icon=":material/add:",
            disabled=not drawn,
            on_click=in_this_language(_add),
            args=(drawn, "pad"),
        )
    _show_refusal("pad")


def own_tab() -> None:
    own = own_letters()
    if own:
        player.show(gallery(own), "own_letters")
        with st.container(horizontal=True, vertical_alignment="center"):
            download(_("Download my letters"), "my-letters.json", lambda: write_set(own))
            st.button(_("Remove the last"), on_click=_keep, args=(own[:-1],))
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
            "You can add up to {limit} letters. No other visitor sees them, and they are gone when you close or "
            "reload the page, so download them to keep them."
        ).format(limit=MOST_LETTERS)
    )


def _keep(own: LetterSet) -> None:
    st.session_state["letters.own"] = own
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
