import numpy as np
import pytest
from sklearn.decomposition import PCA

from nnviz.errors import InputError
from nnviz.som.training import Settings, train


def start(data, **settings):
    return next(train(data, Settings(**settings)))


def spread(deviations, rows=2000):
    return np.random.default_rng(0).normal(size=(rows, len(deviations))) * deviations


def test_the_pca_start_spans_the_two_widest_columns():
    weights = start(spread([10, 3, 0.1]), rows=5, cols=8).weights
    assert np.ptp(weights, axis=0) == pytest.approx([20, 6, 0], abs=0.6)
    assert np.ptp(weights[:, 2]) < 0.05


@pytest.mark.parametrize(("rows", "cols"), [(3, 5), (5, 3)])
@pytest.mark.parametrize("features", [4, 200])
def test_the_pca_start_matches_scikit_learn(rows, cols, features):
    data = spread([3, 10] + [0.1] * (features - 2), 500) + 1e6
    pca = PCA(2, svd_solver="full").fit(data)
    first, second = pca.components_ * np.sqrt(pca.explained_variance_)[:, None]
    grid = pca.mean_ + np.linspace(-1, 1, 5)[:, None] * first + np.linspace(-1, 1, 3)[:, None, None] * second
    weights = start(data, rows=rows, cols=cols, lattice="rect").weights.reshape(rows, cols, -1)
    assert np.allclose(weights, grid if cols > rows else grid.swapaxes(0, 1), rtol=0, atol=1e-6)


def test_units_start_apart_on_data_along_a_line():
    assert len(np.unique(start(spread([1]), rows=4, cols=6, lattice="rect").weights)) == 24


@pytest.mark.parametrize(
    ("data", "settings", "size"),
    [
        (spread([2, 1], 1600), {}, (10, 20)),
        (spread([1], 1600), {}, (7, 29)),
        (spread([1], 1600), {"toroidal": True}, (8, 25)),
        (spread([1, 1], 200_000), {}, (40, 40)),
        (spread([2, 1], 1600), {"rows": 1}, (1, 200)),
        (spread([2, 1], 1600), {"cols": 8}, (25, 8)),
        ([[1.0]], {}, (2, 2)),
    ],
)
def test_the_default_size_follows_the_data(data, settings, size):
    lattice = start(data, **settings).lattice
    assert (lattice.rows, lattice.cols) == size


def test_the_sample_start_takes_rows_and_fills_their_blanks():
    weights = start([[1, 2], [3, np.nan], [5, 6]], rows=1, cols=3, init="sample").weights
    assert sorted(weights.tolist()) == [[1, 2], [3, 4], [5, 6]]


def test_the_random_start_fills_each_columns_range():
    weights = start([[0, 100], [1, np.nan], [1, 200]], rows=20, cols=20, init="random").weights
    assert weights.min(axis=0) == pytest.approx([0, 100], rel=0.02, abs=0.02)
    assert weights.max(axis=0) == pytest.approx([1, 200], rel=0.02)


def test_a_column_with_one_value_in_a_large_table_is_kept():
    data = spread([1] * 64, 50_000)
    data[1:, 5] = np.nan
    assert start(data).weights[:, 5] == pytest.approx(data[0, 5])


def test_a_column_without_values_is_refused():
    with pytest.raises(InputError, match="Column 2"):
        start([[1, np.nan], [2, np.nan]])
