import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

import nnviz
from nnviz.learn.gates import GATES, truth_table

BINARY = [[1, 1], [1, 0], [0, 1], [0, 0]]


@pytest.mark.parametrize(
    ("inputs", "targets", "threshold", "epochs", "weights"),
    [
        (BINARY, [1, -1, -1, -1], 0.2, 10, (2, 3, -4)),
        (BINARY, [1, 1, 1, -1], 0.2, 5, (2, 2, -1)),
        ([[1, 1, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1]], [1, -1, -1, -1], 0.1, 26, (2, 3, 4, -8)),
    ],
)
def test_fausetts_perceptron_examples(inputs, targets, threshold, epochs, weights):
    run = nnviz.train_perceptron(inputs, targets, threshold=threshold)
    assert (run.epochs, run.weights, run.converged) == (epochs, weights, True)


@given(
    st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=4, max_size=4), st.permutations([1, 1, -1, -1])
)
def test_the_perceptron_agrees_with_scikit_learn(inputs, targets):
    reference = Perceptron(shuffle=False, tol=None, max_iter=6).fit(inputs, targets)
    assert list(nnviz.train_perceptron(inputs, targets, max_epochs=6).weights) == [
        *reference.coef_[0],
        *reference.intercept_,
    ]


def test_the_perceptron_refuses_targets_that_it_could_never_learn_and_admits_when_it_fails():
    with pytest.raises(nnviz.InputError, match="targets 1 and −1"):
        nnviz.train_perceptron(BINARY, [1, 0, 0, 0])
    assert not nnviz.train_perceptron(BINARY, [-1, 1, 1, -1]).converged


@pytest.mark.parametrize("gate", ["and", "or", "xor"])
def test_the_delta_rule_settles_at_the_least_squares_fit(gate):
    problem = truth_table(GATES[gate], "mixed")
    best = np.linalg.lstsq(np.c_[BINARY, np.ones(4)], np.array(problem.targets, float))[0]
    run = nnviz.train_delta(problem.inputs, problem.targets, rate=0.01, epochs=1500)
    assert np.array(run.weights, float) == pytest.approx(best, abs=0.03)


def test_the_delta_rule_by_hand():
    run = nnviz.train_delta([[1, 1], [1, -1]], [1, 1], rate=0.1, start=[0.1, 0.1, 0.1])
    assert [[str(float(w)) for w in step.weights] for step in run.steps] == [["0.17"] * 3, ["0.253", "0.087", "0.253"]]
