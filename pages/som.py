from nnviz.i18n import _
from nnviz.web import controls, shell

with shell.page("som"):
    sources = {"colours": _("Colours"), "sample": _("Sample table"), "upload": _("Your table")}
    source = controls.buttons("source", _("What the map learns"), sources, label_visibility="collapsed")

    # Each branch imports its own libraries, so that colours don't wait for the table reader.
    if source == "colours":
        from nnviz.lessons.colours.page import colour_lesson

        colour_lesson()
    else:
        from nnviz.workspace.page import explore_sample, explore_upload

        (explore_sample if source == "sample" else explore_upload)()
