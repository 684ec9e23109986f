import streamlit as st

from nnviz.charts.html import render
from nnviz.course import COURSE, Lesson
from nnviz.i18n import _
from nnviz.web import player, shell
from nnviz.web.navigation import lesson_link

CARD_WIDTH, GAP = 240, 16


def card(lesson: Lesson) -> None:
    with st.container(border=True, height="stretch", gap="xsmall", key=f"card_{lesson.folder}"):
        player.show(render("web/thumbnail.svg", folder=lesson.folder), f"thumbnail_{lesson.folder}")
        lesson_link(lesson, f"**{_(lesson.title)}**")
        st.caption(_(lesson.summary))


with shell.page("home"):
    st.write(_("Watch the weights change, one number at a time. Then put the same method to work on your own table."))
    with st.container(horizontal=True, gap="medium"):
        for part in COURSE:
            with st.container(width=len(part.lessons) * (CARD_WIDTH + GAP) - GAP, gap="xsmall"):
                st.subheader(_(part.title), anchor=False)
                st.caption(_(part.summary))
                with st.grid(len(part.lessons), min_column_width=165):
                    for lesson in part.lessons:
                        card(lesson)
