import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nnviz
from nnviz.learn.gates import GATES, truth_table
from nnviz.learn.threshold import responses, suggested_threshold

rows = st.lists(st.tuples(st.tuples(*[st.integers(-3, 3)] * 3), st.sampled_from([-1, 0, 1])), min_size=1, max_size=8)


@pytest.mark.parametrize(
    ("gate", "encoding", "weights", "thresholds"),
    [
        ("and", "binary", [(1, 1, 1)] * 4, (2, 3)),
        ("or", "binary", [(1, 1, 1), (2, 1, 2), (2, 2, 3), (2, 2, 3)], (3, 5)),
        ("and", "mixed", [(1, 1, 1), (0, 1, 0), (0, 0, -1), (0, 0, -2)], None),
        ("and", "bipolar", [(1, 1, 1), (0, 2, 0), (1, 1, -1), (2, 2, -2)], (-2, 2)),
    ],
)
def test_tables_worked_by_hand(gate, encoding, weights, thresholds):
    problem = truth_table(GATES[gate], encoding)
    run = nnviz.train_hebb(problem.inputs, problem.targets)
    assert [step.weights for step in run.steps] == weights
    assert run.threshold_range == thresholds


@given(rows, st.integers(1, 3))
def test_weights_are_a_matrix_product(rows, epochs):
    inputs, targets = map(np.array, zip(*rows, strict=True))
    run = nnviz.train_hebb(inputs, targets, rate=0.5, start=[1, 0, 0, -1], epochs=epochs)
    assert list(run.weights) == list([1, 0, 0, -1] + 0.5 * epochs * targets @ np.c_[inputs, np.ones(len(inputs))])


@given(rows, st.fractions(-60, 60, max_denominator=2))
def test_the_range_holds_exactly_the_thresholds_that_work(rows, other):
    run = nnviz.train_hebb(*zip(*rows, strict=True))
    low, high = run.threshold_range or (math.inf, -math.inf)
    suggested = suggested_threshold(run.threshold_range)
    for theta in [other, suggested, *(row.net for row in responses(run.problem, run.weights))]:
        assert all(row.right for row in responses(run.problem, run.weights, theta)) == (low < theta <= high)
    assert low < suggested <= high or run.threshold_range is None


def test_tenths_add_up_exactly():
    assert nnviz.train_hebb([[1, 1]], [1], rate=0.3).threshold_range == (-math.inf, Fraction(9, 10))


@pytest.mark.parametrize(
    ("inputs", "targets", "options", "cause"),
    [
        ([[1, 1]], [1, 0], {}, "rows number 1 and the targets 2"),
        ([[1, 1], [1]], [1, 0], {}, "same number of inputs"),
        ([1, 0], [1, 0], {}, "rows of numbers"),
        ([[1, math.nan]], [1], {}, "nan"),
        ([[1]], [1], {"rate": 0}, "above 0"),
        ([[1]], [1], {"start": [0]}, "needs 2 numbers"),
        ([[1]], [1], {"epochs": 1.5}, "whole number"),
    ],
)
def test_bad_input_is_named(inputs, targets, options, cause):
    with pytest.raises(nnviz.InputError, match=cause):
        nnviz.train_hebb(inputs, targets, **options)
