"""The tabs of the page on Kohonen's nine steps."""

import streamlit as st

from nnviz.i18n import _, language
from nnviz.lessons.kohonen.frames import kohonen_frames
from nnviz.lessons.kohonen.page_problem import choose_task
from nnviz.lessons.kohonen.shapes import unfold
from nnviz.lessons.kohonen.task import KohonenTask
from nnviz.lessons.kohonen.unfolding import unfolding
from nnviz.web import controls, player
from nnviz.web.memory import remembered
from nnviz.web.practice import class_worksheets, practice, table_downloads, task_buttons
from nnviz.web.questions import questions
from nnviz.web.widgets import chart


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
