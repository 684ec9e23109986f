"""What every page has around it: navigation, its language and link, and errors shown as sentences."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from nnviz.course import LESSONS, lesson_at
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.web import link
from nnviz.web.language import adopt_language, language_switch
from nnviz.web.warm_up import warm_up_once
from nnviz.web.widgets import plain, show_error

STATIC = Path(__file__).parent / "static"


@contextmanager
def page(name: str) -> Iterator[None]:
    link.arrive(name)
    adopt_language()
    source = link.settings().get("source", "")
    title = _("See how a neural network learns") if name == "home" else _(lesson_at(name, source).title)
    st.set_page_config(f"{title} · nnviz", str(STATIC / "icon.svg"), layout="wide")
    st.html(STATIC / "shell.css")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="navigation"):
        st.page_link("app.py", label="**nnviz**")
        for lesson in LESSONS:
            st.page_link(lesson.script, label=_(lesson.menu), query_params={"source": lesson.sources[:1]})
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
