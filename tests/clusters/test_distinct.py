import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_wine

from nnviz import find_clusters

RNG = np.random.default_rng(0)
TABLES = {
    "wine": load_wine(as_frame=True).data,
    "noise with blanks": pd.DataFrame(RNG.normal(size=(300, 4))).mask(RNG.random((300, 4)) < 0.05).add_prefix("x"),
    "survey": pd.DataFrame(RNG.integers(1, 6, (200, 8))).add_prefix("q"),
    "categories": pd.DataFrame(RNG.choice(list("abcd"), (200, 7))).add_prefix("q"),
    "coarse": pd.DataFrame(RNG.binomial(3, 0.3, (400, 2))).add_prefix("q"),
}


def same_cut(first, second):
    return np.array_equal(pd.factorize(first)[0], pd.factorize(second)[0])


@pytest.mark.parametrize("name", TABLES)
@settings(max_examples=3)
@given(seed=st.integers(0, 99))
def test_order_and_repeats_change_nothing(name, seed):
    frame, rng = TABLES[name], np.random.default_rng(seed)
    # In a coarse table the copies are the data, so only their proportions can't matter.
    copies = 3 if name == "coarse" else rng.integers(1, 4, len(frame))
    rows = rng.permutation(np.arange(len(frame)).repeat(copies))
    moved = frame.iloc[rows, rng.permutation(frame.shape[1])].reset_index(drop=True)
    assert same_cut(find_clusters(frame).labels[rows], find_clusters(moved).labels)


def test_an_array_needs_no_names_for_that():
    rows = TABLES["wine"].to_numpy()
    assert same_cut(find_clusters(rows).labels, find_clusters(rows[:, ::-1]).labels)


def test_a_coarse_table_is_learned_with_its_frequencies():
    mapped = find_clusters(TABLES["coarse"]).mapped
    np.testing.assert_allclose(mapped.data.mean(axis=0), 0, atol=1e-9)
