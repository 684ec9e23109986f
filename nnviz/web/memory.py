"""Results that last between one visitor's reruns. Streamlit's own caches are shared, so uploads stay out of them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import streamlit as st

Value = TypeVar("Value")

SECONDS_BETWEEN_REPORTS = 0.25

_shared: WeakValueDictionary[str, Any] = WeakValueDictionary()


def remembered(slot: str, inputs: object, compute: Callable[[], Value]) -> Value:
    """Compute again only when `inputs` differ from the last ones. A slot holds one result, so memory stays bounded."""
    key = f"remembered.{slot}"
    if key not in st.session_state or st.session_state[key][0] != inputs:
        st.session_state.pop(key, None)
        st.session_state[key] = (inputs, compute())
    return st.session_state[key][1]


def shared(inputs: object, compute: Callable[[], Value]) -> Value:
    """One result for a whole class, for as long as any visitor remembers it. Never for anything uploaded."""
    result = _shared.get(repr(inputs))
    return _shared.setdefault(repr(inputs), compute()) if result is None else result


def forget(*prefixes: str) -> None:
    """Free every slot whose name starts with one of these."""
    for key in list(st.session_state):
        if str(key).startswith(tuple(f"remembered.{prefix}" for prefix in prefixes)):
            del st.session_state[key]


@contextmanager
def progress_bar(text: str) -> Iterator[Callable[[float], None]]:
    """A bar that appears only if the work is slow. Each report also lets Streamlit stop it when a control changes."""
    place, last_report = st.empty(), time.monotonic()

    def report(share: float) -> None:
        nonlocal last_report
        if time.monotonic() - last_report > SECONDS_BETWEEN_REPORTS:
            place.progress(share, text)
            last_report = time.monotonic()

    yield report
    place.empty()
