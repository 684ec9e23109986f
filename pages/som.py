import streamlit as st

from nnviz.i18n import _
from nnviz.web import controls, shell
from nnviz.workspace import own_settings

with shell.page("som"):
    sources = {"colours": _("Colours"), "sample": _("Sample table"), "upload": _("Your table")}
    with (row := st.container(horizontal=True, vertical_alignment="center")):
        source = controls.buttons("source", _("What the map learns"), sources, label_visibility="collapsed")

    # Each branch imports its own libraries, so that colours don't wait for the table reader.
    if source == "colours":
        from nnviz.lessons.colours.page import colour_lesson

        own_settings.turn_to(None)
        colour_lesson()
    elif source == "sample":
        from nnviz.workspace.page import sample_page

        sample_page(row)
    else:
        from nnviz.workspace.page import upload_page

        upload_page()
