"""Controls whose values live in the page's link. A link can't ask for more than its control allows.

`resets` names the settings that go back to their defaults when this one changes.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nnviz.errors import InputError
from nnviz.ui import link
from nnviz.ui.widgets import show_error

Number = TypeVar("Number", int, float)
Value = TypeVar("Value")

MAX_TEXT = 600


def read_choice(key: str, options: Iterable[str], default: str | None = None) -> str:
    keys = list(options)
    return link.read(key, default or keys[0], lambda text: keys[keys.index(text.lower())])


def read_number(key: str, low: Number, high: Number, default: Number) -> Number:
    def parse(text: str) -> Number:
        value = type(default)(text.replace(",", "."))
        if not low <= value <= high:
            raise ValueError(text)
        return value

    return link.read(key, default, parse)


def _choose(
    widget: Callable[..., Any],
    key: str,
    label: str,
    options: Mapping[str, str],
    default: str | None = None,
    *,
    resets: Iterable[str] = (),
    **looks: Any,
) -> str:
    value = read_choice(key, options, default)
    widget(label, list(options), format_func=options.get, **link.bind(key, value, resets=resets), **looks)
    return value


buttons = partial(_choose, partial(st.segmented_control, required=True, wrap=True))
menu = partial(_choose, st.selectbox)


def slider(key: str, label: str, low: Number, high: Number, default: Number, **looks: Any) -> Number:
    value = read_number(key, low, high, default)
    st.slider(label, low, high, **link.bind(key, value), **looks)
    return value


def number(
    key: str, label: str, low: Number, high: Number, default: Number, *, resets: Iterable[str] = (), **looks: Any
) -> Number:
    value = read_number(key, low, high, default)
    st.number_input(label, low, high, **link.bind(key, value, resets=resets), **looks)
    return value


def switch(key: str, label: str, **looks: Any) -> bool:
    value = read_choice(key, ["0", "1"]) == "1"
    st.toggle(label, **link.bind(key, value, int), **looks)
    return value


def typed(
    key: str, label: str, default: str, parse: Callable[[str], Value], *, resets: Iterable[str] = (), **looks: Any
) -> Value:
    """Text that `parse` makes a value of. Bad text stays in its box, with the reason, while the default applies."""
    text = link.read(key, default, lambda text: text[:MAX_TEXT])
    st.text_input(label, **link.bind(key, text, lambda text: text.strip() or None, resets), **looks)
    try:
        return parse(text)
    except InputError as error:
        show_error(error)
        return parse(default)


def tabs(key: str, labels: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """Return the open tab's key and its container, so that the hidden tabs are never computed."""
    keys, names = list(labels), list(labels.values())
    value = read_choice(key, keys)
    binding = link.bind(key, labels[value], lambda name: keys[names.index(name)])
    return value, st.tabs(names, **binding)[keys.index(value)]
