import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.som.batch import LEAST_PULL, batch_epoch
from nnviz.som.lattice import Lattice

LATTICES = [Lattice(6, 5, kind, torus) for kind in ("hex", "rect") for torus in (False, True)]
LATTICES += [Lattice(1, 9), Lattice(7, 1), Lattice(3, 4)]


def textbook_epoch(weights, data, radius, lattice, neighborhood):
    winners = np.nansum((data[:, None] - weights) ** 2, axis=2).argmin(axis=1)
    distance = np.array([lattice.distances_from(unit) for unit in range(lattice.units)])[:, winners]
    if neighborhood == "gaussian" and radius:
        theta = np.exp(-(distance**2) / (2 * radius**2))
    else:
        theta = 1.0 * (distance <= radius + 1e-9)
    pull = theta @ ~np.isnan(data)
    return np.divide(theta @ np.nan_to_num(data), pull, out=weights.copy(), where=pull >= LEAST_PULL)


@given(
    lattice=st.sampled_from(LATTICES),
    neighborhood=st.sampled_from(["gaussian", "bubble"]),
    radius=st.sampled_from([0, 0.3, 1, 3**0.5, 2.5, 50]),
    rows=st.integers(1, 60),
    blanks=st.sampled_from([0, 0.05, 0.4]),
)
def test_an_epoch_matches_the_formula(lattice, neighborhood, radius, rows, blanks):
    rng = np.random.default_rng(rows)
    data, weights = rng.normal(size=(rows, 3)), rng.normal(size=(lattice.units, 3))
    data[rng.random(data.shape) < blanks] = np.nan
    arguments = weights, data, radius, lattice, neighborhood
    assert np.allclose(batch_epoch(*arguments), textbook_epoch(*arguments), rtol=0, atol=1e-10)


def test_pieces_with_and_without_gaps_add_up(monkeypatch):
    monkeypatch.setattr("nnviz.som.search.VALUES_PER_PIECE", 300)
    rng = np.random.default_rng(0)
    data, weights = rng.normal(size=(500, 3)), rng.normal(size=(30, 3))
    data[150:160, 0] = data[250:320, 2] = np.nan
    arguments = weights, data, 1.0, LATTICES[0], "gaussian"
    assert np.allclose(batch_epoch(*arguments), textbook_epoch(*arguments))


def test_each_column_has_its_own_denominator():
    data = np.array([[1, 2], [3, np.nan], [5, 6]])
    assert batch_epoch(np.zeros((1, 2)), data, 1, Lattice(1, 1), "gaussian").tolist() == [[3, 4]]


@pytest.mark.parametrize("gap", [1e4, 1e9])
def test_a_small_column_counts_beside_a_huge_one(gap):
    weights = np.array([[0, 0], [0, 1], [gap, 0], [gap, 1]])
    data = weights[::-1] + np.array([0, 0.25])
    assert batch_epoch(weights, data, 0, Lattice(2, 2), "bubble").tolist() == data[::-1].tolist()
