import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from nnviz import InputError, train_backpropagation
from nnviz.learn.backpropagation import nguyen_widrow

MAZUR = {
    "inputs": [[0.05, 0.1]],
    "targets": [[0.01, 0.99]],
    "hidden": [[0.15, 0.2, 0.35], [0.25, 0.3, 0.35]],
    "output": [[0.4, 0.45, 0.6], [0.5, 0.55, 0.6]],
    "rate": 0.5,
}
FUNCTIONS = {"sigmoid": lambda u: (1 + math.tanh(u / 2)) / 2, "bipolar": lambda u: math.tanh(u / 2), "tanh": math.tanh}


def test_mazurs_worked_example():
    run = train_backpropagation(**MAZUR)
    assert run.steps[0].outputs == pytest.approx([0.75136507, 0.772928465])
    assert run.output[:, :2].ravel() == pytest.approx([0.35891648, 0.408666186, 0.511301270, 0.561370121])
    assert run.hidden[:, :2].ravel() == pytest.approx([0.149780716, 0.19956143, 0.24975114, 0.29950229])


@given(st.integers(0), st.integers(1, 4), st.integers(1, 4), st.integers(1, 2), st.sampled_from(list(FUNCTIONS)))
def test_the_changes_follow_the_gradient_by_finite_differences(seed, inputs, hidden, outputs, activation):
    rng = np.random.default_rng(seed)
    shapes = (inputs, outputs, (hidden, inputs + 1), (outputs, hidden + 1))
    x, t, v, w = (rng.uniform(-1.5, 1.5, shape).round(6) for shape in shapes)

    def error(flat):
        signal = x
        for layer in (flat[: v.size].reshape(v.shape), flat[v.size :].reshape(w.shape)):
            signal = [FUNCTIONS[activation](np.dot(line, [*signal, 1])) for line in layer]
        return sum((t - signal) ** 2) / 2

    run, start = train_backpropagation([x], [t], hidden=v, output=w, rate=1, activation=activation), np.append(v, w)
    assert start - np.append(run.hidden, run.output) == pytest.approx(approx_fprime(start, error), abs=1e-5)


def test_momentum_adds_a_share_of_the_last_change_also_across_epochs():
    first, second = train_backpropagation(**MAZUR, momentum=0.9, epochs=2).steps
    (plain,) = train_backpropagation(**MAZUR | {"hidden": first.hidden, "output": first.output}).steps
    assert second.hidden == pytest.approx(plain.hidden + 0.9 * (first.hidden - MAZUR["hidden"]))
    assert second.output == pytest.approx(plain.output + 0.9 * (first.output - MAZUR["output"]))


def test_huge_net_inputs_do_not_overflow():
    with np.errstate(over="raise", invalid="raise"):
        run = train_backpropagation([[1000]], [[1]], hidden=[[-1000, 0]], output=[[1, 1000]], rate=1)
    assert run.steps[0].outputs == [1]


def test_nguyen_and_widrows_weights_have_the_length_beta():
    layer, beta = nguyen_widrow(2, 4, np.random.default_rng(0)), 1.4
    assert np.hypot(*layer[:, :2].T) == pytest.approx([beta] * 4)
    assert abs(layer[:, 2]).max() <= beta


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"hidden": [[1, 2], [3, 4]]}, "hidden should be 2 × 3"),
        ({"targets": [[1]]}, "targets should be 1 × 2"),
        ({"targets": [0, 1]}, "Give targets as rows"),
        ({"inputs": [[1, 2], [3]]}, "Give inputs as rows"),
        ({"inputs": [[math.nan, 1]]}, "not a number"),
        ({"activation": "relu"}, "sigmoid, bipolar, tanh"),
        ({"momentum": 1}, "momentum"),
        ({"epochs": 0}, "epochs"),
    ],
)
def test_bad_input_is_named(change, said):
    with pytest.raises(InputError, match=said):
        train_backpropagation(**MAZUR | change)
