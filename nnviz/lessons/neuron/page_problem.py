"""Choose a problem for one neuron: the usual gates or any rows in view, and everything else folded away."""

from dataclasses import replace
from functools import partial

import streamlit as st

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.exact import exact, lesson_numbers, number_between
from nnviz.learn.gates import GATES, MAX_INPUTS, gate_name, input_count, parse_outputs, truth_table
from nnviz.lessons.neuron.rules import Rule
from nnviz.lessons.neuron.task import ENCODING_NAMES, Gate, NeuronTask, TypedRows, parse_order, parse_rate, parse_rows
from nnviz.web import controls, link
from nnviz.web.form import form

RESULTS = ("theta",)  # What was chosen for one problem, and means nothing for the next.
SIZED = ("start", "order", "x", "epochs")  # These fit only one number of inputs.
WIPED_BY_A_GATE = (*RESULTS, "x", "table", "band")  # besides all that is folded away
EXAMPLE_ROWS = "2 1 1\n1 3 1\n-1 -1 -1\n-2 1 -1\n0 -2 -1"


def choose_neuron_task(usual: Gate, rule: Rule, usual_rate: str) -> NeuronTask:
    """An empty `usual_rate` stands for the rule's own."""
    names = {gate: gate_name(gate) for gate in GATES} | {"own": _("Own table"), "rows": _("Any rows")}
    usual_gate, box = usual.link()["gate"], partial(controls.typed, resets=RESULTS)
    gate = controls.read_choice("gate", names, usual_gate)
    in_view = {key: name for key, name in names.items() if key in ("and", "or", usual_gate, gate, "rows")}
    controls.preset("gate", _("Problem"), in_view, gate, resets=WIPED_BY_A_GATE)
    rows = _choose_rows(gate, usual.encoding)
    problem = rows.problem(rule)
    width, count = problem.width, len(problem.targets)

    with controls.folded(_("Any problem"), "problem", popover=True) as is_open:
        with controls.grid(2):
            controls.preset("gate", _("All gates"), names, gate, resets=WIPED_BY_A_GATE, menu=True)
            if is_open and isinstance(rows, Gate):
                _choose_width(input_count(rows.outputs))
        if is_open and isinstance(rows, Gate):
            html = render("neuron/truth_table.html", rows=truth_table(rows.outputs, rows.encoding).rows)
            form(html, "truth_table", lambda bits, _submitted: _own_table("".join(bits), RESULTS), about=str(width))
        with controls.grid(2):
            zeros, numbers = " ".join("0" * (width + 1)), " ".join(str(row + 1) for row in range(count))
            start = box(
                "start", _("Starting weights, then b"), zeros, partial(lesson_numbers, length=width + 1), needs="rows"
            )
            label, hint = _("Learning rate α"), _("Each rule's usual one")
            rate = box("rate", label, usual_rate, lambda text: text and parse_rate(text), placeholder=hint)
            order = box("order", _("Order of the rows"), numbers, partial(parse_order, rows=count), needs="rows")
            if rule.dead_band is not None:
                band = box("band", _("Dead band θ"), "0", partial(number_between, low=0, high=100))
                rule = replace(rule, dead_band=band)
            task = NeuronTask(rows, start, exact(rate or rule.usual_rate), order, rule=rule)
            most, epochs = rule.most_epochs(count), rule.usual_epochs(task.problem, task.rate, start)
            return replace(task, epochs=controls.number("epochs", _("Epochs"), 1, most, epochs, resets=RESULTS))


def _choose_rows(gate: str, usual_encoding: str) -> Gate | TypedRows:
    if gate == "rows":
        label = _("On each line, the inputs and then the target")
        return controls.typed(
            "rows", label, EXAMPLE_ROWS, parse_rows, resets=RESULTS, lines=True, width=350, height="content"
        )
    encodings = {key: _(name) for key, name in ENCODING_NAMES.items()}
    encoding = controls.buttons("encoding", _("Encoding"), encodings, usual_encoding, resets=RESULTS)
    return Gate(GATES.get(gate) or link.read("table", GATES["and"], parse_outputs), encoding)


def _choose_width(width: int) -> None:
    def resize() -> None:
        table = "1".ljust(2 ** st.session_state[key], "0")
        link.replace(**dict.fromkeys((*RESULTS, *SIZED)), gate="own", table=table)

    key = link.widget_showing(f"width_{width}", width)
    st.number_input(_("Inputs"), 1, MAX_INPUTS, key=key, on_change=resize)


def _own_table(outputs: str, resets: tuple[str, ...]) -> None:
    link.write(**dict.fromkeys(resets), gate="own", table=outputs)
