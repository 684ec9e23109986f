import tracemalloc

import numpy as np
import pytest
from minisom import MiniSom

from nnviz.som.lattice import Lattice
from nnviz.som.quality import map_errors, quantization_error, topographic_error, u_matrix


def test_quantization_error_is_not_squared():
    assert quantization_error([[1, 2, 3, 4]], [[5, 6, 7, 8], [50, 60, 70, 80]]) == 8


def test_a_perfect_hex_map_has_no_topographic_error():
    lattice = Lattice(11, 7)
    data = lattice.coordinates.repeat(10, axis=0) + np.random.default_rng(0).uniform(-0.1, 0.1, (770, 2))
    assert topographic_error(data, lattice.coordinates, lattice) == 0


def test_the_ends_of_a_chain_touch_only_on_a_ring():
    weights, data = [[0], [10], [20], [1]], [[0.4], [14]]
    assert topographic_error(data, weights, Lattice(1, 4, "rect")) == 0.5
    assert topographic_error(data, weights, Lattice(1, 4, "rect", toroidal=True)) == 0


@pytest.mark.parametrize("kind", ["hex", "rect"])
def test_u_matrix_wraps_on_a_ring(kind):
    assert u_matrix([[0], [1], [2], [3]], Lattice(1, 4, kind, toroidal=True)).tolist() == [[2, 1, 1, 2]]


@pytest.mark.parametrize("kind", ["hex", "rect"])
def test_u_matrix_of_an_even_map_has_no_darker_edges(kind):
    lattice = Lattice(4, 5, kind)
    assert u_matrix(3 * lattice.coordinates, lattice) == pytest.approx(np.full((4, 5), 3))


def test_a_single_unit_can_be_measured():
    assert u_matrix([[1]], Lattice(1, 1)).tolist() == [[0]]
    assert map_errors([[3]], [[1]], Lattice(1, 1)) == (2, 0)


def test_blank_rows_do_not_flatter_a_map():
    assert map_errors([[0.25], [np.nan]], [[0], [10], [1]], Lattice(1, 3)) == (0.25, 1)


def test_errors_match_minisom():
    data = np.random.default_rng(0).uniform(-1, 1, (300, 3))
    peer = MiniSom(6, 5, 3, random_seed=0)
    errors = map_errors(data, peer.get_weights().reshape(30, 3), Lattice(6, 5, "rect"))
    assert errors == pytest.approx((peer.quantization_error(data), peer.topographic_error(data)))


def test_memory_does_not_grow_with_rows_times_units():
    rng = np.random.default_rng(0)
    data, weights = rng.random((200_000, 4)), rng.random((40 * 40, 4))
    tracemalloc.start()
    try:
        quantization_error(data, weights)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < len(data) * len(weights) / 4  # a sixteenth of the float32 matrix
