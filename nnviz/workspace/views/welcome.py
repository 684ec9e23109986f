"""The page before there is a table."""

import streamlit as st

from nnviz.i18n import _
from nnviz.web import link
from nnviz.web.widgets import plain
from nnviz.workspace import own_settings, recovery


def lost_table_notice() -> None:
    if record := recovery.last_table():
        own_settings.drop(record.choices.link)  # They come back with that table, and with no other.
        message = _(
            "Your session has ended, and the server keeps no tables. Upload {name} again, and its settings, "
            "steps and cluster names come back with it."
        )
        st.info(message.format(name=plain(record.name[:200])), icon=":material/history:")


def welcome() -> None:
    outcomes = {
        ":material/hive: **{}**".format(_("Clusters, at once")): _(
            "Each row is a district, a customer or a sample. A map sorts the rows into groups, with nothing to set, "
            "and a card says what sets each group apart."
        ),
        ":material/tune: **{}**".format(_("Then make them yours")): _(
            "Keep one province, or turn purchases into customers. Check the number of clusters against the usual "
            "indices, and name them."
        ),
        ":material/description: **{}**".format(_("Take it away")): _(
            "Your table with a cluster column, a workbook of statistics, a Word report with its method, "
            "and every figure."
        ),
    }
    with st.grid(3, min_column_width=240, border=True):
        for heading, text in outcomes.items():
            with st.container(gap="xsmall"):
                st.markdown(heading)
                st.caption(text)
    with st.container(horizontal=True, vertical_alignment="center"):
        sample = {"source": "sample", "sample": "countries"}
        st.button(_("Try it on 142 countries"), icon=":material/public:", on_click=link.write, kwargs=sample)
        st.caption(_("Your table stays in your own session, and is never written to disk."), width="content")
