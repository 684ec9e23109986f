import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

import nnviz
from nnviz.clusters.description.summary import wild_value_notes
from nnviz.clusters.features import SCALINGS, choose_features, feature_matrix
from nnviz.clusters.map_file import map_to_bytes
from nnviz.errors import InputError
from tests.clusters.customers import customers


def scaled(frame, scaling="auto", **weights):
    return feature_matrix(frame, choose_features(frame, scaling, weights))


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"height": rng.normal(170, 9, 500), "spending": rng.lognormal(8, 1.5, 500)})
    return frame.mask(rng.random(frame.shape) < 0.05)


@pytest.mark.parametrize(
    ("scaling", "scaler"), [("standard", StandardScaler), ("range", MinMaxScaler), ("robust", RobustScaler)]
)
def test_scalings_match_scikit_learn(frame, scaling, scaler):
    np.testing.assert_allclose(scaled(frame, scaling), scaler().fit_transform(frame), atol=1e-9)


def test_auto_takes_the_logarithm_of_skewed_amounts_only(frame):
    frame["profit"] = frame["spending"] - 5_000
    assert [feature.knee is not None for feature in choose_features(frame, "auto", {})] == [False, True, False]
    assert pd.Series(scaled(frame)[:, 1]).corr(np.arcsinh(frame["spending"] / frame["spending"].median())) > 0.999


def test_auto_gives_the_same_inputs_in_any_currency(frame):
    np.testing.assert_allclose(scaled(frame * 16_000), scaled(frame), atol=1e-9)


@given(st.lists(st.integers(-(10**6), 10**9), min_size=1, max_size=30), st.sampled_from(SCALINGS))
def test_scaling_can_be_undone(values, scaling):
    frame = pd.DataFrame({"x": values})
    (feature,) = choose_features(frame, scaling, {})
    np.testing.assert_allclose(feature.unscaled(feature.scaled(frame["x"])), values, rtol=1e-9, atol=1e-4)


def test_a_category_has_an_input_for_each_value_and_a_blank_stays_blank():
    frame = pd.DataFrame({"island": ["Java", "Bali", None]})
    np.testing.assert_array_equal(scaled(frame), [[0, 1], [1, 0], [np.nan, np.nan]])


def test_a_weight_multiplies_a_column_and_zero_leaves_it_out(frame):
    np.testing.assert_allclose(scaled(frame, height=3, spending=0), 3 * scaled(frame)[:, :1])


@pytest.mark.parametrize(
    ("weights", "words"),
    [({"age": 1}, "“age” has a weight"), ({"height": -1}, "not -1"), ({"height": 0, "spending": 0}, "No column")],
)
def test_bad_weights_are_refused(frame, weights, words):
    with pytest.raises(InputError, match=words):
        scaled(frame, **weights)


@pytest.mark.parametrize(("offset", "wild"), [(0, 8765), (-50, 8765), (0, -8765), (0, 1e200)])
def test_one_wild_value_hides_no_column_and_is_named(offset, wild):
    frame = customers()
    frame["income"] += offset
    frame.loc[7, "income"] = wild
    result = nnviz.find_clusters(frame)
    others = frame.index != 7
    assert adjusted_rand_score(frame["class"][others], result.labels[others]) == 1
    assert "in row 8 lie far from all others (1 in all)" in wild_value_notes(result.mapped)[0]
    assert np.array_equal(nnviz.load_clusters(map_to_bytes(result.cluster_map)).assign(frame), result.labels)


def test_spellings_of_a_category_are_one_input():
    features = choose_features(pd.DataFrame({"sex": ["Male", "male", "Male", "Female"]}), "auto", {})
    assert [feature.category for feature in features] == ["Female", "Male"]
    assert feature_matrix(pd.DataFrame({"sex": ["MALE", "other"]}), features).tolist() == [[0, 1], [0, 0]]
