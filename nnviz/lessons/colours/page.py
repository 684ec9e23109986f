"""The SOM page on colours."""

import random
from contextlib import nullcontext
from functools import partial

import streamlit as st

from nnviz.hosting.turns import turn
from nnviz.i18n import _, language
from nnviz.lessons.colours.figures import ColourFigures, colour_figures
from nnviz.lessons.colours.training import MAX_COLOURS, PRESETS, ColourRun, parse_colours, train_colours
from nnviz.som.training import Settings
from nnviz.web import controls, link, player
from nnviz.web.memory import progress_bar, remembered, shared
from nnviz.web.questions import questions
from nnviz.web.widgets import titled_chart
from nnviz.wording import amount

FINAL_RATE_SHARE = 0.1
LARGE_MAP_UNITS, LARGE_MAP_BYTES = 1_000, 30_000_000


def colour_lesson() -> None:
    pictures, panel = st.columns([3.3, 1], gap="medium")
    with panel:
        codes = _choose_colours()
        settings, error_limit = _choose_training()
    with pictures:
        inputs = (codes, settings, error_limit)
        with st.empty():
            run, figures = remembered("colours", (inputs, language.get()), lambda: _train(*inputs))

        with st.grid(3, min_column_width=230):
            titled_chart(
                figures.replay,
                "replay",
                _("1. From a random start"),
                _("Each cell is a neuron, and its three weights are its colour. Press Play to watch them learn."),
            )
            titled_chart(
                figures.finished,
                "finished",
                _("2. Finished map"),
                _("Each input pulled its winner and the winner's neighbours towards it. Dots mark the winners."),
            )
            titled_chart(
                figures.u_matrix,
                "u_matrix",
                _("3. U-matrix"),
                _("How much each neuron differs from its neighbours. Dark ridges are borders between clusters."),
            )
        if run.final.step < run.final.total:
            stop = _("Training stopped at the error limit, after {steps} iterations, with an error of {error}.")
        else:
            stop = _("Training stopped at the iteration limit, after {steps} iterations, with an error of {error}.")
        st.write(stop.format(steps=amount(run.final.step), error=amount(run.errors[-1], 2)))
    player.show(figures.curves, "curves")
    questions("cluster")


def _train(codes: tuple[str, ...], settings: Settings, error_limit: float) -> tuple[ColourRun, ColourFigures]:
    inputs = (codes, settings, error_limit)
    is_large = (settings.rows or 1) * (settings.cols or 1) > LARGE_MAP_UNITS
    with turn(LARGE_MAP_BYTES) if is_large else nullcontext(), progress_bar(_("Training the map…")) as progress:
        run = shared(inputs, lambda: train_colours(*inputs, progress))
        return run, shared((inputs, language.get()), lambda: colour_figures(run))


def _choose_colours() -> tuple[str, ...]:
    names = {
        "classic": _("Classic eight"),
        "primaries": _("Red, green and blue"),
        "rainbow": _("Rainbow"),
        "batik": _("Batik"),
        "greys": _("Greys"),
    }
    preset = controls.menu("preset", _("Colours to learn"), names, resets=["colours"])
    codes = link.read("colours", PRESETS[preset], parse_colours)

    def replaced(index: int, colour: str) -> str:
        return "-".join([*codes[:index], colour.removeprefix("#"), *codes[index + 1 :]])

    with st.container(horizontal=True, gap="xsmall"):
        for index, code in enumerate(codes):
            binding = link.bind("colours", f"#{code}", partial(replaced, index), part=index)
            st.color_picker(_("Colour {number}").format(number=index + 1), label_visibility="collapsed", **binding)
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            _("Add"),
            icon=":material/add:",
            disabled=len(codes) == MAX_COLOURS,
            on_click=lambda: link.write(colours=replaced(len(codes), random.randbytes(3).hex())),
        )
        with st.popover(_("Remove"), disabled=len(codes) == 1):
            for index, code in enumerate(codes):
                rest = "-".join(codes[:index] + codes[index + 1 :])
                label = f':color[■]{{foreground="#{code}"}} #{code}'
                st.button(label, f"remove_{index}", type="tertiary", on_click=partial(link.write, colours=rest))
    return codes


def _choose_training() -> tuple[Settings, float]:
    steps = controls.slider("iterations", _("Iterations"), 10, 20_000, 2_000, step=10)
    rate = controls.slider("rate", _("Learning rate at the start"), 0.01, 1.0, 0.3)
    radius = controls.slider("radius", _("Radius at the start"), 0.0, 30.0, 12.0, step=0.5, format="%.1f")
    with controls.folded(_("Map size and more"), "more"):
        rows = controls.number("rows", _("Rows"), 1, 60, 30, help=_("One row makes a 1-D map."))
        cols = controls.number("cols", _("Columns"), 2, 60, 30)
        lattice = controls.buttons("lattice", _("Cells"), {"rect": _("Squares"), "hex": _("Hexagons")})
        seed = controls.seed()
        limit_help = _("Training stops early once the error is below this. 0 means no limit.")
        error_limit = controls.number("error", _("Error limit"), 0.0, 1.0, 0.0, format="%.3f", help=limit_help)
    settings = Settings(
        rows,
        cols,
        lattice=lattice,
        algorithm="online",
        radius=(radius, min(radius, max(1.0, max(rows, cols) / 20))),
        learning_rate=(rate, FINAL_RATE_SHARE * rate),
        steps=steps,
        random_state=seed,
    )
    return settings, error_limit
