import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from sklearn import datasets
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from nnviz.clusters.links import link_units
from nnviz.clusters.mapping import Recipe, map_table
from nnviz.clusters.segmentation import segment
from nnviz.clusters.valleys import find_valley
from nnviz.errors import InputError
from nnviz.som.settings import Settings
from nnviz.tables.read import as_table
from nnviz.tables.samples import SAMPLES


def map_of(rows, /, **options):
    frame = pd.DataFrame(rows, dtype=float).add_prefix("x")
    return map_table(as_table(frame), Recipe(Settings(**options)))


def labels_of(rows, k=None, **options):
    mapped = map_of(rows, **options)
    found = segment(mapped)
    return found.unit_labels(k or found.suggested)[mapped.winners]


def labelled(*parts):
    return np.vstack(parts), np.repeat(range(len(parts)), [len(part) for part in parts])


def clouds(rng, centres, sizes, spreads=1):
    sizes, spreads = np.broadcast_to(sizes, len(centres)), np.broadcast_to(spreads, len(centres))
    return labelled(*(rng.normal(c, s, (n, len(c))) for c, n, s in zip(centres, sizes, spreads, strict=True)))


def curve(rng, count, noise, point_at):
    points = np.column_stack(point_at(rng.random(count)))
    return rng.normal(points, noise)


def ring(rng, count, radius, noise, x=0):
    return curve(rng, count, noise, lambda t: (x + radius * np.cos(2 * np.pi * t), radius * np.sin(2 * np.pi * t)))


def shell(rng, count, radius):
    directions = rng.normal(size=(count, 3))
    return rng.normal(radius * directions / np.linalg.norm(directions, axis=1, keepdims=True), 0.05)


def wave(rng, height):
    return curve(rng, 300, 0.08, lambda t: (10 * t, height + np.sin(10 * t)))


def arm(rng, turn):
    return curve(rng, 400, 0.02, lambda t: ((0.3 + t) * np.cos(7 * t + turn), (0.3 + t) * np.sin(7 * t + turn)))


def helix(rng, turn):
    return curve(rng, 500, 0.05, lambda t: (np.cos(9 * t + turn), np.sin(9 * t + turn), 3 * t))


def changed(change, rows, truth):
    return change(rows), truth


SHAPES = {
    "moons": lambda rng: datasets.make_moons(600, noise=0.08, random_state=rng.integers(99)),
    "circles": lambda rng: datasets.make_circles(800, noise=0.06, factor=0.5, random_state=rng.integers(99)),
    "waves": lambda rng: labelled(wave(rng, 0), wave(rng, 1.5), wave(rng, 3)),
    "spiral arms": lambda rng: labelled(arm(rng, 0), arm(rng, np.pi)),
    "double helix": lambda rng: labelled(helix(rng, 0), helix(rng, np.pi)),
    "shells": lambda rng: labelled(shell(rng, 400, 1), shell(rng, 900, 2)),
    "face": lambda rng: labelled(ring(rng, 500, 4, 0.1), *rng.normal([[[-1.5, 1]], [[1.5, 1]]], 0.3, (2, 100, 2))),
    "parabolas": lambda rng: labelled(
        curve(rng, 400, 0.1, lambda t: (4 * t - 2, (4 * t - 2) ** 2 / 2)),
        curve(rng, 400, 0.1, lambda t: (4 * t - 2, (4 * t - 2) ** 2 / 2 + 1.5)),
    ),
    "grid of 25": lambda rng: clouds(rng, 5 * np.argwhere(np.ones((5, 5))), 80),
    "touching cube corners": lambda rng: clouds(rng, 4.2 * np.argwhere(np.ones((2, 2, 2))), 200),
    "dense beside sparse": lambda rng: clouds(rng, [(0, 0), (5, 0)], 150, (0.3, 1.5)),
    "large and small": lambda rng: clouds(rng, [(0, 0), (7, 0), (0, 7)], (2000, 100, 50)),
    "sheared": lambda rng: changed(
        lambda rows: rows @ [[0.6, -0.6], [-0.4, 0.8]], *clouds(rng, [(0, 0), (6, 1), (2, 7)], 300)
    ),
    "squares": lambda rng: labelled(*(rng.random((250, 2)) + 1.2 * corner for corner in np.argwhere(np.ones((2, 2))))),
    "50 columns": lambda rng: clouds(rng, rng.normal(size=(7, 50)), 60),
    "idle columns": lambda rng: clouds(rng, np.pad(6 * np.eye(3), ((0, 0), (0, 6))), 150),
    "heavy tails": lambda rng: labelled(*(rng.standard_t(4, (300, 4)) + 8 * axis for axis in np.eye(4))),
    "amounts": lambda rng: changed(np.exp, *clouds(rng, [(5, 5, 8), (8, 5, 5), (8, 8, 8)], (500, 300, 100), 0.6)),
    "survey": lambda rng: changed(lambda rows: rows.round().clip(1, 5), *clouds(rng, rng.uniform(1, 5, (4, 15)), 80)),
    "36 rows": lambda rng: clouds(rng, 7 * np.eye(3), 12),
}


def shape_scores(seed):
    drawn = {name: draw(np.random.default_rng(seed)) for name, draw in SHAPES.items()}
    return {name: adjusted_rand_score(truth, labels_of(rows)) for name, (rows, truth) in drawn.items()}


def test_shapes_of_many_kinds_are_found_with_no_setting():
    scores = shape_scores(0)
    assert np.mean(list(scores.values())) > 0.85, scores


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


NOISE = {
    "uniform": lambda rng, shape: rng.random(shape),
    "normal": lambda rng, shape: rng.normal(size=shape),
    "scale from 1 to 5": lambda rng, shape: rng.integers(1, 6, shape),
    "yes or no": lambda rng, shape: rng.integers(0, 2, shape),
    "with blanks": lambda rng, shape: np.where(rng.random(shape) < 0.15, np.nan, rng.normal(size=shape)),
}


@pytest.mark.parametrize("kind", NOISE)
@pytest.mark.parametrize("shape", [(10, 3), (50, 12), (400, 1), (300, 2), (1500, 4)])
def test_noise_has_no_groups(kind, shape):
    assert segment(map_of(NOISE[kind](np.random.default_rng(0), shape))).suggested == 1


def test_one_ring_is_not_cut_into_arcs():
    assert segment(map_of(ring(np.random.default_rng(0), 800, 1, 0.05))).suggested == 1


@pytest.mark.parametrize("k", [2, 3, 7, 20])
def test_segments_of_noise_are_even_connected_and_nearly_as_tight_as_k_means(k):
    mapped = map_of(np.random.default_rng(0).random((2000, 2)))
    units = segment(mapped).unit_labels(k)
    labels = units[mapped.winners]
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


def test_a_table_larger_than_the_sample_is_labelled_throughout_and_alike_each_time():
    rows, truth = clouds(np.random.default_rng(0), 8 * np.eye(4), 10_000)
    labels = labels_of(rows, random_state=3)
    assert adjusted_rand_score(truth, labels) > 0.99
    assert np.array_equal(labels, labels_of(rows, random_state=3))


@pytest.mark.parametrize("k", [0, 3, 1.5, True])
def test_a_count_that_is_not_on_offer_is_refused(k):
    with pytest.raises(InputError, match="from 1 to 2"):
        segment(map_of([[0, 1], [2, 5]])).unit_labels(k)


@settings(max_examples=40)
@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=30), elements=st.integers(-5, 5)),
    st.sampled_from([{}, {"rows": 1, "cols": 1}, {"rows": 1, "cols": 9}, {"lattice": "rect", "toroidal": True}]),
)
def test_every_count_gives_that_many_clusters_numbered_by_size(rows, options):
    rows[:2] = [[-6], [6]]  # No column is constant.
    mapped = map_of(rows, **options)
    found = segment(mapped)
    assert 1 <= found.suggested <= found.most
    for k in range(1, found.most + 1):
        units = found.unit_labels(k)
        sizes = np.bincount(units[mapped.winners], minlength=k + 1)[1:]
        assert units.shape == (mapped.lattice.units,)
        assert set(units) == set(range(1, k + 1))
        assert sizes[-1] > 0
        assert (np.diff(sizes) <= 0).all()


def test_links_join_the_units_of_nearest_rows():
    mapped = map_of(np.random.default_rng(0).normal(size=(100, 3)))
    links = link_units(mapped.data, mapped.weights, mapped.winners, np.random.default_rng(0))
    nodes = links.node_of_row[KDTree(links.rows).query(links.rows, 1 + 8)[1]]
    assert set(map(tuple, links.ends.T)) == {tuple(sorted((row[0], other))) for row in nodes for other in row[1:]}


def test_a_valley_is_never_called_deeper_than_it_is():
    even = np.linspace(0, 3, 9000)[:, None]
    assert find_valley(even[:4500], even[4500:], 9000) is None
    thinned = np.vstack([even[:3750], even[3750:5250:5], even[5250:]])
    assert 0.65 < find_valley(*np.split(thinned, 2), len(thinned)).depth <= 4 / 5
