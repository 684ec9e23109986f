from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from minisom import MiniSom

from nnviz.errors import InputError
from nnviz.learn.kohonen import train_kohonen
from nnviz.som.lattice import Lattice
from nnviz.som.online import CUT_OFF, train_online, warm_up

LATTICES = [Lattice(10, 7, kind, torus) for kind in ("hex", "rect") for torus in (False, True)] + [Lattice(1, 9)]


def test_two_steps_by_hand():
    weights = np.array([[0.0, 0.0], [1.0, 1.0], [4.0, 4.0]])
    train_online(weights, [[0, 0.5], [4, 2]], [0, 1], [0.5, 0.25], [1, 0], Lattice(1, 3), "bubble")
    assert weights.tolist() == [[0, 0.25], [0.5, 0.75], [4, 3.5]]


def by_the_book(weights, data, lattice, neighborhood, rate, radius, decay=1.0, epochs=1):
    rows, start = ([tuple(map(Fraction, row)) for row in table.tolist()] for table in (data, weights))
    apart = [lattice.distances_from(unit).tolist() for unit in range(lattice.units)]
    numbers = {"rate": rate, "radius": radius, "rate_decay": decay, "radius_decay": decay}
    options = {name: Fraction(value) for name, value in numbers.items()}
    steps = train_kohonen(rows, start, apart, decay_after="input", neighborhood=neighborhood, epochs=epochs, **options)
    return np.array(steps[-1].weights, float)


def test_a_tie_goes_to_the_first_unit():
    weights = np.array([[0.75], [0.25]])
    train_online(weights, [[0.5]], [0], [1], [0], Lattice(1, 2), "bubble")
    assert weights.tolist() == [[0.5], [0.25]]


@settings(max_examples=30, deadline=None)
@given(st.sampled_from(LATTICES), st.sampled_from([("bubble", 3), ("gaussian", 8)]), st.integers(0, 1000))
def test_the_kernel_matches_the_nine_steps(lattice, shape, seed):
    """The Gaussian stays wide enough to span the map, so that its cut-off plays no part."""
    rng, (neighborhood, radius), decays = np.random.default_rng(seed), shape, 0.875 ** np.arange(8)
    data, weights = rng.normal(size=(4, 3)), rng.normal(size=(lattice.units, 3))
    expected = by_the_book(weights, data, lattice, neighborhood, 0.5, radius, decay=0.875, epochs=2)
    train_online(weights, data, [0, 1, 2, 3] * 2, 0.5 * decays, radius * decays, lattice, neighborhood)
    assert np.allclose(weights, expected, rtol=0, atol=1e-12)


@given(
    st.sampled_from(LATTICES),
    st.sampled_from(["gaussian", "bubble"]),
    st.sampled_from([0, 0.3, 1, 2**0.5, 3**0.5, 2, 20]),
    st.integers(0, 1000),
)
def test_one_step_leaves_out_only_missing_values_and_the_gaussians_far_tail(lattice, neighborhood, radius, seed):
    rng = np.random.default_rng(seed)
    row, before = np.array([[rng.normal(), np.nan, rng.normal()]]), rng.normal(size=(lattice.units, 3))
    expected, weights = before.copy(), before.copy()
    expected[:, ::2] = by_the_book(before[:, ::2], row[:, ::2], lattice, neighborhood, 0.5, radius)
    train_online(weights, row, [0], [0.5], [radius], lattice, neighborhood)
    distances = lattice.distances_from(np.nansum((row - before) ** 2, axis=1).argmin())
    cut = (distances > CUT_OFF * radius) & (weights == before).all(axis=1)
    assert np.allclose(weights[~cut], expected[~cut], rtol=0, atol=1e-12)


@pytest.mark.parametrize(("precision", "tolerance"), [(np.float64, 1e-12), (np.float32, 1e-5)])
def test_training_matches_minisom(precision, tolerance):
    warm_up()
    data = np.random.default_rng(0).random((60, 3))
    peer = MiniSom(5, 4, 3, sigma=3, learning_rate=0.5, random_seed=0)
    weights = peer.get_weights().reshape(20, 3).astype(precision)
    decay = 1 / (1 + np.arange(60) / 30)
    radii = 3 * decay
    # MiniSom's Gaussian has no cut-off, which makes no difference while 3.5σ spans the map.
    assert radii[:48].min() * 3.5 > 4
    for step, row in enumerate(data[:48]):
        peer.update(row, peer.winner(row), step, 60)
    train_online(weights, data, range(48), 0.5 * decay[:48], radii[:48], Lattice(5, 4, "rect"), "gaussian")
    assert np.allclose(weights, peer.get_weights().reshape(20, 3), rtol=0, atol=tolerance)


@pytest.mark.parametrize(
    ("weights", "rates"), [(np.zeros((3, 1)), [1]), (np.zeros((2, 1), int), [1]), (np.zeros((2, 1)), [])]
)
def test_arrays_that_do_not_fit_are_refused(weights, rates):
    with pytest.raises(InputError):
        train_online(weights, [[1]], [0], rates, [1], Lattice(1, 2), "bubble")
