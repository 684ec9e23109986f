"""Choose a problem for one neuron: the two usual gates in view, and everything else folded away."""

from dataclasses import replace
from functools import partial

import streamlit as st

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.exact import lesson_numbers, number_between
from nnviz.learn.gates import GATES, MAX_INPUTS, gate_name, input_count, parse_outputs, truth_table
from nnviz.lessons.neuron.rules import HEBB, Rule
from nnviz.lessons.neuron.task import ENCODING_NAMES, NeuronTask, parse_order, parse_rate
from nnviz.web import controls, link
from nnviz.web.form import form

RESULTS = ("theta",)  # What was chosen for one problem, and means nothing for the next.
SIZED = ("start", "order", "x", "epochs")  # These fit only one number of inputs.
RATE_FOR_ALL_RULES = "0.2"


def choose_task(usual_gate: str, usual_encoding: str, rule: Rule | None, *, to_practise: bool = False) -> NeuronTask:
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
            rate = typed("rate", _("Learning rate α"), rule.usual_rate if rule else RATE_FOR_ALL_RULES, parse_rate)
            order = typed("order", _("Order of the rows"), rows, partial(parse_order, rows=len(outputs)))
            if rule is None:
                return NeuronTask(outputs, encoding, start, rate, order, 1, HEBB)
            most, label = rule.most_epochs(len(outputs)), _("Epoch limit") if rule.stops_by_itself else _("Epochs")
            usual = most if rule.stops_by_itself and not to_practise else 1
            epochs = controls.number("epochs", label, 1, most, usual, resets=RESULTS)
            if rule.dead_band is not None:
                band = typed("band", _("Dead band θ"), "0", partial(number_between, low=0, high=100))
                rule = replace(rule, dead_band=band)
    return NeuronTask(outputs, encoding, start, rate, order, epochs, rule)


def _choose_width(width: int) -> None:
    def resize() -> None:
        _own_table("1".ljust(2 ** st.session_state[key], "0"), (*RESULTS, *SIZED))

    key = f"width_{width}"
    st.session_state[key] = width
    st.number_input(_("Inputs"), 1, MAX_INPUTS, key=key, on_change=resize)


def _own_table(outputs: str, resets: tuple[str, ...]) -> None:
    link.write(**dict.fromkeys(resets), gate="own", table=outputs)


def take_problem_from_hebb() -> None:
    """Start from the truth table that the visitor last chose on the Hebb page, once for each choice."""
    chosen = {key: text for key, text in link.settings("hebb").items() if key in ("gate", "table", "encoding")}
    if chosen and chosen != st.session_state.get("taken_from_hebb"):
        st.session_state["taken_from_hebb"] = chosen
        link.settings().clear()
        link.settings().update({"gate": "and", "encoding": "binary"} | chosen)
