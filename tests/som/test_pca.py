import numpy as np
import pytest
from sklearn.decomposition import PCA

from nnviz.som.pca import principal_axes


@pytest.mark.parametrize(("features", "count"), [(2, 2), (9, 4), (300, 3)])
def test_axes_are_scikit_learns(features, count):
    data = np.random.default_rng(features).normal(size=(400, features)) * 0.7 ** np.arange(features)
    reference = PCA(count, svd_solver="full").fit(data)
    variances, directions = principal_axes(data - data.mean(axis=0), count)
    assert np.allclose(variances, reference.explained_variance_)
    assert np.allclose(directions, reference.components_, atol=1e-6)


def test_one_column_has_no_second_axis():
    variances, directions = principal_axes(np.array([[-2.0], [0], [2]]), 2)
    assert (variances.tolist(), directions.tolist()) == ([4, 0], [[1], [0]])
