"""What a lesson gets from its sheet: practice, worksheets, marks for a class, and the table to download."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

import streamlit as st

from nnviz.course import lesson_at
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.web import controls, link
from nnviz.web.marks import marks_view
from nnviz.web.practice import practice_view
from nnviz.web.widgets import download
from nnviz.web.worksheets import worksheets_view
from nnviz.worked.exercises import AnyTask
from nnviz.worked.sheet import Question
from nnviz.worked.transfer import to_csv, to_latex, to_markdown


@dataclass(frozen=True)
class Homework(Generic[AnyTask]):
    """`choose` gives the page's one problem. It draws only through `controls`, so it can read any link unseen."""

    choose: Callable[[], AnyTask]
    solution: str  # the key of the tab with the worked solution
    question: Callable[[AnyTask], Question | None] | None = None
    choose_kind: Callable[[], object] = lambda: None  # the controls that `at_random` depends on, for a class's tabs

    def problem(self) -> AnyTask:
        with controls.row():
            return self.choose()

    def lesson(self, view: Callable[[AnyTask], None]) -> Callable[[], None]:
        """A tab with the problem's settings, the view, and the table to download."""

        def draw() -> None:
            view(task := self.problem())
            name = st.session_state["page"]
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(_("Download the table"), width="content")
                download("CSV", f"{name}.csv", lambda: to_csv(task.sheet()), type="tertiary")
                download("Markdown", f"{name}.md", lambda: to_markdown(task.sheet()), type="tertiary")
                download("LaTeX", f"{name}.tex", lambda: to_latex(task.sheet()), type="tertiary")

        return draw

    def tabs(self) -> dict[str, tuple[str, Callable[[], None]]]:
        return {
            "practice": (_("Practice"), self._practice),
            "worksheets": (_("Worksheets"), self._worksheets),
            "marks": (_("Mark a class"), self._marks),
        }

    def _question(self, task: AnyTask) -> Question | None:
        return self.question(task) if self.question else None

    def _practice(self) -> None:
        task = self.problem()
        practice_view(task, self._question(task), self.solution)

    def _worksheets(self) -> None:
        worksheets_view(lesson_at(st.session_state["page"]), self._kind(), self._question)

    def _marks(self) -> None:
        marks_view(st.session_state["page"], self._kind, self.read, self._question)

    def _kind(self) -> AnyTask:
        self.choose_kind()
        with link.silently(link.settings()):
            return self.choose()

    def read(self, settings: Mapping[str, str]) -> AnyTask:
        """The problem in any link to this page."""
        with link.silently(dict(settings)) as reading:
            task = self.choose()
        if faults := [*reading.ignored, *reading.errors]:
            raise InputError(_("The link's problem can't be read: {keys}").format(keys=", ".join(faults)))
        return task
