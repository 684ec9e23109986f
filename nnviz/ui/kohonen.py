"""The tabs of the page on Kohonen's nine steps."""

import streamlit as st

from nnviz.figures.kohonen import kohonen_frames
from nnviz.figures.unfolding import unfolding
from nnviz.i18n import _, language
from nnviz.lessons.kohonen_task import KohonenTask
from nnviz.som.shapes import unfold
from nnviz.ui import controls, player
from nnviz.ui.kohonen_task import choose_task
from nnviz.ui.memory import remembered
from nnviz.ui.practice import class_worksheets, practice, table_downloads, task_buttons
from nnviz.ui.questions import questions
from nnviz.ui.widgets import chart


def steps_tab() -> None:
    task = choose_task(to_practise=False)
    frames = remembered("kohonen", (task, language.get()), lambda: kohonen_frames(task))
    player.play(frames, "lesson", lesson=repr(task), seconds=2.2)
    table_downloads(task.sheet, "kohonen")
    questions("cluster")


def unfolding_tab() -> None:
    picture, panel = st.columns([3, 2], gap="large")
    with panel:
        shape = controls.buttons("shape", _("Shape"), {"square": _("Square"), "ring": _("Ring"), "blobs": _("Blobs")})
        kind = controls.buttons("map", _("Map"), {"net": _("Net"), "chain": _("Chain")})
        seed = controls.seed("shape_seed", width=180)
        st.write(
            _(
                "Each input is a grey point, and each neuron stands where its two weights put it. While the radius is "
                "wide the map untangles. As it narrows, the neurons spread out to where the points are."
            )
        )
    with picture:
        chart(unfolding(*unfold(shape, kind, seed)), "unfolding", _("A map unfolding over a shape"))


def practice_tab() -> None:
    task = choose_task(to_practise=True)
    practice(task, task.statement())
    task_buttons(task, KohonenTask.at_random)


def worksheets_tab() -> None:
    class_worksheets(_("Kohonen by hand"), KohonenTask.at_random)
