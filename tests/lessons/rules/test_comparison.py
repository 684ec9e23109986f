from fractions import Fraction

import numpy as np
import pytest

from nnviz.learn.gates import GATES
from nnviz.lessons.neuron.task import FAUSETTS_PERCEPTRON, Gate, NeuronTask
from nnviz.lessons.rules.comparison import Stop, StopLimits, compare_rules
from nnviz.lessons.rules.frames import comparison_frames, error_chart

RULES = ("hebb", "perceptron", "delta", "backpropagation", "annealing", "genetic")


def compared(gate, encoding="bipolar", rate=None, seed=0, **limits):
    task = NeuronTask(Gate(GATES[gate], encoding), (0, 0, 0), Fraction(1), (1, 2, 3, 4))
    return task.problem, compare_rules(task, rate and Fraction(rate), StopLimits(**limits), seed)


@pytest.mark.parametrize("encoding", ["binary", "bipolar"])
def test_each_network_learns_xor_for_at_least_18_of_20_seeds(encoding):
    runs = [compared("xor", encoding, seed=seed)[1] for seed in range(20)]
    for rule in range(3, 6):
        assert sum(trials[rule].stop is Stop.ERROR_LIMIT for trials in runs) >= 18


@pytest.mark.parametrize(
    ("gate", "options", "rule", "stop", "said"),
    [
        ("and", {"rate": "1000"}, "delta", Stop.DIVERGED, "Diverged"),
        ("xor", {"rate": "1000"}, "backpropagation", Stop.STUCK, "Try another seed"),
        ("xor", {"epochs": 2}, "annealing", Stop.EPOCH_LIMIT, "still learning"),
        ("xor", {"epochs": 1}, "hebb", Stop.FINISHED, "single pass"),
        ("xor", {"epochs": 1}, "genetic", Stop.EPOCH_LIMIT, "limit of 1 epoch."),
        ("xor", {}, "perceptron", Stop.STUCK, "No straight line"),
        ("and", {}, "delta", Stop.STUCK, "Every sign is right"),
    ],
)
def test_a_run_says_why_it_stopped(gate, options, rule, stop, said):
    problem, trials = compared(gate, **options)
    assert trials[RULES.index(rule)].stop is stop
    assert said in comparison_frames(problem, trials, gate)[-1]
    assert all(np.isfinite(line["y"]).all() for line in error_chart(trials, 0.05).to_dict()["data"])


def test_side_by_side_the_perceptron_is_the_one_of_the_table():
    perceptron = compare_rules(FAUSETTS_PERCEPTRON, None, StopLimits(), 0)[1]
    assert perceptron.stages[-1].weights.tolist() == [2, 3, -4]
