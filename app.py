import streamlit as st

from nnviz.charts.html import render
from nnviz.course import COURSE
from nnviz.i18n import _
from nnviz.web import player, shell

with shell.page("home"):
    st.write(_("Watch the weights change, one number at a time. Then put the same method to work on your own table."))
    for part in COURSE:
        st.header(_(part.title), anchor=False)
        st.caption(_(part.summary))
        with st.grid(5, min_column_width=165):
            for lesson in part.lessons:
                with st.container(border=True, height="stretch", gap="xsmall", key=f"card_{lesson.folder}"):
                    player.show(render("web/thumbnail.svg", folder=lesson.folder), f"thumbnail_{lesson.folder}")
                    label = f"**{_(lesson.title)}**"
                    st.page_link(lesson.script, label=label, query_params={"source": lesson.sources[:1]})
                    st.caption(_(lesson.summary))
