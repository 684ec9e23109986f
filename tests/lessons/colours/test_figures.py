import re

import numpy as np
import plotly.graph_objects as go
import pytest

from nnviz.lessons.colours.figures import colour_figures
from nnviz.lessons.colours.training import PRESETS, train_colours
from nnviz.som.training import Settings


def run(rows=12, cols=12, lattice="rect", error_limit=0):
    settings = Settings(rows, cols, lattice, algorithm="online", steps=2000, radius=(5, 1))
    return train_colours(PRESETS["classic"], settings, error_limit)


@pytest.mark.parametrize("shape", [(12, 12, "rect"), (1, 30, "rect"), (5, 6, "hex")])
def test_figures_are_valid_plotly(shape):
    figures = colour_figures(run(*shape))
    for figure in (figures.replay, figures.finished, figures.u_matrix):
        assert go.Figure(figure.to_dict()).data


def test_the_curves_run_from_the_first_radius_to_the_last():
    html = colour_figures(run()).curves
    assert "5 → 1" in html
    radius = re.findall('points="(.*?)"', html)[1].split()
    assert (radius[0], radius[-1]) == ("0.0,0.0", "290.0,80.0")


def test_the_replay_dwells_on_the_early_ordering():
    steps = np.array(
        [int(step["label"]) for step in colour_figures(run()).replay.to_dict()["layout"]["sliders"][0]["steps"]]
    )
    assert (steps[0], steps[-1]) == (0, 2000)
    assert np.mean(steps <= 200) > 0.5


def test_the_error_limit_stops_training_but_not_at_the_lucky_start():
    stopped = run(30, 30, error_limit=0.15)
    assert stopped.errors[0] < 0.15
    assert 0 < stopped.final.step < 2000
    assert stopped.errors[-1] < 0.15
