"""Text that the visitor's browser keeps, so that it outlasts a reload, an expired session and a restart.

With `lasting=False` it goes when the browser's tab closes. Whatever comes back is untrusted.
"""

import secrets
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from nnviz.web import link
from nnviz.web.player import component

LONGEST_TEXT = 1_000_000


@dataclass
class _Store:
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    known: dict[str, str] = field(default_factory=dict)
    wanted: set[str] = field(default_factory=set)
    saved: dict[str, int] = field(default_factory=dict)  # how often, so that the browser writes each version once


def _store() -> _Store:
    return st.session_state.setdefault("storage", _Store())


def session_name() -> str:
    """It tells a component that the server no longer knows what it was sent before."""
    return _store().session


def _key(name: str, lasting: bool) -> str:
    return f"nnviz.{'lasting' if lasting else 'tab'}.{name}"


def load(name: str, *, lasting: bool = True) -> str | None:
    """None at first. If the browser has something under this name, it sends it and the page runs again."""
    _store().wanted.add(key := _key(name, lasting))
    return _store().known.get(key)


def save(name: str, text: str, *, lasting: bool = True) -> None:
    """Call it only for a change that the visitor made. Empty text deletes."""
    store, key = _store(), _key(name, lasting)
    store.known[key], store.saved[key] = text, store.saved.get(key, 0) + 1


def connect(**for_the_page: str) -> None:
    """Mount static/page.js, which reads and writes the storage. The shell does so at the end of each run."""
    store = _store()

    def receive(event: str) -> None:
        """What was `found` may be older than this session's own text. What another tab has `changed` is newer."""
        link.write()
        found = st.session_state["browser"].get(event)
        for key, text in found.items() if isinstance(found, dict) else ():
            if key in store.wanted and isinstance(text, str) and len(text) <= LONGEST_TEXT:
                store.known[key] = text if event == "changed" else store.known.get(key, text)

    data = {
        **for_the_page,
        "session": store.session,
        "wanted": sorted(store.wanted - store.known.keys()),
        "watched": sorted(store.wanted),
        "saved": {key: [version, store.known[key]] for key, version in store.saved.items()},
    }
    component("page")(
        key="browser",
        data=data,
        on_found_change=partial(receive, "found"),
        on_changed_change=partial(receive, "changed"),
    )
