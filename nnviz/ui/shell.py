"""What every page has around it: navigation, its link, and errors shown as sentences."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import Timer

import streamlit as st

from nnviz.errors import InputError
from nnviz.i18n import N_, _
from nnviz.ui import link
from nnviz.ui.widgets import plain, show_error

STATIC = Path(__file__).parent / "static"


@dataclass(frozen=True)
class Page:
    script: str
    menu: str
    title: str


PAGES = {
    "home": Page("app.py", "**nnviz**", N_("See how a neural network learns")),
    "hebb": Page("pages/hebb.py", N_("Hebb"), N_("Hebb's rule")),
    "rules": Page("pages/rules.py", N_("Rules"), N_("Other ways to train")),
    "som_steps": Page("pages/som_steps.py", N_("Kohonen"), N_("Kohonen by hand")),
    "som": Page("pages/som.py", N_("SOM"), N_("Self-organizing map")),
    "letters": Page("pages/letters.py", N_("Letters"), N_("Handwritten letters")),
}


@contextmanager
def page(name: str) -> Iterator[None]:
    link.arrive(name)
    title = _(PAGES[name].title)
    st.set_page_config(f"{title} · nnviz", str(STATIC / "icon.svg"), layout="wide")
    st.html(STATIC / "shell.css")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="navigation"):
        for other in PAGES.values():
            st.page_link(other.script, label=_(other.menu))
    with st.container(gap="xsmall"):
        st.title(title, anchor=False)
        notice = st.empty()
    try:
        yield
    except InputError as error:
        show_error(error)
    if link.ignored():
        keys = ", ".join(map(plain, link.ignored()))
        notice.warning(_("Part of the link made no sense, so the default is used for: {keys}").format(keys=keys))
    link.publish()
    _warm_up_once()


@cache
def _warm_up_once() -> None:
    """Load what the SOM page needs in the background, once the first page has had time to appear."""

    def warm_up() -> None:
        import_module("nnviz.som.online").warm_up()
        import_module("nnviz.ui.explorer")
        # Streamlit collects garbage after every run. This spares it a walk through all the libraries each time.
        gc.collect()
        gc.freeze()

    timer = Timer(1.5, warm_up)
    timer.daemon = True
    timer.start()
