from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from nnviz import train_backpropagation
from nnviz.lessons.backpropagation.task import PRESETS
from nnviz.lessons.backpropagation.training import MOST_STAGES, train_on, training_frames

BIPOLAR = PRESETS["fausett"]


def test_bipolar_xor_takes_about_as_many_epochs_as_fausett_reports():
    """She stops at a total squared error of 0.05, after 387 epochs, or 38 with momentum."""
    assert train_on(BIPOLAR, 0.05 / 4, 1000)[-1].epoch == pytest.approx(387, abs=3)
    assert train_on(replace(BIPOLAR, momentum=Fraction(9, 10)), 0.05 / 4, 1000)[-1].epoch == pytest.approx(38, abs=2)


def test_the_stages_are_few_and_end_at_the_public_functions_weights():
    stages = train_on(BIPOLAR, 0, 301)
    weights = {"hidden": BIPOLAR.hidden, "output": BIPOLAR.output}
    run = train_backpropagation(BIPOLAR.inputs, BIPOLAR.targets, **weights, rate=0.2, activation="bipolar", epochs=301)
    assert len(stages) <= MOST_STAGES + 1 and len(set(np.diff([stage.epoch for stage in stages[:-1]]))) == 1
    assert stages[-1].hidden == pytest.approx(run.hidden)


@pytest.mark.parametrize(
    ("task", "epochs", "said"),
    [
        (BIPOLAR, 1000, "reached its limit"),
        (BIPOLAR, 150, "still learning"),
        (PRESETS["xor"], 50, "hardly fallen"),
        (replace(BIPOLAR, activation="sigmoid"), 5, "out of its reach"),
        (PRESETS["han"], 1, "still learning"),
        (PRESETS["mazur"], 1000, "reached its limit"),
    ],
)
def test_the_last_frame_says_why_training_stopped(task, epochs, said):
    assert said in training_frames(task, train_on(task, 0.01, epochs), 0.01)[-1]
