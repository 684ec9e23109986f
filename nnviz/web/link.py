"""A page's settings, kept in its URL under keys that are the same in every language.

The session holds the settings as text, and the URL mirrors them. Were the URL the only copy, a second
click made before the first had reached the address bar would undo the first.
"""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

import streamlit as st

from nnviz.i18n import language

Value = TypeVar("Value")
Default = TypeVar("Default")


def arrive(page: str) -> None:
    """Take the settings from the URL, unless a control has just changed them or the visitor is coming back."""
    state = st.session_state
    url = {key: text for key, text in st.query_params.items() if key != "lang"}
    returning = state.get("page") != page and not url
    if not state.pop("link_edited", False) and not returning:
        state[f"link.{page}"] = url
    state["page"], state["link_ignored"], state["link_mirrored"], state["link_read"] = page, [], {}, set()


def mirror(**values: str) -> None:
    """Show in this run's URL something that is kept elsewhere."""
    st.session_state["link_mirrored"] |= values


def publish() -> None:
    wanted = settings() | st.session_state["link_mirrored"]
    if st.query_params.to_dict() != wanted:
        st.query_params.from_dict(wanted)


def settings(page: str | None = None) -> dict[str, str]:
    return st.session_state.setdefault(f"link.{page or st.session_state['page']}", {})


def ignored() -> list[str]:
    """The keys whose values made no sense in this run."""
    return st.session_state["link_ignored"]


def read(key: str, default: Default, parse: Callable[[str], Value]) -> Value | Default:
    st.session_state["link_read"].add(key)
    if key not in settings():
        return default
    try:
        return parse(settings()[key])
    except ValueError:
        ignore(key)
        return default


def ignore_misspelt() -> None:
    """A key that wasn't read may belong to another tab, so only one that is nearly a key in use counts as a mistake."""
    in_use = st.session_state["link_read"]
    for key in settings().keys() - in_use:
        if get_close_matches(key[:40].lower(), in_use, cutoff=0.83):
            ignore(key)


def ignore(key: str) -> None:
    ignored().append(key)
    del settings()[key]


def write(**changes: object) -> None:
    """Change settings from a callback. None puts one back to its default."""
    for key, value in changes.items():
        if value is None:
            settings().pop(key, None)
        else:
            settings()[key] = str(value)
    st.session_state["link_edited"] = True


def bind(
    key: str, shown: object, to_text: Callable[[Any], object] = str, resets: Iterable[str] = (), part: object = ""
) -> dict[str, Any]:
    """The arguments that make a widget show `shown` and store its changes under `key`, or a `part` of it."""
    widget = f"{st.session_state['page']}_{key}{part}_{language.get()}"
    if widget not in st.session_state or st.session_state[widget] != shown:
        st.session_state[widget] = shown

    def store() -> None:
        value = st.session_state[widget]
        write(**dict.fromkeys(resets) | {key: None if value is None else to_text(value)})

    return {"key": widget, "on_change": store}
