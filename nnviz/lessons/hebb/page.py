"""The tabs of the Hebb page."""

import math
from fractions import Fraction
from functools import partial

import streamlit as st

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.exact import Vector, exact, typed, typed_vector, written
from nnviz.learn.gates import GATES, gate_name
from nnviz.learn.neuron import Problem
from nnviz.learn.threshold import responses, suggested_threshold, working_thresholds
from nnviz.lessons.hebb.diagnosis import failure_cause, outcome
from nnviz.lessons.hebb.threshold import own_input_sentence, threshold_test
from nnviz.lessons.neuron.frames import training_frames
from nnviz.lessons.neuron.page_problem import choose_neuron_task
from nnviz.lessons.neuron.rules import HEBB
from nnviz.lessons.neuron.task import ENCODING_NAMES, Gate, NeuronTask
from nnviz.web import controls, link, player
from nnviz.web.questions import questions

MOST_STOPS = 60


def choose_task() -> NeuronTask:
    return choose_neuron_task(Gate(GATES["and"], "binary"), HEBB, HEBB.usual_rate)


def lesson_view(task: NeuronTask) -> None:
    run = task.train()
    lesson = st.container(key="picture")
    if cause := failure_cause(run):
        st.info("**" + _("Why it fails.") + f"** {cause}", icon=":material/lightbulb:")
        label = _("See how other rules do on this problem")
        st.page_link("pages/rules.py", label=label, icon=":material/arrow_forward:", query_params=task.rows.link())
    theta = threshold_section(run.problem, run.weights)
    with lesson:
        player.play(training_frames(task, theta), "lesson", lesson=repr(task))
    questions("bias", "supervised", "error")


def choose_threshold(problem: Problem, weights: Vector) -> Fraction:
    """A slider over round values, which also stops at every net input, since those are where an output flips."""
    suggested = suggested_threshold(working_thresholds(problem, weights))
    theta = link.read("theta", suggested, exact)
    nets = [row.net for row in responses(problem, weights)]
    low, high = min(0, math.floor(min(nets))) - 1, max(0, math.ceil(max(nets))) + 1
    step = Fraction(math.ceil(2 * (high - low) / MOST_STOPS), 2)
    round_values = (step * multiple for multiple in range(math.floor(low / step), math.ceil(high / step) + 1))
    stops = {written(stop): stop for stop in sorted({*round_values, *nets, suggested, theta})}
    binding = link.bind("theta", written(theta), lambda label: typed([stops[label]]))
    st.select_slider(_("Threshold θ"), list(stops), **binding)
    return theta


def threshold_section(problem: Problem, weights: Vector) -> Fraction:
    st.header(_("Test it against the threshold θ"), anchor=False)
    slider, explanation = st.columns(2, gap="medium", vertical_alignment="center")
    with slider:
        theta = choose_threshold(problem, weights)
    explanation.write(_("The neuron adds up its weighted inputs to get u, and fires, f(u) = 1, where u ≥ θ."))
    player.show(threshold_test(problem, weights, theta), "test")

    with st.container(horizontal=True, vertical_alignment="bottom"):
        example = "; ".join(map(written, problem.inputs[:2][-1]))
        parse = partial(typed_vector, length=problem.width)
        inputs = controls.typed("x", _("Try your own input"), example, parse, width=220)
        st.text(own_input_sentence(problem, weights, inputs, theta))
    return theta


def overview_tab() -> None:
    st.write(_("Which of the 16 two-input gates does Hebb's rule solve, in one epoch from zero weights?"))
    outcomes = {gate_name(gate): [outcome(GATES[gate], encoding) for encoding in ENCODING_NAMES] for gate in GATES}
    with st.container(width=760):
        player.show(
            render("hebb/gate_overview.html", outcomes=outcomes, encodings=list(map(_, ENCODING_NAMES.values()))),
            "gates",
        )
    st.caption(_("XOR and XNOR fail in every encoding, because no straight line parts their rows."))
