"""Choose a problem for one neuron: the two usual gates in view, and everything else folded away."""

from functools import partial

import streamlit as st

from nnviz.figures.html import render
from nnviz.i18n import _
from nnviz.lessons.neuron_task import ENCODING_NAMES, NeuronTask, parse_order, parse_rate
from nnviz.supervised.exact import lesson_numbers
from nnviz.supervised.gates import GATES, MAX_INPUTS, gate_name, input_count, parse_outputs, truth_table
from nnviz.ui import controls, link
from nnviz.ui.form import form
from nnviz.ui.practice import ATTEMPT

MAX_EPOCHS = 5
RESULTS = ("theta", *ATTEMPT)
SIZED = ("start", "order", "x")  # These fit only one number of inputs.


def choose_task(default_gate: str) -> NeuronTask:
    names = {gate: gate_name(gate) for gate in GATES} | {"own": _("Own table")}
    gate = controls.read_choice("gate", names, default_gate)
    outputs = GATES.get(gate) or link.read("table", GATES["and"], parse_outputs)
    width = input_count(outputs)
    resets = [*RESULTS, *(("table", *SIZED) if width != 2 else ("table",))]

    with st.container(horizontal=True, vertical_alignment="bottom", key="settings"):
        in_view = {key: names[key] for key in ("and", "or", gate)}
        controls.buttons("gate", _("Gate"), in_view, gate, resets=resets)
        encodings = {key: _(name) for key, name in ENCODING_NAMES.items()}
        encoding = controls.buttons("encoding", _("Encoding"), encodings, resets=RESULTS)
        with controls.folded(_("Any problem"), "problem", popover=True) as is_open:
            with controls.grid(2):
                controls.menu("gate", _("All gates"), names, gate, resets=resets, part="menu")
                if is_open:
                    _choose_width(width)
            if is_open:
                html = render("truth_table.html", rows=truth_table(outputs, encoding).rows)
                form(html, "truth_table", lambda bits, _sent: _own_table("".join(bits), RESULTS))
            typed = partial(controls.typed, resets=RESULTS)
            with controls.grid(2):
                zeros, rows = " ".join("0" * (width + 1)), " ".join(str(row + 1) for row in range(len(outputs)))
                start = typed("start", _("Starting weights, then b"), zeros, partial(lesson_numbers, length=width + 1))
                rate = typed("rate", _("Learning rate α"), "1", parse_rate)
                order = typed("order", _("Order of the rows"), rows, partial(parse_order, rows=len(outputs)))
                epochs = controls.number("epochs", _("Epochs"), 1, MAX_EPOCHS, 1, resets=RESULTS)
    return NeuronTask(outputs, encoding, start, rate, order, epochs)


def _choose_width(width: int) -> None:
    def resize() -> None:
        _own_table("1".ljust(2 ** st.session_state[key], "0"), (*RESULTS, *SIZED))

    key = f"width_{width}"
    st.session_state[key] = width
    st.number_input(_("Inputs"), 1, MAX_INPUTS, key=key, on_change=resize)


def _own_table(outputs: str, resets: tuple[str, ...]) -> None:
    link.write(**dict.fromkeys(resets), gate="own", table=outputs)
