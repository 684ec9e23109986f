import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.cluster import AgglomerativeClustering
from sklearn.datasets import load_wine

from nnviz import find_clusters


@pytest.fixture(scope="module", params=[False, True], ids=["regions", "neurons"])
def result(request):
    return find_clusters(load_wine(as_frame=True).data, per_neuron=request.param)


def test_indices_are_scikit_learns_for_each_count(result):
    assert result.indices.index.tolist() == list(range(2, 11))
    for count, row in result.indices.iterrows():
        data, labels = result.mapped.data, result.with_count(count).labels
        assert row.silhouette == pytest.approx(metrics.silhouette_score(data, labels))
        assert row.davies_bouldin == pytest.approx(metrics.davies_bouldin_score(data, labels))
        assert row.calinski_harabasz == pytest.approx(metrics.calinski_harabasz_score(data, labels))
        assert row.within == pytest.approx(
            ((data - pd.DataFrame(data).groupby(labels).transform("mean")) ** 2).sum().sum()
        )
        assert 0 <= row.stability <= 1
    assert result.best_counts["silhouette"] == result.indices.silhouette.idxmax()
    assert result.best_counts["davies_bouldin"] == result.indices.davies_bouldin.idxmin()


def test_dunn_and_connectivity_worked_by_hand():
    result = find_clusters(pd.DataFrame({"x": [0.5, 1.5, 10.5, 13.5]}), scaling="none", rows=1, cols=4)
    two = result.indices.loc[2]
    assert two.dunn == pytest.approx(9 / 3)
    assert two.connectivity == pytest.approx(4 * (1 / 2 + 1 / 3))  # Each row's 2nd and 3rd neighbours are strangers.
    assert two.within == pytest.approx(0.5 + 4.5)


def test_ward_stands_beside_the_map(result):
    ward = AgglomerativeClustering(result.count).fit_predict(result.mapped.data)
    assert result.rivals.agreement["ward"] == pytest.approx(metrics.adjusted_rand_score(result.labels, ward))
    assert result.rivals.silhouette["ward"] == pytest.approx(metrics.silhouette_score(result.mapped.data, ward))
    assert result.rivals.agreement["map"] == 1


def test_segments_are_suggested_by_the_silhouette_that_is_shown():
    result = find_clusters(np.random.default_rng(0).random((400, 2)))
    assert result.count == result.indices.silhouette.loc[2:6].idxmax()
    assert f"{result.count} is suggested" in result.why


def test_a_long_table_is_measured_on_a_sample():
    assert len(find_clusters(np.random.default_rng(0).random((2500, 2))).measures.rows) == 2000
