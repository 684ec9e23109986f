"""The tabs of the page that trains one problem by several rules."""

from functools import partial

import streamlit as st

from nnviz.i18n import _, language
from nnviz.learn.threshold import suggested_threshold, working_thresholds
from nnviz.lessons.neuron.frames import training_frames
from nnviz.lessons.neuron.page_problem import RESULTS, choose_task
from nnviz.lessons.neuron.rules import RULES
from nnviz.lessons.neuron.task import NeuronTask
from nnviz.lessons.rules.comparison import StopLimits, compare_rules
from nnviz.lessons.rules.frames import comparison_frames, error_chart
from nnviz.web import controls, player
from nnviz.web.memory import remembered
from nnviz.web.practice import practice, table_downloads, task_buttons
from nnviz.web.questions import questions
from nnviz.web.widgets import chart

MAX_EPOCHS = 1000


def comparison_tab() -> None:
    with controls.row():
        task = choose_task("xor", "bipolar", rule=None)
        with controls.folded(_("When to stop"), "limits", popover=True):
            limits = StopLimits(
                controls.number("error", _("Error limit"), 0.0, 1.0, StopLimits.error, format="%.3f"),
                controls.number("limit", _("Epoch limit"), 1, MAX_EPOCHS, StopLimits.epochs, step=50),
            )
            seed = controls.seed()

    def compute() -> tuple:
        trials = compare_rules(task.problem, task.start, task.rate, limits, seed)
        return comparison_frames(task.problem, trials, task.title), error_chart(trials, limits.error)

    frames, errors = remembered("rules", (task, limits, seed, language.get()), compute)
    player.play(frames, "lesson", lesson=repr((task, limits, seed)), seconds=0.45)
    st.header(_("Error against work"), anchor=False)
    chart(errors, "errors", _("Error against work"))
    st.caption(
        _(
            "The error is the mean of (target − output)², with targets of ±1. One evaluation is one row sent through "
            "the network, forwards or backwards. An epoch is a pass over the rows, a round of tries at one "
            "temperature, or a generation. Hebb's θ is tuned after its pass."
        )
    )
    questions("hidden", "search")


def table_tab() -> None:
    task = _choose_table(to_practise=False)
    run = task.train()
    theta = suggested_threshold(working_thresholds(run.problem, run.weights) if task.rule.tunes_threshold else None)
    frames = remembered("rule_frames", (task, language.get()), lambda: training_frames(task, theta))
    player.play(frames, "lesson", lesson=repr(task))
    table_downloads(task.sheet, task.rule.key)
    questions("error")


def practice_tab() -> None:
    task = _choose_table(to_practise=True)
    practice(task, task.statement())
    task_buttons(task, partial(NeuronTask.at_random, rule=task.rule), solution_tab="table")


def _choose_table(*, to_practise: bool) -> NeuronTask:
    with controls.row():
        names = {key: _(rule.name) for key, rule in RULES.items()}
        rule = RULES[controls.buttons("rule", _("Rule"), names, "perceptron", resets=[*RESULTS, "epochs"])]
        task = choose_task("and", "bipolar", rule, to_practise=to_practise)
    if task.encoding == "binary" and not rule.tunes_threshold:
        st.caption(_("This rule needs bipolar targets, so a target of 0 is written as −1."))
    return task
