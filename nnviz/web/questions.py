"""Short answers to what students ask, each shown on the page where the question comes up."""

import streamlit as st

from nnviz.i18n import N_, _

QUESTIONS = {
    "bias": (
        N_("Is the bias the threshold?"),
        N_(
            "They do the same job from opposite sides: u ≥ θ with the bias b is the same as u ≥ 0 with the bias b − θ. "
            "Training learns b, and you choose θ. That is why most textbooks keep only the bias and fix θ = 0."
        ),
    ),
    "supervised": (
        N_("Is this supervised?"),
        N_(
            "Yes, because each row comes with a target, and the rule uses it as the output. Hebb's idea also has an "
            "unsupervised form, which uses the neuron's own output, so books file it under both."
        ),
    ),
    "error": (
        N_("Why no (target − output)?"),
        N_(
            "Hebb's rule never looks at the output: it adds input × target whether the neuron was right or not. "
            "The perceptron and the delta rule do compare the two, which lets them mend their mistakes."
        ),
    ),
    "hidden": (
        N_("What does the hidden layer add?"),
        N_(
            "One neuron can only draw one straight line. Each hidden neuron draws a line of its own, and the output "
            "neuron combines them into a region that can bend, which is what XOR needs."
        ),
    ),
    "search": (
        N_("Why do annealing and evolution need more work?"),
        N_(
            "Backpropagation works out which way each weight should go. The other two only try changes at random and "
            "keep what helps. In return they need no slope, so they can also train a network that has none."
        ),
    ),
    "cluster": (
        N_("Is each neuron a cluster?"),
        N_(
            "On a tiny map, yes: each neuron stands for the inputs that it wins. A large map has far more neurons than "
            "the data have groups, so a cluster is a region of similar neurons, bounded by the U-matrix's ridges."
        ),
    ),
}


def questions(*keys: str) -> None:
    with st.container(horizontal=True):
        for question, answer in (QUESTIONS[key] for key in keys):
            st.popover(_(question), icon=":material/help:", type="tertiary", wrap=True).write(_(answer))
