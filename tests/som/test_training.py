import subprocess
import sys

import numpy as np
import pytest
from minisom import MiniSom
from sklearn.datasets import load_iris
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from nnviz.errors import InputError
from nnviz.som.quality import map_errors, quantization_error
from nnviz.som.training import Settings, train
from nnviz.som.winners import find_winners

both_algorithms = pytest.mark.parametrize("algorithm", ["batch", "online"])
IRIS = scale(load_iris().data)


def trained(data, frames=1, **settings):
    *_, last = train(data, Settings(**settings), frames=frames)
    return last


def uniform(*shape):
    return np.random.default_rng(0).random(shape)


@both_algorithms
def test_a_blank_costs_no_row(algorithm):
    data = np.array([[1, 2], [3, np.nan], [5, 6]])
    weights = trained(data, algorithm=algorithm).weights
    assert np.isfinite(weights).all()
    assert len(set(find_winners(data, weights))) == 3


def test_a_short_online_run_draws_on_the_whole_table():
    colours = np.array([[1.0, 0, 0], [0, 0, 1]])
    start = np.full((25, 3), 0.5)
    weights = trained(colours.repeat(1000, axis=0), rows=5, cols=5, algorithm="online", steps=200, init=start).weights
    assert quantization_error(colours, weights) < 0.01
    assert (start == 0.5).all()


@both_algorithms
@pytest.mark.parametrize("init", ["pca", "random", "sample"])
@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (uniform(3, 2), {}),
        (uniform(300, 1), {}),
        (uniform(300, 1), {"rows": 1, "cols": 20}),
        (uniform(20, 4), {"rows": 10, "cols": 10}),
        (uniform(20, 4), {"rows": 30, "cols": 30, "radius": (8, 0.3), "steps": 2000}),
        (uniform(300, 2), {"neighborhood": "bubble", "lattice": "rect"}),
        (uniform(300, 2), {"toroidal": True}),
        (uniform(300, 2) * [1e-30, 3e-30], {}),
        (uniform(300, 2) * 1e60, {}),
    ],
)
def test_awkward_tables_give_maps_that_fit_and_stay_near_the_data(algorithm, init, data, settings):
    weights = trained(data, algorithm=algorithm, init=init, **settings).weights
    assert quantization_error(data, weights) < 0.25 * quantization_error(data, [data.mean(axis=0)])
    assert (np.abs(weights - data.mean(axis=0)) <= np.ptp(data, axis=0)).all()


@pytest.mark.parametrize(
    "settings", [{"neighborhood": "bubble", "radius": (20, 0.5)}, {"init": np.zeros((16, 4)), "radius": (2, 0.4)}]
)
def test_a_batch_map_that_collapses_to_a_point_recovers(settings):
    ordinary, recovered = (trained(IRIS, rows=4, cols=4, **each).weights for each in ({}, settings))
    assert quantization_error(IRIS, recovered) < 1.1 * quantization_error(IRIS, ordinary)


@both_algorithms
def test_constant_columns_stay_exact(algorithm):
    data = np.column_stack([uniform(300), np.full(300, 0.1), np.full(300, 1.7e18 + 512)])
    assert (trained(data, algorithm=algorithm).weights[:, 1:] == data[0, 1:]).all()
    assert (trained(data[:1], algorithm=algorithm).weights == data[0]).all()


@both_algorithms
def test_an_offset_costs_no_digits(algorithm):
    data = uniform(500, 3)
    near, far = (trained(data + offset, rows=16, cols=16, algorithm=algorithm).weights for offset in (0, 1.7e9))
    assert quantization_error(data + 1.7e9, far) == pytest.approx(quantization_error(data, near), rel=0.03)


def test_online_training_sees_a_small_column_beside_a_huge_one():
    data = uniform(2000, 2)
    data[:, 0] = data[:, 0].round() * 1e9
    weights = trained(data, rows=20, cols=20, algorithm="online", steps=60_000).weights
    assert quantization_error(data, weights) < 0.02


@both_algorithms
@pytest.mark.parametrize("init", ["pca", "random"])
def test_the_default_map_is_as_good_as_minisoms(algorithm, init):
    peer = MiniSom(8, 8, 4, sigma=2, random_seed=0)
    peer.train(IRIS, 5000, random_order=True)
    last = trained(IRIS, rows=8, cols=8, lattice="rect", algorithm=algorithm, init=init)
    quantization, topographic = map_errors(IRIS, last.weights, last.lattice)
    assert quantization < 1.05 * peer.quantization_error(IRIS)
    assert topographic < 0.1


def test_sampling_keeps_the_quality_and_a_cluster_of_one_row_in_a_thousand():
    rare_errors = []
    for seed in range(6):
        rng = np.random.default_rng(seed)
        data = rng.normal(size=(50_000, 8)) + 4 * rng.normal(size=(5, 8)).repeat(10_000, axis=0)
        data[:50] = 15 + rng.normal(size=(50, 8))
        sampled, full = (trained(data, random_state=seed, sample_rows=choice) for choice in (True, False))
        winners = find_winners(data, sampled.weights)
        assert not set(winners[:50]) & set(winners[50:])
        errors, full_errors = (map_errors(data, last.weights, last.lattice) for last in (sampled, full))
        assert errors[0] < 1.01 * full_errors[0]
        assert errors[1] < full_errors[1] + 0.02
        rare_errors.append([quantization_error(data[:50], last.weights) for last in (sampled, full)])
    # One unit's place varies a good deal from map to map, so compare the means.
    with_sampling, without = np.mean(rare_errors, axis=0)
    assert with_sampling < 1.2 * without


def test_without_sampling_the_seed_does_not_matter_to_batch_training():
    first, second = (trained(uniform(5000, 2), rows=5, cols=5, random_state=s, sample_rows=False) for s in (1, 2))
    assert (first.weights == second.weights).all()


@both_algorithms
def test_one_seed_gives_one_map_whatever_the_threads_and_frames(algorithm):
    data, settings = uniform(30_000, 40), {"rows": 12, "cols": 12, "algorithm": algorithm}
    with threadpool_limits(1):
        expected = trained(data, **settings).weights
    with threadpool_limits(3):
        assert (trained(data, frames=37, **settings).weights == expected).all()
    assert (trained(data, random_state=1, **settings).weights != expected).any()


def test_batch_training_reports_every_epoch():
    snapshots = list(train(IRIS, Settings(epochs=3, radius=(4, 1))))
    assert [(each.step, each.total, each.rate, each.radius) for each in snapshots] == [
        (0, 3, None, 4),
        (1, 3, None, 4),
        (2, 3, None, 2),
        (3, 3, None, 1),
    ]


def test_online_frames_show_the_early_steps():
    settings = Settings(algorithm="online", steps=10_000, learning_rate=(0.5, 0), radius=(3, 1))
    snapshots = list(train(IRIS, settings, frames=30))
    steps = [each.step for each in snapshots]
    assert steps == sorted(set(steps))
    assert (len(steps), steps[:2], steps[-1]) == (31, [0, 1], 10_000)
    assert steps[15] < 200
    assert (snapshots[0].rate, snapshots[-1].rate, snapshots[-1].radius) == (0.5, 0, 1)
    assert (snapshots[0].weights != snapshots[1].weights).any()


def test_a_long_online_run_reports_early_even_without_frames():
    snapshots = train(uniform(100, 50), Settings(30, 30, algorithm="online", steps=1_000_000), frames=1)
    assert next(snapshots).step < next(snapshots).step < 20_000


def test_batch_training_loads_no_heavy_library():
    script = (
        "import sys; from nnviz.som import quality, training; list(training.train([[1], [2]], training.Settings()));"
        "print(*{'numba', 'sklearn', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"rows": 0}, "rows .* not 0"),
        ({"algorithm": "fast"}, "not 'fast'"),
        ({"neighborhood": None}, "not None"),
        ({"radius": 3}, "radius must be two numbers"),
        ({"radius": (np.nan, 1)}, "radius must be two numbers"),
        ({"learning_rate": (2, 0)}, r"from 0 to 1, not \(2, 0\)"),
        ({"steps": 0}, "steps .* not 0"),
        ({"random_state": -1}, "not -1"),
        ({"init": "zeros"}, "not 'zeros'"),
        ({"rows": 2, "cols": 2, "init": np.zeros((3, 4))}, "4 units.* for 3"),
        ({"algorithm": "online", "epochs": 100_000}, "need 30000000"),
    ],
)
def test_bad_settings_are_refused(settings, reason):
    with pytest.raises(InputError, match=reason):
        trained(uniform(300, 4), **settings)
