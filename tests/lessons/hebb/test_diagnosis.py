from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.learn.gates import GATES, truth_table
from nnviz.learn.hebb import train_hebb
from nnviz.learn.neuron import Problem, net_input
from nnviz.learn.separability import separating_weights
from nnviz.learn.threshold import responses
from nnviz.lessons.hebb.diagnosis import failure_cause, outcome


@pytest.mark.parametrize(("encoding", "free", "at_zero"), [("binary", 6, 1), ("mixed", 8, 4), ("bipolar", 14, 14)])
def test_how_many_gates_hebb_solves(encoding, free, at_zero):
    outcomes = [outcome(outputs, encoding) for outputs in set(GATES.values())]
    assert (16 - outcomes.count("fails"), outcomes.count("zero")) == (free, at_zero)


@pytest.mark.parametrize(
    ("gate", "encoding", "cause"),
    [("nand", "binary", "teach nothing"), ("and", "mixed", "missed it"), ("xor", "binary", "No straight line")],
)
def test_a_failure_is_put_down_to_its_real_cause(gate, encoding, cause):
    problem = truth_table(GATES[gate], encoding)
    assert cause in failure_cause(train_hebb(problem.inputs, problem.targets))


@pytest.mark.parametrize(("width", "known"), [(1, 4), (2, 14), (3, 104)])
def test_every_threshold_function_is_found(width, known):
    """The known counts are OEIS A000609."""
    tables = (truth_table("".join(bits), "binary") for bits in product("01", repeat=2**width))
    assert sum(separating_weights(table) is not None for table in tables) == known


numbers = st.fractions(-1000, 1000, max_denominator=100)
points = st.lists(st.tuples(numbers, numbers, numbers), min_size=2, max_size=16)


@given(points, st.tuples(*[st.integers(-9, 9)] * 4))
def test_a_planted_plane_is_found(inputs, plane):
    problem = Problem.of(inputs, [int(net_input(plane, row) > 0) for row in inputs])
    assert all(row.right for row in responses(problem, separating_weights(problem)))


@given(points)
def test_no_plane_parts_two_rows_from_the_point_between_them(inputs):
    between = [(a + b) / 2 for a, b in zip(inputs[0], inputs[1], strict=True)]
    assert separating_weights(Problem.of([*inputs, between], [1] * len(inputs) + [-1])) is None
