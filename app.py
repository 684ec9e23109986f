import streamlit as st

from nnviz.figures.html import render
from nnviz.i18n import _
from nnviz.ui import player, shell


def card(page: str, description: str) -> None:
    with st.container(border=True, height="stretch", gap="xsmall"):
        player.show(render("thumbnails.svg", page=page), f"thumbnail_{page}")
        target = shell.PAGES[page]
        st.page_link(
            target.script, label=f"**{_(target.title)}**", icon=":material/arrow_forward:", icon_position="right"
        )
        st.caption(description)


with shell.page("home"):
    st.write(_("Watch the weights change, one number at a time. Then put the same method to work on your own table."))
    supervised, unsupervised = st.columns(2, gap="large")
    with supervised:
        st.header(_("Supervised"), anchor=False)
        st.caption(_("Each example comes with its right answer, the target."))
        card("hebb", _("Fill in the weight table for AND and OR, then test the neuron against θ."))
    with unsupervised:
        st.header(_("Unsupervised"), anchor=False)
        st.caption(_("There are no targets. The network finds the groups by itself."))
        card("som", _("Watch colours sort themselves, or upload a table and find its clusters."))
