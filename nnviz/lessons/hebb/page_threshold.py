"""The second half of the Hebb lesson: move θ, and try an input of your own."""

import math
from fractions import Fraction
from functools import partial

import streamlit as st

from nnviz.i18n import _
from nnviz.learn.exact import Vector, exact, typed, typed_vector, written
from nnviz.learn.neuron import Problem
from nnviz.learn.threshold import responses, suggested_threshold, working_thresholds
from nnviz.lessons.hebb.threshold_test import own_input_sentence, threshold_test
from nnviz.web import controls, link, player

MOST_STOPS = 60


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
