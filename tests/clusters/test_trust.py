import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from sklearn import datasets

from nnviz import find_clusters
from nnviz.wording import amount, percent


def assessed(rows, k=None):
    result = find_clusters(pd.DataFrame(rows, dtype=float).add_prefix("x"))
    return result.with_count(min(k or result.count, result.most)).trust, result.mapped


def two_clouds(distance, columns=2):
    return np.random.default_rng(0).normal(size=(1200, columns)) + np.repeat([[0], [distance / columns**0.5]], 600, 0)


def test_far_clouds_are_trusted_and_each_reason_has_its_number():
    trust, mapped = assessed(two_clouds(12))
    assert (trust.level, trust.separation, trust.stability) == ("high", 1, 1)
    numbers = "100%", "100%", amount(mapped.quantization_error, 2), percent(mapped.topographic_error)
    assert all(f" is {number}" in reason for number, reason in zip(numbers, trust.reasons, strict=True))


def test_separation_of_touching_clouds_is_near_their_true_dip():
    trust, _ = assessed(two_clouds(3.8))
    assert trust.separation == pytest.approx(1 - 2 * np.exp(-(1.9**2) / 2), abs=0.1)
    assert trust.level == "fair"


def test_rings_are_well_separated():
    trust, _ = assessed(datasets.make_circles(800, noise=0.03, factor=0.4, random_state=0)[0])
    assert (trust.level, trust.separation) == ("high", 1)


def test_cutting_real_groups_further_lowers_the_trust():
    trust, _ = assessed(two_clouds(12, columns=4), 6)
    assert trust.level == "low"
    assert trust.separation < 0.3


def test_one_cluster_is_not_trusted_where_there_are_groups():
    assert assessed(two_clouds(12), 1)[0].level == "low"


def test_slices_of_noise_are_no_groups_and_move_under_resampling():
    noise = np.random.default_rng(0).normal(size=(1500, 6))
    assert assessed(noise)[0].level == "none"
    trust, _ = assessed(noise, 4)
    assert trust.level == "none"
    assert trust.separation < 0.25
    assert trust.stability < 0.4
    assert trust == assessed(noise, 4)[0]


@pytest.mark.parametrize("rows", [two_clouds(8, columns=1), np.repeat(np.eye(3), [101, 100, 99], axis=0)])
def test_a_map_is_not_blamed_for_one_column_or_few_distinct_rows(rows):
    trust, _ = assessed(rows)
    assert "folds" not in trust.reasons[3]


@settings(max_examples=30)
@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=20), elements=st.integers(-5, 5)),
    st.integers(1, 6),
)
def test_any_table_gets_figures_in_range(rows, k):
    rows[:2] = [[-6], [6]]  # No column is constant.
    trust, _ = assessed(rows, k)
    assert 0 <= trust.separation <= 1
    assert 0 <= trust.stability <= 1
    assert len(trust.reasons) == 4
