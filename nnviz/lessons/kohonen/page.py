"""The tabs of the page on Kohonen's nine steps."""

from fractions import Fraction
from functools import partial

import streamlit as st

from nnviz.i18n import _, language
from nnviz.learn.exact import Vector, number_between, typed_rows
from nnviz.lessons.kohonen.frames import FIRST_ARITHMETIC, kohonen_frames
from nnviz.lessons.kohonen.task import MAX_EPOCHS, MAX_ROWS, PRESETS, KohonenTask, parse_rows
from nnviz.lessons.kohonen.unfolding import unfolding
from nnviz.web import controls, link, player
from nnviz.web.memory import remembered
from nnviz.web.questions import questions
from nnviz.web.widgets import chart


def choose_task() -> KohonenTask:
    if (both := link.settings().pop("decay", None)) is not None:  # Printed worksheets have this one key for both.
        link.settings().update({"rate_decay": both, "radius_decay": both} | link.settings())
    names = {"colours": _("Colours"), "fausett": _("Fausett's four vectors"), "grid": _("A 2 × 2 map")}
    preset = PRESETS[controls.preset("example", _("Example"), names)]
    texts = preset.link()

    def number(key: str, label: str, most: int = 1) -> Fraction:
        return controls.typed(key, label, texts[key], partial(number_between, low=0, high=most))

    with controls.folded(_("Edit the numbers"), "numbers", popover=True):
        controls.caption(_("Type or paste a vector on each line, such as 1 0 0.5 or (1, 0, 0.5)."))
        with controls.grid(2):
            inputs, start = _choose_vectors(preset)
            rate, rate_decay = number("rate", _("Learning rate α")), number("rate_decay", _("Multiply α by"))
            radius = number("radius", _("Radius"), MAX_ROWS)
            radius_decay = number("radius_decay", _("Multiply the radius by"))
            moments = {"input": _("Each input"), "epoch": _("Each epoch")}
            after = controls.menu("after", _("Reduce them after"), moments, preset.decay_after)
            epochs = controls.number("epochs", _("Epochs"), 1, MAX_EPOCHS, preset.epochs)
            shapes = {str(rows): f"{rows} × {len(start) // rows}" for rows in (1, 2, 3) if len(start) % rows == 0}
            usual_shape = texts["map_rows"] if texts["map_rows"] in shapes else None
            map_rows = int(controls.menu("map_rows", _("Map"), shapes, usual_shape))
            kind = controls.menu("neighborhood", _("Neighbourhood"), {"bubble": _("Bubble"), "gaussian": _("Gaussian")})
    return KohonenTask(inputs, start, rate, radius, rate_decay, radius_decay, after, epochs, map_rows, kind)


def _choose_vectors(preset: KohonenTask) -> tuple[tuple[Vector, ...], tuple[Vector, ...]]:
    box = partial(controls.typed, lines=True)
    inputs = box("inputs", _("Inputs, one on each line"), typed_rows(preset.inputs), parse_rows)
    width = len(inputs[0])
    start = tuple((weights * width)[:width] for weights in preset.start)  # cut short or repeated to suit the inputs
    label, parse = _("Weights, a line for each neuron"), partial(parse_rows, width=width)
    return inputs, box("start", label, typed_rows(start), parse, needs="inputs")


def steps_view(task: KohonenTask) -> None:
    with st.container(key="picture"):
        with st.spinner(_("Working out every step…")):
            frames = remembered("kohonen", (task, language.get()), lambda: kohonen_frames(task))
        player.play(frames, "lesson", lesson=repr(task), seconds=2.2, opening=FIRST_ARITHMETIC)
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
