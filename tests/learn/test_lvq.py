from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier

from nnviz import InputError, train_lvq

FAUSETT = {
    "inputs": [[0, 0, 1, 1], [1, 0, 0, 0], [0, 1, 1, 0]],
    "classes": [2, 1, 2],
    "start": [[1, 1, 0, 0], [0, 0, 0, 1]],
    "start_classes": [1, 2],
    "rate": 0.1,
}


def test_fausetts_example_has_two_pulls_and_a_push():
    run = train_lvq(**FAUSETT)
    assert [(step.winner, step.right) for step in run.steps] == [(1, True), (0, True), (0, False)]
    assert np.array(run.weights, float).tolist() == [[1.1, 0.89, -0.1, 0], [0, 0, 0.1, 1]]


def test_the_rate_decays_after_each_epoch():
    rates = [step.rate for step in train_lvq(**FAUSETT, decay=0.5, epochs=2).steps]
    assert rates == [Fraction(1, 10)] * 3 + [Fraction(1, 20)] * 3


@given(st.lists(st.integers(-9, 9), min_size=2, max_size=2), st.sampled_from("ab"), st.integers(1, 9))
def test_the_winners_distance_shrinks_or_grows_by_the_rate(x, name, tenths):
    start, rate = [[0, 0], [3, 1]], Fraction(tenths, 10)
    first, again = train_lvq([x], [name], start=start, start_classes="ab", rate=rate, epochs=2).steps
    factor = 1 - rate if "ab"[first.winner] == name else 1 + rate
    assert again.squares[first.winner] == factor**2 * first.squares[first.winner]
    assert again.squares[1 - first.winner] == first.squares[1 - first.winner]


def test_on_a_real_table_the_digits_stay_bounded_and_classes_are_those_of_the_nearest_prototype():
    table, names = load_iris(return_X_y=True, as_frame=True)
    start = table.iloc[[0, 50, 100]]
    run = train_lvq(table, names, start=start, start_classes=[0, 1, 2], rate=0.05, decay=0.7, epochs=3)
    assert max(value.denominator for line in run.weights for value in line) <= 10**30
    reference = KNeighborsClassifier(1).fit(np.array(run.weights, float), [0, 1, 2]).predict(table.to_numpy())
    assert list(map(run.classify, table.to_numpy())) == reference.tolist()
    assert np.mean(reference == names) > 0.85


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"classes": [2, 1, 3]}, "Class 3 has no prototype"),
        ({"classes": [2, 1]}, "inputs should be 2 × 4"),
        ({"start": [[1, 1], [0, 0]]}, "start should be 2 × 4"),
        ({"decay": 2}, "from 0 to 1"),
    ],
)
def test_bad_input_is_named(change, said):
    with pytest.raises(InputError, match=said):
        train_lvq(**FAUSETT | change)
