"""The SOM page on colours."""

import random
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import streamlit as st

from nnviz.hosting.turns import turn
from nnviz.i18n import _, language
from nnviz.lessons.colours.frames import ColourPictures, colour_pictures, probe_data
from nnviz.lessons.colours.training import MAX_COLOURS, PRESETS, ColourRun, parse_colours, train_colours
from nnviz.som.training import Settings
from nnviz.web import controls, link, player
from nnviz.web.memory import progress_bar, remembered, shared
from nnviz.web.questions import questions
from nnviz.wording import amount

STATIC = Path(__file__).parent / "static"
FINAL_RATE_SHARE = 0.1
LARGE_MAP_UNITS, LARGE_MAP_BYTES = 1_000, 30_000_000


def colour_lesson() -> None:
    maps, panel = st.columns([3.3, 1], gap="medium")
    with panel:
        codes = _choose_colours()
        settings, error_limit = _choose_training()
    with maps:
        inputs = (codes, settings, error_limit)
        with st.empty():
            run, pictures = remembered("colours", (inputs, language.get()), lambda: _train(*inputs))

        start, replay = st.columns([1, 2.06], gap="small")
        with start:
            player.show(pictures.start, "start")
        with replay:
            player.play(pictures.frames, "replay", lesson=repr(inputs), seconds=0.13)
        player.component("probe", STATIC)(key="probe", data=probe_data())
        if run.final.step < run.final.total:
            stop = _("Training stopped at the error limit, after {steps} iterations, with an error of {error}.")
        else:
            stop = _("Training stopped at the iteration limit, after {steps} iterations, with an error of {error}.")
        st.write(stop.format(steps=amount(run.final.step), error=amount(run.errors[-1], 2)))
    player.show(pictures.curves, "curves")
    questions("cluster")


def _train(codes: tuple[str, ...], settings: Settings, error_limit: float) -> tuple[ColourRun, ColourPictures]:
    inputs = (codes, settings, error_limit)
    is_large = (settings.rows or 1) * (settings.cols or 1) > LARGE_MAP_UNITS
    with turn(LARGE_MAP_BYTES) if is_large else nullcontext(), progress_bar(_("Training the map…")) as progress:
        run = shared(inputs, lambda: train_colours(*inputs, lambda share: progress(share / 2)))
        return run, shared(
            (inputs, language.get()), lambda: colour_pictures(run, lambda share: progress(0.5 + share / 2))
        )


def _choose_colours() -> tuple[str, ...]:
    names = {
        "classic": _("Classic eight"),
        "primaries": _("Red, green and blue"),
        "rainbow": _("Rainbow"),
        "batik": _("Batik"),
        "greys": _("Greys"),
    }
    preset = controls.read_choice("preset", names)
    codes = link.read("colours", PRESETS[preset], parse_colours)
    if codes != PRESETS[preset]:
        preset, names = "own", {"own": _("Your own colours")} | names
    widget = link.widget_showing("preset", preset)

    def choose() -> None:
        if (chosen := st.session_state[widget]) in PRESETS:
            (link.replace if preset == "own" else link.write)(preset=chosen, colours=None)

    st.selectbox(_("Colours to learn"), list(names), format_func=names.__getitem__, key=widget, on_change=choose)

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
        _remove_menu(codes)
    return codes


def _remove_menu(codes: tuple[str, ...]) -> None:
    """While it is open, a removed colour keeps its line. Otherwise a double click would hit the next one too."""
    state = st.session_state

    def remove(index: int) -> None:
        removed.add(index)
        if rest := [code for place, code in enumerate(listed) if place not in removed]:
            link.write(colours="-".join(rest))

    menu = st.popover(_("Remove"), key="remove", on_change=lambda: state.pop("colours_listed", None))
    if menu.open:
        listed, removed = state.setdefault("colours_listed", (codes, set()))
        for index, code in enumerate(listed):
            label, is_off = f':color[■]{{foreground="#{code}"}} #{code}', index in removed or len(codes) == 1
            menu.button(label, f"remove_{index}", type="tertiary", disabled=is_off, on_click=remove, args=(index,))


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
