import streamlit as st

from nnviz.figures.training import training_frames
from nnviz.i18n import _
from nnviz.supervised.gates import GATES, truth_table
from nnviz.supervised.hebb import train_hebb
from nnviz.ui import controls, player, shell
from nnviz.ui.threshold import threshold_section

with shell.page("hebb"):
    with st.container(horizontal=True, gap="medium"):
        gate = controls.buttons("gate", _("Gate"), {key: key.upper() for key in GATES}, resets=["theta"])
        encodings = {"binary": _("Binary"), "bipolar": _("Bipolar"), "mixed": _("Bipolar targets only")}
        encoding = controls.buttons("encoding", _("Encoding"), encodings, resets=["theta"])
    problem = truth_table(GATES[gate], encoding)
    run = train_hebb(problem.inputs, problem.targets)

    lesson = st.container()
    theta = threshold_section(problem, run.weights)
    with lesson:
        player.play(training_frames(run, theta), "lesson", lesson=f"{gate} {encoding}")
