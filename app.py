import streamlit as st

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.web import player, shell


def cards(**descriptions: str) -> None:
    with st.grid(len(descriptions), min_column_width=165):
        for name, description in descriptions.items():
            with st.container(border=True, height="stretch", gap="xsmall", key=f"card_{name}"):
                player.show(render("web/thumbnails.svg", page=name), f"thumbnail_{name}")
                st.page_link(shell.PAGES[name].script, label=f"**{_(shell.PAGES[name].title)}**")
                st.caption(description)


with shell.page("home"):
    st.write(_("Watch the weights change, one number at a time. Then put the same method to work on your own table."))
    supervised, unsupervised = st.columns([2, 3], gap="medium")
    with supervised:
        st.header(_("Supervised"), anchor=False)
        st.caption(_("Each example comes with its right answer, the target."))
        cards(
            hebb=_("Start here. Work the table for AND and OR, test it against θ, and have yours marked."),
            rules=_("The perceptron, the delta rule, backpropagation and more, all on the same problem."),
        )
    with unsupervised:
        st.header(_("Unsupervised"), anchor=False)
        st.caption(_("There are no targets. The network finds the groups by itself."))
        cards(
            som_steps=_("The nine steps of a tiny map, with every distance and update written out."),
            som=_("Watch colours sort themselves, then find the clusters in a real table."),
            letters=_("Draw a capital, and see which neuron wins it."),
        )
    with st.container(horizontal=True, gap="medium"):
        upload, worksheets = {"source": "upload"}, {"tab": "worksheets"}
        st.page_link("pages/som.py", label=_("Cluster your own table"), icon=":material/upload:", query_params=upload)
        st.page_link("pages/hebb.py", label=_("Print worksheets"), icon=":material/print:", query_params=worksheets)
