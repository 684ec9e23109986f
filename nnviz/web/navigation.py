"""The course's links: a bar on a wide screen, a menu on a phone, and the way on to the next lesson."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from nnviz.course import COURSE, LESSONS, Lesson, lesson_at
from nnviz.i18n import _
from nnviz.web import link


def lesson_link(lesson: Lesson, label: str, **looks: Any) -> None:
    """It leads back to the lesson as the visitor left it."""
    settings = link.settings(lesson.page)
    if lesson.sources and (not settings or lesson_at(lesson.page, settings.get("source", "")) != lesson):
        settings = {"source": lesson.sources[0]}
    st.page_link(lesson.script, label=label, query_params=settings, **looks)


def navigation(here: Lesson | None) -> None:
    def links(lessons: tuple[Lesson, ...], place: str, words: Callable[[Lesson], str]) -> None:
        for lesson in lessons:
            with st.container(width="content", key=f"{'here' if lesson == here else 'to'}_{place}_{lesson.folder}"):
                lesson_link(lesson, _(words(lesson)))

    with st.container(horizontal=True, vertical_alignment="bottom", gap="small", key="navigation"):
        st.page_link("app.py", label="**nnviz**")
        for number, part in enumerate(COURSE):
            with st.container(width="content", gap=None, key=f"part_{number}"):
                st.caption(_(part.title))
                with st.container(horizontal=True, width="content", gap=None):
                    links(part.lessons, "bar", lambda lesson: lesson.menu)
        # A key for each lesson, so that the menu is closed on arrival.
        with st.container(width="content", key="menu"):
            menu = st.popover(_("All pages"), icon=":material/menu:", key=f"menu_{here and here.folder}")
        with menu, st.container(gap=None):
            for part in COURSE:
                st.caption(_(part.title))
                links(part.lessons, "menu", lambda lesson: lesson.title)


def next_lesson(here: Lesson) -> None:
    for lesson in LESSONS[LESSONS.index(here) + 1 :][:1]:
        with st.container(horizontal_alignment="right", key="next"):
            label = _("Next: {lesson}").format(lesson=_(lesson.title))
            lesson_link(lesson, label, icon=":material/arrow_forward:", icon_position="right")
