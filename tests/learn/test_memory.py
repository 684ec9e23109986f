from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import hadamard

from nnviz import InputError, train_memory
from nnviz.learn.memory import TIES


def test_binary_pairs_are_stored_as_written():
    memory = train_memory([[1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 0, 1], [0, 0, 1, 1]], [[1, 0], [1, 0], [0, 1], [0, 1]])
    assert memory.weights.tolist() == [[2, 0], [1, 0], [0, 1], [0, 2]]
    assert memory.recall([0, 1, 0, 0]).pattern == (1, 0)


def test_a_binary_hopfield_net_with_its_external_input_as_in_fausett():
    memory = train_memory([[1, 1, 1, 0]])
    assert memory.weights.tolist() == [[0, 1, 1, -1], [1, 0, 1, -1], [1, 1, 0, -1], [-1, -1, -1, 0]]
    recall = memory.recall([0, 0, 1, 0], order=[0, 3, 2, 1], external=True)
    assert [step.net for step in recall.steps[:4]] == [1, -2, 2, 2]
    assert recall.pattern == (1, 1, 1, 0)


@pytest.mark.parametrize(("tie", "pair", "hopfield"), [("keep", 0, -1), ("on", 1, 1), ("off", -1, -1)])
def test_a_net_input_of_zero_follows_the_convention(tie, pair, hopfield):
    assert train_memory([[1, 1]], [[-1]]).recall([1, -1], tie=tie).pattern == (pair,)
    assert train_memory([[1, 1, -1]]).recall([-1, 1, 1], tie=tie).steps[0].pattern[0] == hopfield


def test_orthogonal_patterns_call_back_their_targets_exactly():
    patterns, targets = hadamard(8), np.random.default_rng(0).choice([1, -1], (8, 3))
    memory = train_memory(patterns, targets)
    assert [list(memory.recall(pattern).pattern) for pattern in patterns] == targets.tolist()


@given(st.integers(0), st.integers(2, 9), st.sampled_from([0, -1]), st.sampled_from(TIES), st.booleans())
def test_the_energy_never_rises_and_is_the_sum_over_the_wires(seed, width, off, tie, external):
    rng = np.random.default_rng(seed)
    memory = train_memory(rng.choice([1, off], (3, width)))
    cue = rng.choice([1, 0, memory.off], width)
    recall = memory.recall(cue, order=rng.permutation(width), tie=tie, external=external)
    assert all(later.energy <= step.energy for step, later in pairwise(recall.steps))
    y = recall.pattern
    wires = sum(memory.weights[i, j] * y[i] * y[j] for i, j in combinations(range(width), 2))
    assert recall.steps[-1].energy == -wires - external * (cue @ y)
    assert {step.pattern for step in recall.steps[-width:]} == {y}


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: train_memory([[1, 2]]), "only 1 and 0"),
        (lambda: train_memory([[1, 0]], [[1], [0]]), "targets should be 1 × 1"),
        (lambda: train_memory([[1, 0]]).recall([1]), "cue should be 1 × 2"),
        (lambda: train_memory([[1, 0]]).recall([1, -1]), "binary"),
        (lambda: train_memory([[1, 0]]).recall([1, 0], order=[1, 2]), "from 0 to 1"),
        (lambda: train_memory([[1, 0]]).recall([1, 0], tie="up"), "keep, on, off"),
    ],
)
def test_bad_input_is_named(call, said):
    with pytest.raises(InputError, match=said):
        call()
