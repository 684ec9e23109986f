"""Controls that offer a table's own words. Those stay out of the link, so the desk keeps their values."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from nnviz.web import link
from nnviz.workspace.state import Desk


def showing(desk: Desk, name: str, value: object, store: Callable[[Any], object] | None = None) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and hand a change to `store` or else to the desk's `looks`."""
    widget, store = link.widget_showing(f"{name}_{desk.key}", value), store or partial(desk.looks.__setitem__, name)
    return {"key": widget, "on_change": lambda: store(st.session_state[widget])}


def pick(desk: Desk, name: str, label: str, options: Sequence[str], default: str | None = None, **looks: Any) -> Any:
    """With no default, the choice can be left empty."""
    value = desk.looks[name] if desk.looks.get(name) in options else default
    looks = {"index": None if default is None else 0, "width": 280} | looks
    st.selectbox(label, options, **showing(desk, name, value), **looks)
    return value


def pick_some(desk: Desk, name: str, label: str, options: Sequence[Any], **looks: Any) -> list[Any]:
    offered = set(options)
    values = [value for value in desk.looks.get(name, ()) if value in offered]
    st.multiselect(label, options, **showing(desk, name, values), **looks)
    return values
