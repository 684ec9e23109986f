"""The practice tab. Work stays with its problem, in the session, the link and the browser."""

import hashlib
import random
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.web import controls, link, player, storage
from nnviz.web.form import form
from nnviz.web.widgets import show_error
from nnviz.worked import attempt as attempts
from nnviz.worked.attempt import Attempt
from nnviz.worked.exercises import Task
from nnviz.worked.sheet import Question, Sheet
from nnviz.worked.sheet_html import answer_form, full_statement, marking_text
from nnviz.worked.transfer import read_pasted

NOT_THE_PROBLEM = {"tab", "student", "students", "sheets_seed", "address", "from_sheets"}


@dataclass
class _Desk:
    """One page's practice in this session."""

    last: Attempt = field(default_factory=lambda: Attempt({}))  # what was on the screen a moment ago
    linked: dict[str, Attempt] = field(default_factory=dict)  # what links brought, by problem
    edited: set[str] = field(default_factory=set)


def practice_view(task: Task, question: Question | None, solution_tab: str) -> None:
    sheet, desk = task.sheet(), st.session_state.setdefault(f"desk.{st.session_state['page']}", _Desk())
    problem = hashlib.sha256(repr((st.session_state["page"], task.link())).encode()).hexdigest()[:16]
    attempt = desk.last = _attempt(desk, problem, sheet)
    link.mirror(**attempt.link(sheet))

    def keep(changed: Attempt) -> None:
        desk.edited.add(problem)
        desk.last = changed
        storage.save(f"answers.{problem}", urlencode(changed.link(sheet)))
        storage.save(f"carried.{problem}", "")
        link.write()

    def another() -> None:
        desk.last = Attempt({})
        link.replace(**dict.fromkeys(link.settings().keys() - NOT_THE_PROBLEM) | task.at_random(random.Random()).link())

    marking, verdict = attempt.mark(sheet, question) if attempt.marked else (None, None)
    with st.container(key="answers"):
        st.write(" ".join([full_statement(task, sheet), question.prompt if question else ""]))
        html = answer_form(sheet, attempt, marking, question)
        form(html, "answer_form", lambda texts, submitted: keep(Attempt.of(sheet, texts, submitted)), about=problem)
        if marking:
            player.show(marking_text(marking, verdict), "marking")
    with st.container(horizontal=True):
        st.button(_("Another exercise"), icon=":material/casino:", on_click=another)
        st.button(_("Show the worked solution"), on_click=partial(link.write, tab=solution_tab))
        with st.popover(_("Empty the table"), type="tertiary", disabled=not attempt, key=f"empty_{bool(attempt)}"):
            st.button(_("Yes, remove my answers"), on_click=keep, args=(Attempt({}),))
    with st.expander(_("Or paste your table")), st.form("paste", border=False):
        pasted = st.text_area(_("One line for each row, from a spreadsheet or a document"), max_chars=50_000)
        if st.form_submit_button(_("Mark the pasted table")):
            try:
                keep(Attempt(read_pasted(pasted, sheet), attempt.closing, marked=True))
                st.rerun()
            except InputError as error:
                show_error(error)
    with st.expander(_("Hand it in")), st.container(key="hand_in"):
        _hand_in(task, attempt.link(sheet))


def _attempt(desk: _Desk, problem: str, sheet: Sheet) -> Attempt:
    """In this order: this visit's typing, the link's answers, an earlier visit's, and those of the last problem."""
    in_link = {key: link.settings().pop(key) for key in attempts.KEYS if key in link.settings()}
    if problem not in desk.edited:
        try:
            desk.linked[problem] = desk.linked.get(problem) or Attempt.from_link(sheet, in_link)
        except InputError as error:
            show_error(error)
        if desk.linked.get(problem):
            return desk.linked[problem]
    if (kept := _stored(f"answers.{problem}", sheet)) is not None:
        return kept
    # The browser may not have answered yet, so what is carried over mustn't be saved in place of this problem's own.
    carried, stored = replace(desk.last, marked=False), _stored(f"carried.{problem}", sheet) or Attempt({})
    if carried and carried.link(sheet) != stored.link(sheet):
        storage.save(f"carried.{problem}", urlencode(carried.link(sheet)))
    return carried or stored


def _stored(name: str, sheet: Sheet) -> Attempt | None:
    if (text := storage.load(name)) is not None:
        with suppress(InputError):
            return Attempt.from_link(sheet, dict(parse_qsl(text)))
    return None


def _hand_in(task: Task, answers: dict[str, str]) -> None:
    student = controls.typed("student", _("Your name or student number"), "", str, max_chars=60, width=380)
    names = {"student": student} if student else {}
    st.caption(_("This link holds your problem and your answers. Copy it, and send it to your lecturer."))
    st.code(f"{st.context.url}?{urlencode({'tab': 'practice', **task.link(), **names, **answers})}", None)
