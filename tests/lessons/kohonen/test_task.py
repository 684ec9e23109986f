import math
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnviz.lessons.kohonen.frames import kohonen_frames
from nnviz.lessons.kohonen.task import PRESETS, KohonenTask
from nnviz.worked.marking import mark_sheet


def test_fausetts_example_at_every_step():
    shown = PRESETS["fausett"].train()
    squares = [[1.86, 0.98], [0.66, 2.2768], [1.8656, 0.6768], [0.7056, 2.724288]]
    assert np.array([each.squares for each in shown[:4]], float) == pytest.approx(np.array(squares))
    assert [each.winner for each in shown[:4]] == [1, 0, 1, 0]
    assert np.array(shown[3].weights, float).ravel() == pytest.approx(
        [0.032, 0.096, 0.68, 0.984, 0.968, 0.304, 0.112, 0.048]
    )
    after_two = [0.01568, 0.04704, 0.6332, 0.99216, 0.98432, 0.35896, 0.05488, 0.02352]
    assert np.array(shown[7].weights, float).ravel() == pytest.approx(after_two)


def test_decay_comes_after_each_input_or_each_epoch():
    assert [float(each.rate) for each in PRESETS["colours"].train()[:3]] == pytest.approx([0.5, 0.45, 0.405])
    assert [float(each.rate) for each in PRESETS["fausett"].train()] == [0.6] * 4 + [0.3] * 4


def test_the_frames_show_the_arithmetic():
    frames = kohonen_frames(PRESETS["fausett"])
    assert "D₁² = (1 − 0.2)² + (1 − 0.6)² + (0 − 0.5)² + (0 − 0.9)² = 1.86" in frames[4]
    assert "w₁₂ = 0.8 + 0.6·(1 − 0.8) = 0.92" in frames[6]
    assert any("2.724288" in frame for frame in frames)


def test_a_gaussian_gives_its_formula_and_claims_no_radius_as_a_border():
    task = replace(PRESETS["colours"], neighborhood="gaussian")
    step_six = kohonen_frames(task)[5]
    assert "Θ = exp(−9/(2·1.5²)) = 0.1353" in step_six
    assert "within the radius" not in step_six
    assert "Θ = exp(−d²/2R²)" in task.statement()


def test_one_epoch_is_singular():
    assert "limit of 1 epoch is" in kohonen_frames(replace(PRESETS["grid"], epochs=1))[-1]


def to_two_decimals(task):
    """The table of a student who rounds every difference, square and product, in the sheet's order of boxes."""
    weights, cells = [list(row) for row in task.start], []
    for step in task.train():
        squares = [sum(round((x - w) ** 2, 2) for x, w in zip(step.inputs, row, strict=True)) for row in weights]
        winner = squares.index(min(squares))
        for row, d in zip(weights, task.apart[winner], strict=True):
            is_bell = task.neighborhood == "gaussian" and step.radius
            theta = round(Fraction(math.exp(-(d**2) / 2 / step.radius**2)), 2) if is_bell else d <= step.radius
            share = round(theta * round(step.rate, 2), 2)
            row[:] = [w + round(share * (x - w), 2) for x, w in zip(step.inputs, row, strict=True)]
        cells += [*squares, winner + 1, *(w for row in weights for w in row)]
    return [f"{float(cell):.2f}" for cell in cells]


exercises = st.integers(0).map(lambda seed: KohonenTask.at_random(random.Random(seed)))
varied = st.builds(
    replace,
    st.one_of(exercises, st.sampled_from(list(PRESETS.values()))),
    epochs=st.integers(1, 2),
    radius=st.sampled_from([Fraction(0), Fraction(1), Fraction(3, 2)]),
    neighborhood=st.sampled_from(["bubble", "gaussian"]),
)


@settings(deadline=None)
@given(st.one_of(exercises, varied))
def test_working_to_two_decimals_at_every_step_is_right(task):
    sheet = task.sheet()
    assert mark_sheet(sheet, dict(zip(sheet.boxes, to_two_decimals(task), strict=True))).mistakes == ()


@pytest.mark.parametrize("rate", ["0.6", "0.405", "0.001"])
def test_a_winner_that_does_not_move_is_wrong(rate):
    sheet = replace(PRESETS["fausett"], rate=Fraction(rate)).sheet()
    assert mark_sheet(sheet, {(1, "w₃₂"): "0.7"}).mistakes
