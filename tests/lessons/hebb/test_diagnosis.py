from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from nnviz.learn.gates import ENCODINGS, GATES, truth_table
from nnviz.learn.hebb import train_hebb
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


@given(st.lists(st.integers(-9, 9), min_size=2, max_size=5), st.integers(0, 31), st.sampled_from(list(ENCODINGS)))
def test_separability_agrees_with_a_linear_programme(weights, flipped, encoding):
    corners = np.array([(*corner, 1) for corner in product((1, 0), repeat=len(weights) - 1)])
    fires = (corners @ weights > 0) ^ (np.arange(len(corners)) == flipped)
    problem = truth_table("".join(str(int(bit)) for bit in fires), encoding)
    signed = np.where(fires, -1, 1)[:, None] * corners
    possible = linprog(np.zeros(len(weights)), signed, -np.ones(len(signed)), bounds=(None, None)).success

    found = separating_weights(problem)
    assert (found is not None) == possible
    assert found is None or all(row.right for row in responses(problem, found))
