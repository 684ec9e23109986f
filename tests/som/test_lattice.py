from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.errors import InputError
from nnviz.som.lattice import Lattice

lattices = st.builds(
    lambda rows, cols, kind, torus: Lattice(rows + rows % 2 * (torus and kind == "hex"), cols, kind, torus),
    st.integers(1, 7),
    st.integers(1, 7),
    st.sampled_from(["hex", "rect"]),
    st.booleans(),
)


def distances_to_nearest_copy(lattice):
    """Lay nine copies of a torus side by side, and measure with a ruler."""
    hexagonal = lattice.kind == "hex"
    height = np.sqrt(3) / 2 if hexagonal else 1
    cells = product(range(lattice.rows), range(lattice.cols))
    points = np.array([(col + hexagonal * (row % 2) / 2, row * height) for row, col in cells])
    assert lattice.coordinates == pytest.approx(points)
    shifts = np.array(list(product([-1, 0, 1], repeat=2))) * [lattice.cols, lattice.rows * height] * lattice.toroidal
    return np.min([np.linalg.norm(points[:, None] - points - shift, axis=2) for shift in shifts], axis=0)


@given(lattices)
def test_every_view_of_the_geometry_agrees_with_a_ruler(lattice):
    expected = distances_to_nearest_copy(lattice)
    units = np.arange(lattice.units)
    adjacent = np.isclose(expected, 1)
    assert np.allclose([lattice.distances_from(unit) for unit in units], expected)
    assert lattice.edges.tolist() == np.argwhere(np.triu(adjacent)).tolist()
    assert (lattice.touching(units[:, None], units) == (expected < 1.5)).all()


def test_centre_of_a_3_by_3_hex_has_six_neighbours_at_distance_1():
    lattice = Lattice(3, 3)
    assert np.flatnonzero(lattice.distances_from(4) == 1).tolist() == [1, 2, 3, 5, 7, 8]


@pytest.mark.parametrize(("kind", "sides", "touching"), [("hex", 6, 6), ("rect", 4, 8)])
def test_a_torus_has_no_edge(kind, sides, touching):
    lattice = Lattice(4, 5, kind, toroidal=True)
    assert set(np.bincount(lattice.edges.ravel())) == {sides}
    assert lattice.touching(0, np.arange(1, 20)).sum() == touching


def test_a_lattice_is_a_value():
    lattice = Lattice(2, 3)
    with pytest.raises(ValueError, match="read-only"):
        lattice.coordinates[0] = 9
    assert {lattice: "found"}[Lattice(2, 3, "hex")] == "found"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((0, 3), "rows .* not 0"),
        ((3, 2.5), "cols .* not 2.5"),
        ((3, 3, "round"), "not 'round'"),
        ((3, 4, "hex", True), "even number of rows, not 3"),
        ((300, 300), "not 90000"),
    ],
)
def test_impossible_lattices_are_refused(arguments, reason):
    with pytest.raises(InputError, match=reason):
        Lattice(*arguments)
