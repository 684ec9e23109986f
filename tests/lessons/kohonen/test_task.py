import numpy as np
import pytest

from nnviz.lessons.kohonen.frames import kohonen_frames
from nnviz.lessons.kohonen.task import PRESETS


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
