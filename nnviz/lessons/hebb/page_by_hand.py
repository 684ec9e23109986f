"""Weights by hand, as in a McCulloch–Pitts neuron: nothing is learnt, and there is no bias."""

from fractions import Fraction
from functools import partial

import streamlit as st

from nnviz.i18n import _
from nnviz.learn.exact import exact
from nnviz.lessons.hebb.threshold import by_hand_test
from nnviz.lessons.neuron.task import Gate, NeuronTask
from nnviz.web import controls, player
from nnviz.worked.notation import weight_names

LARGEST_FOR_A_GATE, LARGEST_FOR_ANY_ROWS = 5.0, 1e6


def by_hand_view(task: NeuronTask) -> None:
    st.write(
        _(
            "No training here: choose the weights and θ yourself, as McCulloch and Pitts did. "
            "The neuron fires where u = Σwᵢxᵢ reaches θ."
        )
    )
    # Any rows can need weights of any size, which no slider reaches.
    is_gate, width = isinstance(task.rows, Gate), task.problem.width
    largest = LARGEST_FOR_A_GATE if is_gate else LARGEST_FOR_ANY_ROWS
    control = partial(controls.slider if is_gate else controls.number, step=0.5, format="%g")

    def chosen(key: str, label: str, most: float, default: float) -> Fraction:
        return exact(round(control(key, label, -most, most, default), 6))

    with st.grid(min(width + 1, 5), min_column_width=90, gap="small"):
        weights = [chosen(f"w{i}", name, largest, 1.0) for i, name in enumerate(weight_names(width)[:-1], 1)]
        theta = chosen("threshold", _("Threshold θ"), 2 * largest, float(width))
    player.show(by_hand_test(task.problem, (*weights, Fraction(0)), theta), "by_hand")
