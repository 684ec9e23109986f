"""Practice and worksheets, the same for every kind of table."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from nnviz.errors import InputError
from nnviz.i18n import _, language
from nnviz.web import controls, link, player
from nnviz.web.form import LONGEST_VALUE, form
from nnviz.web.widgets import download, show_error
from nnviz.worked.exercises import MAX_STUDENTS, AnyTask, Task, different_tasks
from nnviz.worked.marking import Mark, Marking, mark_sheet
from nnviz.worked.sheet import Sheet
from nnviz.worked.sheet_html import answer_form, answer_places, marking_text, worksheets
from nnviz.worked.transfer import read_pasted, to_csv, to_latex, to_markdown

MOST_ATTEMPTS = 50

ThetaCheck = Callable[[Marking, str], tuple[bool, str]]


@dataclass
class Attempt:
    """A student's work on one problem: the text in each box, with θ last."""

    texts: list[str]
    marked: bool

    def store(self, texts: list[str], submitted: bool) -> None:
        self.texts, self.marked = [text.replace(";", " ").strip() for text in texts], submitted


def practice(task: Task, statement: str, check_theta: ThetaCheck | None = None) -> None:
    sheet, attempt = task.sheet(), _attempt_at(task)
    places = answer_places(sheet)
    answers = dict(zip(places, attempt.texts, strict=False))
    theta = "".join(attempt.texts[len(places) : len(places) + 1])
    marking = mark_sheet(sheet, answers) if attempt.marked else None
    if any(attempt.texts):
        link.mirror(answers=";".join(attempt.texts), marked=str(int(attempt.marked)))

    st.write(statement)
    with st.container(key="answers"):
        form(answer_form(sheet, answers, marking, theta if check_theta else None), f"form_{id(attempt)}", attempt.store)
    if marking:
        due = check_theta and (theta or not marking.count(Mark.BLANK))
        player.show(marking_text(marking, check_theta(marking, theta) if check_theta and due else None), "marking")
    with st.expander(_("Or paste your table")), st.form("paste", border=False):
        pasted = st.text_area(_("One line for each row, from a spreadsheet or a document"), max_chars=20_000)
        if st.form_submit_button(_("Mark the pasted table")):
            try:
                attempt.store([*map(read_pasted(pasted, sheet).__getitem__, places), theta], submitted=True)
                st.rerun()
            except InputError as error:
                show_error(error)


def _attempt_at(task: Task) -> Attempt:
    """Work stays with its problem, whatever is looked at in between. A visit's first attempt can come from the link."""
    attempts: dict[Task, Attempt] = st.session_state.setdefault("attempts", {})
    texts, marked = link.settings().pop("answers", "").split(";"), link.settings().pop("marked", "") == "1"
    if task not in attempts:
        attempts[task] = Attempt([], False) if attempts else Attempt([text[:LONGEST_VALUE] for text in texts], marked)
    attempts[task] = attempts.pop(task)
    if len(attempts) > MOST_ATTEMPTS:
        del attempts[next(iter(attempts))]  # The one that was looked at longest ago.
    return attempts[task]


def task_buttons(task: Task, at_random: Callable[[random.Random], Task], solution_tab: str | None = None) -> None:
    with st.container(horizontal=True):
        st.button(
            _("Another exercise"),
            icon=":material/casino:",
            on_click=lambda: link.write(**at_random(random.Random()).link(), theta=None),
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
        seed = controls.seed(default=1, width=180, help=_("One seed gives one set of problems."))
        address = st.text_input(_("Address for the links"), st.context.url, max_chars=200, width=380) or ""
    address = re.sub(r"^(?!https?://)", "https://", address.strip().partition("?")[0])
    if re.match(r"https?://(localhost|127\.0\.0\.1|\[::1])", address):
        st.caption(
            _("That address works only on this computer. For a class, give this page's address on a hosted app.")
        )

    def printed(count: int, key: bool) -> str:
        tasks = different_tasks(at_random, count, seed)
        links = [f"{address}?{urlencode({'tab': 'practice', **task.link(), 'lang': language.get()})}" for task in tasks]
        return worksheets(title, tasks, links, [last_line(task, key) if last_line else "" for task in tasks], key=key)

    with st.container(horizontal=True):
        download(_("Worksheets"), f"worksheets_{seed}.html", partial(printed, students, False), type="primary")
        download(_("Answer key"), f"answers_{seed}.html", partial(printed, students, True))
    st.caption(_("The first sheet:"))
    st.iframe(printed(1, False), height=660, alt=_("The first sheet:"))
