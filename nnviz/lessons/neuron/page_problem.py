"""Choose a problem for one neuron: the two usual gates in view, and everything else folded away."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

import streamlit as st

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.delta import EXACT_EPOCHS
from nnviz.learn.exact import lesson_numbers, number_between
from nnviz.learn.gates import GATES, MAX_INPUTS, gate_name, input_count, parse_outputs, truth_table
from nnviz.lessons.neuron.task import ENCODING_NAMES, NeuronTask, parse_order, parse_rate
from nnviz.web import controls, link
from nnviz.web.form import form

PERCEPTRON_ROWS = 120  # The perceptron's table runs until it converges, or is this long.
RESULTS = ("theta",)  # What was chosen for one problem, and means nothing for the next.
SIZED = ("start", "order", "x", "epochs")  # These fit only one number of inputs.
USUAL_RATES = {"hebb": "1", "perceptron": "1", "delta": "0.1", None: "0.2"}


def choose_task(usual_gate: str, usual_encoding: str, rule: str | None, *, to_practise: bool = False) -> NeuronTask:
    """With no `rule`, the problem is for all rules at once, and they have limits of their own."""
    names = {gate: gate_name(gate) for gate in GATES} | {"own": _("Own table")}
    gate = controls.read_choice("gate", names, usual_gate)
    outputs = GATES.get(gate) or link.read("table", GATES["and"], parse_outputs)
    width, typed = input_count(outputs), partial(controls.typed, resets=RESULTS)
    resets = [*RESULTS, "table", *(SIZED if width != 2 else ())]

    controls.buttons(
        "gate", _("Gate"), {key: names[key] for key in ("and", "or", usual_gate, gate)}, gate, resets=resets
    )
    encodings = {key: _(name) for key, name in ENCODING_NAMES.items()}
    encoding = controls.buttons("encoding", _("Encoding"), encodings, usual_encoding, resets=RESULTS)
    with controls.folded(_("Any problem"), "problem", popover=True) as is_open:
        with controls.grid(2):
            controls.menu("gate", _("All gates"), names, gate, resets=resets, part="menu")
            if is_open:
                _choose_width(width)
        if is_open:
            html = render("neuron/truth_table.html", rows=truth_table(outputs, encoding).rows)
            form(html, "truth_table", lambda bits, _submitted: _own_table("".join(bits), RESULTS))
        with controls.grid(2):
            zeros, rows = " ".join("0" * (width + 1)), " ".join(str(row + 1) for row in range(len(outputs)))
            start = typed("start", _("Starting weights, then b"), zeros, partial(lesson_numbers, length=width + 1))
            rate = typed("rate", _("Learning rate α"), USUAL_RATES[rule], parse_rate)
            order = typed("order", _("Order of the rows"), rows, partial(parse_order, rows=len(outputs)))
            epochs, dead_band = 1, Fraction(0)
            if rule == "perceptron":
                most = PERCEPTRON_ROWS // len(outputs)
                epochs = controls.number(
                    "epochs", _("Epoch limit"), 1, most, 1 if to_practise else most, resets=RESULTS
                )
                dead_band = typed("band", _("Dead band θ"), "0", partial(number_between, low=0, high=100))
            elif rule:
                epochs = controls.number("epochs", _("Epochs"), 1, EXACT_EPOCHS, 1, resets=RESULTS)
    return NeuronTask(outputs, encoding, start, rate, order, epochs, rule or "hebb", dead_band)


def _choose_width(width: int) -> None:
    def resize() -> None:
        _own_table("1".ljust(2 ** st.session_state[key], "0"), (*RESULTS, *SIZED))

    key = f"width_{width}"
    st.session_state[key] = width
    st.number_input(_("Inputs"), 1, MAX_INPUTS, key=key, on_change=resize)


def _own_table(outputs: str, resets: tuple[str, ...]) -> None:
    link.write(**dict.fromkeys(resets), gate="own", table=outputs)


def truth_table_settings(settings: Mapping[str, str]) -> dict[str, str]:
    """The part of a problem that carries over from the Hebb page to the other rules."""
    return {key: text for key, text in settings.items() if key in ("gate", "table", "encoding")}


def take_problem_from_hebb() -> None:
    """Start from the truth table that the visitor last chose on the Hebb page, once for each choice."""
    chosen = truth_table_settings(link.settings("hebb"))
    if chosen and chosen != st.session_state.get("taken_from_hebb"):
        st.session_state["taken_from_hebb"] = chosen
        link.settings().clear()
        link.settings().update({"gate": "and", "encoding": "binary"} | chosen)
