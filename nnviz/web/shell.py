"""What every page has around it: navigation, its language and link, and errors shown as sentences."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from textwrap import shorten

import streamlit as st

from nnviz.course import lesson_at
from nnviz.errors import InputError
from nnviz.i18n import _, language
from nnviz.web import link, storage
from nnviz.web.language import adopt_language, language_switch
from nnviz.web.navigation import navigation, next_lesson
from nnviz.web.player import STATIC
from nnviz.web.warm_up import warm_up_once
from nnviz.web.widgets import plain, show_error


@contextmanager
def page(name: str) -> Iterator[None]:
    link.arrive(name)
    adopt_language()
    lesson = None if name == "home" else lesson_at(name, link.settings().get("source", ""))
    title = _(lesson.title) if lesson else _("See how a neural network learns")
    st.set_page_config(f"{title} · nnviz", str(STATIC / "icon.svg"), layout="wide")
    st.html(STATIC / "shell.css")
    st.html(_words_for_the_style_sheet())
    browser = st.container(key="unseen")
    navigation(lesson)
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, wrap=False, gap=None):
            heading = st.container(horizontal=True, vertical_alignment="center", key="heading")
            heading.title(title, anchor=False, width="content")
            language_switch()
        notices = st.container(gap="xsmall")
    try:
        with st.container():
            yield
    except InputError as error:
        show_error(error)
    except Exception:  # Some hosts show tracebacks whatever the settings say, and a traceback may quote an upload.
        logging.getLogger("nnviz").exception("The page %s failed", name)
        with st.container(key="failure"):
            show_error(_failure())
    with heading:
        _differences()
    with notices:
        _notices()
    if lesson:
        next_lesson(lesson)
    link.publish()
    with browser:
        storage.connect(language=language.get(), failure=_failure())
    warm_up_once()


def _failure() -> str:
    return _("Something went wrong in nnviz itself. Change a setting or reload the page to go on.")


def _words_for_the_style_sheet() -> str:
    """Streamlit's uploader has only English words, so shell.css writes these over them."""
    words = {"choose": _("Choose a file"), "drop": _("or drop it here"), "release": _("Drop it here")}
    lines = "".join(f"--nnviz-{name}: {json.dumps(text, ensure_ascii=False)};" for name, text in words.items())
    return f"<style>:root {{ {lines} }}</style>"


def _differences() -> None:
    """Nothing that is folded away acts unseen."""
    folded = link.current().folded
    differences = {key: difference for key, difference in folded.items() if difference}
    if not differences and not link.replaced():
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="differences"):
        for label, text in differences.values():
            st.text(f"{label}: {shorten(' | '.join(text.splitlines()), 28, placeholder=' …')}", width="content")
        button = partial(st.button, type="tertiary", size="small")
        if differences:
            reset = dict.fromkeys(folded)
            button(_("Reset"), "reset", icon=":material/restart_alt:", on_click=link.replace, kwargs=reset)
        if link.replaced():
            button(_("Undo"), "undo", icon=":material/undo:", on_click=link.undo)


def _notices() -> None:
    link.ignore_misspelt()
    if ignored := link.current().ignored:
        keys = ", ".join(map(plain, ignored))
        st.warning(_("These settings made no sense, so they are ignored: {keys}").format(keys=keys))
    for error in link.current().errors.values():
        show_error(error + " " + _("Your text is kept. Until it is mended, the example's numbers apply."))
