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
from nnviz.lessons.hebb.threshold import own_input_sentence, range_sentence, threshold_test, threshold_verdict
from nnviz.lessons.neuron.frames import training_frames
from nnviz.lessons.neuron.page_problem import choose_task
from nnviz.lessons.neuron.rules import HEBB
from nnviz.lessons.neuron.task import ENCODING_NAMES, NeuronTask
from nnviz.web import controls, link, player
from nnviz.web.practice import class_worksheets, practice, table_downloads, task_buttons
from nnviz.web.questions import questions

MOST_STOPS = 60


def lesson_tab() -> None:
    with controls.row():
        task = choose_task("and", "binary", HEBB)
    run = task.train()
    lesson = st.container(key="picture")
    if cause := failure_cause(run):
        st.info("**" + _("Why it fails.") + f"** {cause}", icon=":material/lightbulb:")
        problem = {key: text for key, text in task.link().items() if key in ("gate", "table", "encoding")}
        label = _("See how other rules do on this problem")
        st.page_link("pages/rules.py", label=label, icon=":material/arrow_forward:", query_params=problem)
    theta = threshold_section(run.problem, run.weights)
    with lesson:
        player.play(training_frames(task, theta), "lesson", lesson=repr(task))
    table_downloads(task.sheet, "hebb")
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
        example = "; ".join(map(written, problem.inputs[1]))
        parse = partial(typed_vector, length=problem.width)
        inputs = controls.typed("x", _("Try your own input"), example, parse, width=220)
        st.text(own_input_sentence(problem, weights, inputs, theta))
    return theta


def practice_tab() -> None:
    with controls.row():
        task = choose_task("or", "binary", HEBB)
    statement = task.statement() + " " + _("Then choose a threshold θ that gets every row right.")
    practice(task, statement, lambda marking, text: threshold_verdict(task.train(), marking, text))
    task_buttons(task, NeuronTask.at_random)


def overview_tab() -> None:
    st.write(_("Which of the 16 two-input gates does Hebb's rule solve, in one epoch from zero weights?"))
    outcomes = {gate_name(gate): [outcome(GATES[gate], encoding) for encoding in ENCODING_NAMES] for gate in GATES}
    with st.container(width=760):
        player.show(
            render("hebb/gate_overview.html", outcomes=outcomes, encodings=list(map(_, ENCODING_NAMES.values()))),
            "gates",
        )
    st.caption(_("XOR and XNOR fail in every encoding, because no straight line parts their rows."))


def worksheets_tab() -> None:
    def last_line(task: NeuronTask, key: bool) -> str:
        return (
            range_sentence(task.problem, task.train().weights)
            if key
            else _("Then choose a threshold θ that gets every row right.") + " θ = __________"
        )

    class_worksheets(_("Hebb's rule"), NeuronTask.at_random, last_line)
