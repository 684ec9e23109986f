"""The tab that prints a different problem for each student, and the key."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from nnviz.course import LESSONS, Lesson
from nnviz.i18n import _, language
from nnviz.web import controls
from nnviz.web.widgets import download
from nnviz.worked.address import is_loopback, page_address
from nnviz.worked.exercises import MAX_STUDENTS, AnyTask, different_tasks
from nnviz.worked.sheet import Question
from nnviz.worked.sheet_html import worksheets


def choose_seed() -> int:
    usual = controls.read_number("seed", 0, controls.MAX_SEED, 1)  # It only stands in: a problem may have a seed too.
    return controls.seed("sheets_seed", usual, width=180, help=_("One seed gives one set of problems."))


def worksheets_view(lesson: Lesson, kind: AnyTask, question: Callable[[AnyTask], Question | None]) -> None:
    st.write(_("Each student gets a different problem, with a link that opens it here. Print the file from a browser."))
    with st.container(horizontal=True):
        students = controls.number("students", _("Students"), 1, MAX_STUDENTS, 30, width=180)
        seed = choose_seed()
        parse = partial(page_address, page=lesson.page, pages=[each.page for each in LESSONS])
        here = st.context.url or "localhost"
        address = controls.typed("address", _("Address for the links"), here, parse, max_chars=200, width=380)
    if is_loopback(address):
        text = _("That address works only on this computer. For a class, give this page's address on a hosted app.")
        st.warning(text, icon=":material/warning:")

    def printed(count: int, key: bool) -> str:
        tasks = different_tasks(kind.at_random, count, seed)
        links = [f"{address}?{urlencode({'tab': 'practice', **task.link(), 'lang': language.get()})}" for task in tasks]
        return worksheets(_(lesson.title), seed, tasks, links, list(map(question, tasks)), key=key)

    with st.container(horizontal=True):
        download(_("Worksheets"), f"worksheets_{seed}.html", partial(printed, students, False), type="primary")
        download(_("Answer key"), f"answers_{seed}.html", partial(printed, students, True))
    st.caption(_("The first sheet:"))
    st.iframe(printed(1, False), height=660, alt=_("The first sheet:"))
