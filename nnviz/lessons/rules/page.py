"""The tabs of the page that trains one problem by several rules."""

from contextlib import suppress

import streamlit as st

from nnviz.errors import InputError
from nnviz.i18n import _, language
from nnviz.learn.gates import GATES
from nnviz.learn.threshold import suggested_threshold, working_thresholds
from nnviz.lessons.neuron.frames import training_frames
from nnviz.lessons.neuron.page_problem import RESULTS, SIZED, WIPED_BY_A_GATE, choose_neuron_task
from nnviz.lessons.neuron.rules import HEBB, PERCEPTRON, RULES, Rule
from nnviz.lessons.neuron.task import FAUSETTS_PERCEPTRON, Gate, NeuronTask, parse_rate
from nnviz.lessons.rules.comparison import StopLimits, compare_rules
from nnviz.lessons.rules.frames import comparison_frames, error_chart
from nnviz.web import controls, link, player
from nnviz.web.memory import remembered
from nnviz.web.questions import questions
from nnviz.web.widgets import chart

MAX_EPOCHS = 1000
XOR = Gate(GATES["xor"], "bipolar")


def choose_rule() -> Rule:
    names = {key: _(rule.name) for key, rule in RULES.items()}
    return RULES[controls.buttons("rule", _("Rule"), names, PERCEPTRON.key, resets=[*RESULTS, "epochs"])]


def choose_task() -> NeuronTask:
    task = choose_neuron_task(XOR, choose_rule(), usual_rate="")
    if task.rows.problem(task.rule) != task.rows.problem(HEBB):
        controls.caption(_("This rule gets bipolar targets: one above 0 is written as 1, and any other as −1."))
    return task


def comparison_tab() -> None:
    with controls.row():
        task = choose_neuron_task(XOR, RULES[controls.read_choice("rule", RULES, PERCEPTRON.key)], usual_rate="")
        with controls.folded(_("When to stop"), "limits", popover=True):
            limits = StopLimits(
                controls.number("error", _("Error limit"), 0.0, 1.0, StopLimits.error, format="%.3f"),
                controls.number("limit", _("Epoch limit"), 1, MAX_EPOCHS, StopLimits.epochs, step=50),
            )
            seed = controls.seed()
    rate = None
    with suppress(InputError):
        rate = parse_rate(link.settings().get("rate", ""))

    def compute() -> tuple:
        trials = compare_rules(task, rate, limits, seed)
        return comparison_frames(task.problem, trials, task.rows.title), error_chart(trials, limits.error)

    with st.container(key="picture"):
        with st.spinner(_("Training by six rules…")):
            frames, errors = remembered("rules", (task, rate, limits, seed, language.get()), compute)
        player.play(frames, "lesson", lesson=repr((task, rate, limits, seed)), seconds=0.45)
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


def table_view(task: NeuronTask) -> None:
    run, name = task.train(), _("Fausett's perceptron example")
    theta = suggested_threshold(working_thresholds(run.problem, run.weights) if task.rule.tunes_threshold else None)
    frames = remembered("rule_frames", (task, language.get()), lambda: training_frames(task, theta))
    player.play(frames, "lesson", lesson=repr(task))
    example = dict.fromkeys([*WIPED_BY_A_GATE, *SIZED, "rate"])
    example |= {key: text for key, text in FAUSETTS_PERCEPTRON.link().items() if key not in (*SIZED, "rate")}
    with st.container(horizontal=True, vertical_alignment="center"):
        is_open = task == FAUSETTS_PERCEPTRON
        st.button(name, icon=":material/menu_book:", disabled=is_open, on_click=link.replace, kwargs=example)
        questions("error")


def take_rows_from_hebb() -> None:
    """A visitor who has set no problem here starts from the rows that they chose on the Hebb page."""
    chosen = {key: text for key, text in link.settings("hebb").items() if key in ("gate", "table", "encoding", "rows")}
    taken = st.session_state.get("taken_from_hebb", {})
    if chosen and link.settings() in ({}, taken):
        st.session_state["taken_from_hebb"] = taken = {"gate": "and", "encoding": "binary"} | chosen
        link.settings().clear()
        link.settings().update(taken)
