import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from nnviz.errors import InputError
from nnviz.som.winners import best_two, distances, find_winners


def assert_ranked_as_by_subtraction(data, weights):
    squared = np.nansum((data[:, None] - weights) ** 2, axis=2)
    ranking = squared.argsort(axis=1, kind="stable")
    first, second, distance = best_two(data, weights)
    assert find_winners(data, weights).tolist() == first.tolist() == ranking[:, 0].tolist()
    assert second.tolist() == ranking[:, min(1, len(weights) - 1)].tolist()
    assert np.allclose(distance, np.sqrt(squared.min(axis=1)), rtol=1e-12, atol=0)


@given(
    seed=st.integers(0, 10**6),
    units=st.integers(1, 40),
    scales=st.lists(st.sampled_from([0, 1e-42, 1e-21, 1e-6, 1, 1e4, 1e9, 1e19, 1e38, 1e60]), min_size=1, max_size=6),
    offset=st.sampled_from([0, 1.7e9, 1e15]),
    ties=st.booleans(),
    blanks=st.sampled_from([0, 0.3]),
)
def test_winners_are_exact_whatever_the_scales_ties_and_blanks(seed, units, scales, offset, ties, blanks):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(units + 80, len(scales)))
    points = (points.round() if ties else points) * scales + offset
    weights, data = points[:units], points[units:]
    data[rng.random(data.shape) < blanks] = np.nan
    assert_ranked_as_by_subtraction(data, weights)


def test_a_row_far_off_the_map_disturbs_no_other():
    rng = np.random.default_rng(0)
    data = rng.normal(size=(50, 3))
    data[:3, 0] = 1e90, -1e30, 1e8
    assert_ranked_as_by_subtraction(data, rng.normal(size=(20, 3)))


def test_a_winner_does_not_depend_on_the_other_rows():
    rng = np.random.default_rng(0)
    data, weights = rng.integers(0, 30, (40_000, 3)) / 10, rng.integers(0, 30, (900, 3)) / 10
    data[-100:, 1] = np.nan
    chosen = np.arange(0, len(data), 97)
    assert find_winners(data, weights)[chosen].tolist() == find_winners(data[chosen], weights).tolist()
    assert_ranked_as_by_subtraction(data[chosen], weights)


def test_a_row_on_its_unit_is_at_distance_zero():
    weights = np.random.default_rng(0).normal(1.7e9, 1e5, (30, 4))
    assert best_two(weights, weights)[2].tolist() == [0] * 30


def test_distances_match_scipy():
    rng = np.random.default_rng(0)
    data, weights = rng.normal(1e9, 1, (3000, 5)), rng.normal(1e9, 1, (100, 5))
    assert np.allclose(distances(data, weights), cdist(data, weights), rtol=1e-12)


def test_distances_skip_missing_values():
    assert distances([[3, np.nan, 4]], [[0, 100, 0]]).tolist() == [[5]]


@pytest.mark.parametrize(
    ("data", "weights", "reason"),
    [
        ([[1, 2]], [[1, 2, 3]], "2 columns.* have 3"),
        ([[np.inf]], [[1]], "inf is too large"),
        ([[np.nan, -1e200]], [[1, 1]], "-1e.200 is too large"),
        ([[1]], [[np.nan]], "missing values"),
        ([1, 2], [[1]], r"shape \(2,\)"),
        ([["red"]], [[1]], "red"),
    ],
)
def test_bad_input_is_refused(data, weights, reason):
    with pytest.raises(InputError, match=reason):
        find_winners(data, weights)
