import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from nnviz import InputError, find_clusters
from nnviz.clusters.discriminant import distance_apart
from nnviz.tables.samples import SAMPLES
from tests.clusters.shapes import NOISE, SHAPES, clouds, ring


def found(rows, k=None, /, **options):
    return find_clusters(pd.DataFrame(rows, dtype=float).add_prefix("x"), clusters=k, **options)


def labels_of(rows, k=None, /, **options):
    return found(rows, k, **options).labels


@pytest.mark.parametrize("name", SHAPES)
def test_each_shape_is_found_with_no_setting(name):
    rows, truth = SHAPES[name](np.random.default_rng(0))
    result = found(rows)
    assert result.natural
    assert adjusted_rand_score(truth, result.labels) > 0.8


@pytest.mark.parametrize(
    ("name", "label", "counts", "least"),
    [
        ("penguins", "species", [3], 0.9),
        ("wine", "class", [3], 0.75),
        ("iris", "species", [2, 3], 0.55),
        ("digits", "label", range(8, 16), 0.55),
    ],
)
def test_real_tables_give_about_their_kinds(name, label, counts, least):
    frame = SAMPLES[name].load().dropna(thresh=4)
    labels = labels_of(frame.drop(columns=label).select_dtypes("number").to_numpy())
    assert labels.max() in counts
    assert adjusted_rand_score(frame[label], labels) > least


@pytest.mark.parametrize("kind", NOISE)
@pytest.mark.parametrize("shape", [(10, 3), (50, 12), (400, 1), (300, 2), (1500, 4)])
def test_noise_is_cut_into_a_few_segments_and_called_so(kind, shape):
    result = found(NOISE[kind](np.random.default_rng(0), shape))
    assert not result.natural
    assert 2 <= result.count <= 6
    assert min(each.share for each in result.profiles) >= 0.04


def test_one_ring_is_not_cut_into_arcs():
    assert not found(ring(np.random.default_rng(0), 800, 1, 0.05)).natural


@pytest.mark.parametrize("k", [2, 3, 7, 20])
def test_segments_of_noise_are_even_connected_and_nearly_as_tight_as_k_means(k):
    result = found(np.random.default_rng(0).random((2000, 2)), k)
    mapped, units, labels = result.mapped, result.unit_labels, result.labels
    assert np.bincount(labels)[1:].min() > 0.4 * len(labels) / k

    inner = mapped.lattice.edges[np.equal(*units[mapped.lattice.edges.T])]
    assert connected_components(coo_array((np.ones(len(inner)), inner.T), shape=(len(units),) * 2))[0] == k

    squares = sum(mapped.data[labels == c].var(axis=0).sum() * np.sum(labels == c) for c in range(1, k + 1))
    assert squares < 1.25 * KMeans(k, n_init=3, random_state=0).fit(mapped.data).inertia_


def test_an_outlier_gets_no_segment_to_itself():
    rows = np.vstack([np.random.default_rng(0).normal(size=(500, 3)), [[60, -60, 60]]])
    assert np.bincount(labels_of(rows, 3))[1:].min() > 75


def test_other_counts_join_the_nearest_groups_or_split_within_one():
    rows, truth = clouds(np.random.default_rng(0), [(0, 0), (9, 0), (40, 40)], 100)
    assert adjusted_rand_score(truth == 2, labels_of(rows, 2)) == 1
    assert (pd.crosstab(labels_of(rows, 6), truth) > 0).sum(axis=1).tolist() == [1] * 6


def test_blanks_one_column_and_copies():
    rng = np.random.default_rng(0)
    rows, truth = clouds(rng, 8 * np.repeat(np.eye(3), 3, axis=1), 150)
    assert adjusted_rand_score(truth, labels_of(np.where(rng.random(rows.shape) < 0.2, np.nan, rows))) > 0.95
    rows, truth = clouds(rng, [(0,), (8,), (16,)], 100)
    assert adjusted_rand_score(truth, labels_of(rows)) > 0.95
    assert adjusted_rand_score(truth, labels_of(np.eye(3)[truth])) == 1


def test_a_table_larger_than_the_sample_is_labelled_throughout_and_alike_at_any_seed():
    rows, truth = clouds(np.random.default_rng(0), 8 * np.eye(4), 10_000)
    labels = labels_of(rows)
    assert adjusted_rand_score(truth, labels) > 0.99
    assert np.array_equal(labels, labels_of(rows, random_state=3))


@pytest.mark.parametrize("k", [0, 3, 1.5, True])
def test_a_count_that_is_not_on_offer_is_refused(k):
    with pytest.raises(InputError, match="from 1 to 2"):
        found([[0, 1], [2, 5]], k)


@settings(max_examples=30)
@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=30), elements=st.integers(-5, 5)),
    st.sampled_from(
        [
            {},
            {"rows": 1, "cols": 1},
            {"rows": 1, "cols": 9},
            {"lattice": "rect", "toroidal": True},
            {"per_neuron": True},
        ]
    ),
)
def test_every_count_gives_that_many_clusters_numbered_by_size(rows, options):
    rows[:2] = [[-6], [6]]  # No column is constant.
    result = found(rows, **options)
    assert 1 <= result.suggested <= result.most
    for k in range(1, result.most + 1):
        cut = result.with_count(k)
        sizes = np.bincount(cut.labels, minlength=k + 1)[1:]
        assert set(cut.unit_labels) == set(range(1, k + 1))
        assert sizes[-1] > 0
        assert (np.diff(sizes) <= 0).all()


@pytest.mark.parametrize(("count", "shape"), [(3, (1, 3)), (4, (2, 2)), (6, (2, 3))])
def test_each_neuron_can_be_a_cluster_and_is_the_mean_of_its_rows(count, shape):
    rows, _truth = clouds(np.random.default_rng(0), 9 * np.eye(count), 40)
    result = found(rows, count, per_neuron=True)
    assert (result.mapped.lattice.rows, result.mapped.lattice.cols) == shape
    means = pd.DataFrame(result.mapped.data).groupby(result.placement.units).mean()
    np.testing.assert_allclose(result.mapped.weights, means, atol=1e-6)
    assert np.array_equal(result.assign(result.mapped.table), result.labels)


def test_the_distance_between_groups_is_mahalanobis_and_idle_columns_add_none():
    rng = np.random.default_rng(0)
    shear = np.array([[1, 0.8], [0, 0.6]])
    first, second = rng.normal(size=(2, 4000, 2)) + np.array([[[0, 0]], [[3, 4]]])
    assert distance_apart(first @ shear, second @ shear) == pytest.approx(5, abs=0.15)
    assert distance_apart(*rng.normal(size=(2, 30, 20))) < 1
