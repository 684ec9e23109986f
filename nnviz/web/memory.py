"""Results that last between one visitor's reruns."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import streamlit as st

Value = TypeVar("Value")

SECONDS_BETWEEN_REPORTS = 0.25

_shared: WeakValueDictionary[str, Any] = WeakValueDictionary()


@st.cache_resource(scope="session", show_spinner=False)
def _slots() -> dict[str, tuple[object, Any]]:
    """Dropped with the connection. Inputs are no arguments, since Streamlit would hash only a sample of them."""
    return {}


def remembered(slot: str, inputs: object, compute: Callable[[], Value]) -> Value:
    """Compute again only when `inputs` differ from the last ones. A slot holds one result, so memory stays bounded."""
    slots = _slots()
    if slot not in slots or slots[slot][0] != inputs:
        slots.pop(slot, None)
        slots[slot] = (inputs, compute())
    return slots[slot][1]


def shared(inputs: object, compute: Callable[[], Value]) -> Value:
    """One result for a whole class, for as long as any visitor remembers it. Never for anything uploaded."""
    result = _shared.get(repr(inputs))
    return _shared.setdefault(repr(inputs), compute()) if result is None else result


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
