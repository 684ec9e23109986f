"""Forms that Streamlit has no widget for: a table with boxes in it, a truth table, a grid of pixels."""

from collections.abc import Callable

import streamlit as st

from nnviz.web import storage
from nnviz.web.player import component

LONGEST_VALUE = 12


def form(html: str, key: str, on_edit: Callable[[list[str], bool], None], about: str = "") -> None:
    """`on_edit` gets the value of every input, "1" or "0" for a tick box, and whether the form's button was pressed.

    An edit that was made while the form was `about` something else is not passed on.
    """

    def edited() -> None:
        if edit := st.session_state[key].get("edit"):
            st.session_state[f"{key}.answered"] = edit["sentAt"]
            if edit["about"] == about:
                values = edit["values"][: html.count("<input")]
                on_edit([str(value)[:LONGEST_VALUE] for value in values], bool(edit["submitted"]))

    answered = st.session_state.get(f"{key}.answered", 0)
    data = {"html": html, "about": about, "answeredAt": answered, "session": storage.session_name()}
    component("form")(key=key, data=data, on_edit_change=edited)
