"""Forms that Streamlit has no widget for: a table with boxes in it, a truth table, a grid of pixels."""

from collections.abc import Callable

import streamlit as st

from nnviz.web.player import component

MOST_INPUTS, LONGEST_VALUE = 1000, 12


def form(html: str, key: str, on_edit: Callable[[list[str], bool], None]) -> None:
    """`on_edit` gets the value of every input, "1" or "0" for a tick box, and whether the form's button was pressed."""

    def edited() -> None:
        if edit := st.session_state[key].get("edit"):
            st.session_state[f"{key}.answered"] = edit["sentAt"]
            on_edit([str(value)[:LONGEST_VALUE] for value in edit["values"][:MOST_INPUTS]], bool(edit["submitted"]))

    data = {"html": html, "answeredAt": st.session_state.get(f"{key}.answered", 0)}
    component("form")(key=key, data=data, on_edit_change=edited)
