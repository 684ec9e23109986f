"""The tabs of the Hebb page."""

import streamlit as st

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.gates import GATES, gate_name
from nnviz.lessons.hebb.diagnosis import failure_cause, outcome
from nnviz.lessons.hebb.page_threshold import threshold_section
from nnviz.lessons.hebb.threshold_test import range_sentence, threshold_verdict
from nnviz.lessons.neuron.frames import training_frames
from nnviz.lessons.neuron.page_problem import choose_task, truth_table_settings
from nnviz.lessons.neuron.task import ENCODING_NAMES, NeuronTask
from nnviz.web import controls, player
from nnviz.web.practice import class_worksheets, practice, table_downloads, task_buttons
from nnviz.web.questions import questions


def lesson_tab() -> None:
    with controls.row():
        task = choose_task("and", "binary", "hebb")
    run = task.train()
    lesson = st.container(key="picture")
    if cause := failure_cause(run):
        st.info("**" + _("Why it fails.") + f"** {cause}", icon=":material/lightbulb:")
        problem = truth_table_settings(task.link())
        label = _("See how other rules do on this problem")
        st.page_link("pages/rules.py", label=label, icon=":material/arrow_forward:", query_params=problem)
    theta = threshold_section(run.problem, run.weights)
    with lesson:
        player.play(training_frames(run, theta, task.title), "lesson", lesson=repr(task))
    table_downloads(task.sheet, "hebb")
    questions("bias", "supervised", "error")


def practice_tab() -> None:
    with controls.row():
        task = choose_task("or", "binary", "hebb")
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
