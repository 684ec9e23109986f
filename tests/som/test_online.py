import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from minisom import MiniSom

from nnviz.errors import InputError
from nnviz.som.lattice import Lattice
from nnviz.som.online import influence, train_online, warm_up

LATTICES = [Lattice(10, 7, kind, torus) for kind in ("hex", "rect") for torus in (False, True)] + [Lattice(1, 9)]


def test_two_steps_by_hand():
    weights = np.array([[0.0, 0.0], [1.0, 1.0], [4.0, 4.0]])
    winners = train_online(weights, [[0, 0.5], [4, 2]], [0, 1], [0.5, 0.25], [1, 0], Lattice(1, 3), "bubble")
    assert winners.tolist() == [0, 2]
    assert weights.tolist() == [[0, 0.25], [0.5, 0.75], [4, 3.5]]


@pytest.mark.parametrize("weights", [[[0.8], [0.2]], [[0.2], [0.8]]])
def test_a_tie_on_paper_goes_to_the_first_unit(weights):
    assert train_online(np.array(weights), [[0.5]], [0], [0.5], [0], Lattice(1, 2), "bubble").tolist() == [0]


@given(st.sampled_from(LATTICES), st.integers(0, 8), st.sampled_from([0, 0.3, 1, 2**0.5, 3**0.5, 2, 20]))
def test_influence_follows_its_formula(lattice, winner, radius):
    distance = lattice.distances_from(winner)
    assert (influence(lattice, winner, radius, "bubble") == (distance <= radius + 1e-9)).all()
    theta = influence(lattice, winner, radius, "gaussian")
    bell = np.exp(-(distance**2) / (2 * radius**2)) if radius else distance == 0
    cut = theta == 0
    assert np.allclose(theta[~cut], bell[~cut], rtol=1e-12)
    assert (distance[cut] > 3.5 * radius).all()


@given(st.sampled_from(LATTICES), st.sampled_from(["gaussian", "bubble"]), st.integers(0, 1000))
def test_the_kernel_matches_the_update_rule_in_plain_numpy(lattice, neighborhood, seed):
    rng = np.random.default_rng(seed)
    data, weights = rng.normal(size=(12, 3)), rng.normal(size=(lattice.units, 3))
    data[rng.random(data.shape) < 0.2] = np.nan
    order, rates, radii = rng.integers(0, 12, 25), rng.random(25), rng.uniform(0, 3, 25)
    expected, winners = weights.copy(), []
    for row, rate, radius in zip(data[order], rates, radii, strict=True):
        difference = np.nan_to_num(row - expected)
        winners.append(np.linalg.norm(difference, axis=1).argmin())
        expected += influence(lattice, winners[-1], radius, neighborhood)[:, None] * rate * difference
    assert train_online(weights, data, order, rates, radii, lattice, neighborhood).tolist() == winners
    assert np.allclose(weights, expected, rtol=0, atol=1e-12)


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
