"""A page's settings, kept in its URL under keys that are the same in every language.

The session holds the settings as text, and the URL mirrors them. Were the URL the only copy, a second
click made before the first had reached the address bar would undo the first.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, TypeVar

import streamlit as st

from nnviz.i18n import language

Value = TypeVar("Value")
Default = TypeVar("Default")

SECONDS_TO_ADDRESS_BAR = 0.5


@dataclass
class LinkReading:
    """What one run of a page makes of its settings."""

    settings: dict[str, str]
    read: set[str] = field(default_factory=set)
    ignored: list[str] = field(default_factory=list)  # keys whose values made no sense, and are dropped
    faulty: set[str] = field(default_factory=set)  # keys whose typed text is kept, but can't be used
    errors: dict[str, str] = field(default_factory=dict)  # the reasons, for those whose box is out of sight
    folded: dict[str, tuple[str, str] | None] = field(default_factory=dict)  # label and value, if not the default
    mirrored: dict[str, str] = field(default_factory=dict)


_silent: ContextVar[LinkReading | None] = ContextVar("silent", default=None)


def current() -> LinkReading:
    return _silent.get() or st.session_state["link"]


@contextmanager
def silently(other_settings: dict[str, str]) -> Iterator[LinkReading]:
    """Let controls read these settings in place of the page's, and draw nothing."""
    token = _silent.set(LinkReading(dict(other_settings)))
    try:
        yield current()
    finally:
        _silent.reset(token)


def is_silent() -> bool:
    return _silent.get() is not None


def arrive(page: str) -> None:
    """Take the settings from the URL, unless it lags behind an edit or the visitor is coming back to the page."""
    state = st.session_state
    url = {key: text for key, text in st.query_params.items() if key != "lang"}
    lagging = url == state.get("link_url") and time.monotonic() < state.get("link_lags_until", 0)
    edited = state.pop("link_edited", False)
    if url if state.get("page") != page else not (edited or lagging):
        state[f"link.{page}"] = url
    state["page"], state["link_url"], state["link"] = page, url, LinkReading(settings(page))


def mirror(**values: str) -> None:
    """Show in this run's URL something that is kept elsewhere."""
    current().mirrored |= values


def publish() -> None:
    wanted = settings() | current().mirrored
    if st.query_params.to_dict() != wanted:
        st.query_params.from_dict(wanted)
    if st.session_state.get("link_lags_until") == math.inf:
        st.session_state["link_lags_until"] = time.monotonic() + SECONDS_TO_ADDRESS_BAR


def settings(page: str | None = None) -> dict[str, str]:
    return st.session_state.setdefault(f"link.{page}", {}) if page else current().settings


def read(key: str, default: Default, parse: Callable[[str], Value]) -> Value | Default:
    current().read.add(key)
    if key not in settings():
        return default
    try:
        return parse(settings()[key])
    except ValueError:
        ignore(key)
        return default


def ignore_misspelt() -> None:
    """A key that wasn't read may belong to another tab, so only one that is nearly a key in use counts as a mistake."""
    for key in settings().keys() - current().read:
        if get_close_matches(key[:40].lower(), current().read, cutoff=0.83):
            ignore(key)


def ignore(key: str) -> None:
    current().ignored.append(key)
    del settings()[key]


def write(**changes: object) -> None:
    """Change settings from a callback. None puts one back to its default."""
    for key, value in changes.items():
        if value is None:
            settings().pop(key, None)
        else:
            settings()[key] = str(value)
    st.session_state["link_edited"], st.session_state["link_lags_until"] = True, math.inf


def replace(**changes: object) -> None:
    """Like `write`, for a change that wipes what the visitor has entered. The shell offers to undo it."""
    replaced().clear()
    replaced().update({key: settings().get(key) for key in changes})
    write(**changes)


def replaced() -> dict[str, str | None]:
    return st.session_state.setdefault(f"link_replaced.{st.session_state['page']}", {})


def undo() -> None:
    write(**replaced())
    replaced().clear()


def widget_showing(name: str, shown: object) -> str:
    """The key of a widget that is to show `shown`."""
    widget = f"{st.session_state['page']}_{name}_{language.get()}"
    if widget not in st.session_state or st.session_state[widget] != shown:
        st.session_state[widget] = shown
    return widget


def bind(
    key: str, shown: object, to_text: Callable[[Any], object] = str, resets: Iterable[str] = (), part: object = ""
) -> dict[str, Any]:
    """The arguments that make a widget show `shown` and store its changes under `key`, or a `part` of it."""
    widget = widget_showing(f"{key}{part}", shown)

    def store() -> None:
        value = st.session_state[widget]
        if key in replaced():
            replaced().clear()  # Undoing would now wipe this edit.
        write(**dict.fromkeys(resets) | {key: None if value is None else to_text(value)})

    return {"key": widget, "on_change": store}
