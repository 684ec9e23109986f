"""Practice and worksheets, the same for every kind of table."""

import random
from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from nnviz.errors import InputError
from nnviz.figures.sheets import answer_form, answer_places, marking_text, worksheets
from nnviz.i18n import _, language
from nnviz.lessons.exercises import MAX_STUDENTS, AnyTask, Task, different_tasks
from nnviz.lessons.marking import Marking, mark_sheet
from nnviz.lessons.sheet import Sheet
from nnviz.lessons.transfer import read_pasted, to_csv, to_latex, to_markdown
from nnviz.ui import controls, link, player
from nnviz.ui.form import form
from nnviz.ui.widgets import download, show_error

ATTEMPT = ("answers", "marked")  # The settings that hold a student's work, which another problem clears.

ThetaCheck = Callable[[Marking, str], tuple[bool, str]]


def practice(sheet: Sheet, statement: str, check_theta: ThetaCheck | None = None) -> None:
    places = answer_places(sheet)
    texts = link.read("answers", [], lambda text: text.split(";"))
    answers, theta = dict(zip(places, texts, strict=False)), "".join(texts[len(places) : len(places) + 1])
    marking = mark_sheet(sheet, answers) if controls.read_choice("marked", ["0", "1"]) == "1" else None

    st.write(statement)
    form(answer_form(sheet, answers, marking, theta if check_theta else None), "answers", _store)
    if marking:
        player.show(marking_text(marking, check_theta(marking, theta) if check_theta and theta else None), "marking")
    with st.expander(_("Or paste your table")), st.form("paste", border=False):
        pasted = st.text_area(_("One line for each row, from a spreadsheet or a document"), max_chars=20_000)
        if st.form_submit_button(_("Mark the pasted table")):
            try:
                _store([*map(read_pasted(pasted, sheet).__getitem__, places), theta], submitted=True)
                st.rerun()
            except InputError as error:
                show_error(error)


def _store(texts: list[str], submitted: bool) -> None:
    link.write(answers=";".join(text.replace(";", " ").strip() for text in texts), marked=1 if submitted else None)


def task_buttons(task: Task, at_random: Callable[[random.Random], Task], solution_tab: str | None = None) -> None:
    fresh = dict.fromkeys([*ATTEMPT, "theta"])
    with st.container(horizontal=True):
        st.button(
            _("Another exercise"),
            icon=":material/casino:",
            on_click=lambda: link.write(**fresh | at_random(random.Random()).link()),
        )
        st.button(_("Show the worked solution"), on_click=partial(link.write, **task.link(), tab=solution_tab))


def table_downloads(make_sheet: Callable[[], Sheet], name: str) -> None:
    with st.popover(_("Download the table"), icon=":material/download:", key="downloads", on_change="rerun") as menu:
        if menu.open:
            download("CSV", f"{name}.csv", lambda: to_csv(make_sheet()), type="tertiary")
            download("Markdown", f"{name}.md", lambda: to_markdown(make_sheet()), type="tertiary")
            download("LaTeX", f"{name}.tex", lambda: to_latex(make_sheet()), type="tertiary")


def class_worksheets(
    title: str, at_random: Callable[[random.Random], AnyTask], last_line: Callable[[AnyTask, bool], str] | None = None
) -> None:
    """`last_line` gives a sheet's closing question, or its answer for the key."""
    st.write(_("Each student gets a different problem, with a link that opens it here. Print the file from a browser."))
    with st.container(horizontal=True):
        students = controls.number("students", _("Students"), 1, MAX_STUDENTS, 30, width=180)
        seed = controls.number(
            "seed", _("Seed"), 0, 999_999, 1, width=180, help=_("One seed gives one set of problems.")
        )
    address = st.context.url or ""

    def printed(count: int, key: bool) -> str:
        tasks = different_tasks(at_random, count, seed)
        links = [f"{address}?{urlencode({'tab': 'practice', **task.link(), 'lang': language.get()})}" for task in tasks]
        return worksheets(title, tasks, links, [last_line(task, key) if last_line else "" for task in tasks], key=key)

    with st.container(horizontal=True):
        download(_("Worksheets"), f"worksheets_{seed}.html", partial(printed, students, False), type="primary")
        download(_("Answer key"), f"answers_{seed}.html", partial(printed, students, True))
    st.caption(_("The first sheet:"))
    st.iframe(printed(1, False), height=520, alt=_("The first sheet:"))
