"""Hebb's rule on pixels: teach one pattern against another, see the weights, and test a damaged copy."""

import random

import streamlit as st

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.exact import Vector, exact_vector, written
from nnviz.learn.hebb import train_hebb
from nnviz.learn.neuron import net_input
from nnviz.web import link, player
from nnviz.web.pixels import damaged, drawing

CROSS = "10001 01010 00100 01010 10001".replace(" ", "")
RING = "01110 10001 10001 10001 01110".replace(" ", "")
FLIPS = 4


def pattern_lesson() -> None:
    st.write(_("Each pixel is an input: +1 for ink and −1 for paper. Click pixels to draw your own patterns."))
    with st.grid(4, min_column_width=150, gap="medium"):
        with st.container(gap="xsmall"):
            first = drawing("a", _("Pattern A: target +1"), CROSS)
        with st.container(gap="xsmall"):
            second = drawing("b", _("Pattern B: target −1"), RING)
        weights = train_hebb([bipolar(first), bipolar(second)], [1, -1]).weights
        with st.container(gap="xsmall"):
            st.markdown("**" + _("Weights: A minus B") + "**")
            player.show(render("hebb/pixel_weights.html", weights=weights[:-1]), "pixel_weights")
        with st.container(gap="xsmall"):
            test = drawing("test", _("Test pattern"), damaged(first, FLIPS, random.Random(0)))

    net = net_input(weights, bipolar(test))
    if first == second:
        verdict = _("The two patterns are the same, so every weight is 0 and the neuron can't tell anything apart.")
    elif net == 0:
        verdict = _("u = 0: the test pattern is as like A as it is like B. Since u ≥ θ = 0, the neuron says A.")
    else:
        verdict = _("u = {net}, so at θ = 0 the neuron says {answer}.")
    st.subheader(verdict.format(net=written(net), answer="A" if net > 0 else "B"), anchor=False)
    st.caption(
        _(
            "Pixels that both patterns share get the weight 0, so only their differences vote. "
            "A perfect A gives u = {top}, and a perfect B gives u = {bottom}. The bias is {bias}."
        ).format(
            top=written(net_input(weights, bipolar(first))),
            bottom=written(net_input(weights, bipolar(second))),
            bias=written(weights[-1]),
        )
    )
    with st.container(horizontal=True):
        st.button(_("Test a damaged A"), on_click=lambda: link.write(test=damaged(first, FLIPS, random.Random())))
        st.button(_("Test a damaged B"), on_click=lambda: link.write(test=damaged(second, FLIPS, random.Random())))
        st.button(_("Back to X and O"), type="tertiary", on_click=lambda: link.replace(a=None, b=None, test=None))


def bipolar(pattern: str) -> Vector:
    return exact_vector(1 if pixel == "1" else -1 for pixel in pattern)
