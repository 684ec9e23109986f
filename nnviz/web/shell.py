"""What every page has around it: navigation, its language and link, and errors shown as sentences."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from nnviz.errors import InputError
from nnviz.hosting.warm_up import warm_up_once
from nnviz.i18n import N_, _
from nnviz.web import link
from nnviz.web.language import adopt_language, language_switch
from nnviz.web.widgets import plain, show_error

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
    adopt_language()
    title = _(PAGES[name].title)
    st.set_page_config(f"{title} · nnviz", str(STATIC / "icon.svg"), layout="wide")
    st.html(STATIC / "shell.css")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="navigation"):
        for other in PAGES.values():
            st.page_link(other.script, label=_(other.menu))
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, wrap=False, gap=None):
            st.title(title, anchor=False, width="stretch")
            language_switch()
        notice = st.empty()
    try:
        yield
    except InputError as error:
        show_error(error)
    link.ignore_misspelt()
    if link.ignored():
        keys = ", ".join(map(plain, link.ignored()))
        notice.warning(_("These settings made no sense, so they are ignored: {keys}").format(keys=keys))
    link.publish()
    warm_up_once()
