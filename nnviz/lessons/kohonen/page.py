"""The tabs of the page on Kohonen's nine steps."""

from dataclasses import replace
from functools import partial

import streamlit as st

from nnviz.i18n import _, language
from nnviz.learn.exact import Vector, number_between, typed
from nnviz.lessons.kohonen.frames import kohonen_frames
from nnviz.lessons.kohonen.task import MAX_EPOCHS, MAX_ROWS, PRESETS, KohonenTask, parse_rows
from nnviz.lessons.kohonen.unfolding import unfolding
from nnviz.web import controls, link, player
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
        chart(unfolding(shape, kind, seed), "unfolding", _("A map unfolding over a shape"))


def practice_tab() -> None:
    task = choose_task(to_practise=True)
    practice(task, task.statement())
    task_buttons(task, KohonenTask.at_random)


def worksheets_tab() -> None:
    class_worksheets(_("Kohonen by hand"), KohonenTask.at_random)


def choose_task(*, to_practise: bool) -> KohonenTask:
    names = {"colours": _("Colours"), "fausett": _("Fausett's four vectors"), "grid": _("A 2 × 2 map")}
    with controls.row():
        example = controls.read_choice("example", names, "fausett" if to_practise else None)
        numbers, preset = PRESETS[example].link(), PRESETS[example]
        # Once a number is edited no example is lit, so that a click on any of them brings it back whole.
        lit = None if numbers.keys() & link.settings().keys() else example
        binding = link.bind("example", lit, resets=numbers)
        st.segmented_control(_("Example"), list(names), format_func=names.__getitem__, wrap=True, **binding)
        with controls.folded(_("Edit the numbers"), "numbers", popover=True):
            return _edited(replace(preset, epochs=1) if to_practise else preset)


def _edited(preset: KohonenTask) -> KohonenTask:
    texts, box = preset.link(), controls.typed
    with controls.grid(2):
        inputs = box("inputs", _("Inputs, one on each line"), texts["inputs"], parse_rows, lines=True)
        width = len(inputs[0])
        default = "\n".join(typed(_resized(weights, width)) for weights in preset.start)
        label, parse = _("Weights, a line for each neuron"), partial(parse_rows, width=width)
        start = box("start", label, default, parse, lines=True, resets=["map_rows"])
        rate = box("rate", _("Learning rate α"), texts["rate"], partial(number_between, low=0, high=1))
        radius = box("radius", _("Radius"), texts["radius"], partial(number_between, low=0, high=MAX_ROWS))
        decay = box("decay", _("Multiply both by"), texts["decay"], partial(number_between, low=0, high=1))
        moments = {"input": _("Each input"), "epoch": _("Each epoch")}
        after = controls.menu("after", _("Reduce them after"), moments, preset.decay_after)
        epochs = controls.number("epochs", _("Epochs"), 1, MAX_EPOCHS, preset.epochs)
        shapes = {str(rows): f"{rows} × {len(start) // rows}" for rows in (1, 2, 3) if len(start) % rows == 0}
        usual_shape = str(preset.map_rows) if str(preset.map_rows) in shapes else None
        map_rows = int(controls.menu("map_rows", _("Map"), shapes, usual_shape))
        kinds = {"bubble": _("Bubble"), "gaussian": _("Gaussian")}
        neighborhood = controls.menu("neighborhood", _("Neighbourhood"), kinds)
    return KohonenTask(inputs, start, rate, radius, decay, after, epochs, map_rows, neighborhood)


def _resized(weights: Vector, width: int) -> Vector:
    """The preset's weights, cut short or repeated to suit inputs of another length."""
    return (weights * width)[:width]
