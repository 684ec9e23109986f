"""Six rules on one problem, under the same limits and measured in the same way."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import partial

import numpy as np

from nnviz.learn.annealing import TRIES_PER_EPOCH, anneal
from nnviz.learn.backpropagation import EVALUATIONS_PER_ROW, backpropagate
from nnviz.learn.delta import delta_epochs
from nnviz.learn.exact import Vector
from nnviz.learn.genetic import POPULATION, evolve
from nnviz.learn.hebb import train_hebb
from nnviz.learn.network import Network
from nnviz.learn.neuron import Problem, Step
from nnviz.learn.perceptron import perceptron_epochs
from nnviz.learn.threshold import suggested_threshold

DIVERGED = 100  # An error this large can only come from overshooting.
STALLED = 0.98  # A run is stuck if the second half of its epochs left this share of its lowest error.
ROUNDING = 1e-9

Respond = Callable[[np.ndarray, np.ndarray], np.ndarray]  # weights, rows of inputs: an output for each row
Epoch = list[tuple[np.ndarray, int]]  # each update's weights, and the evaluations that it cost


class Stop(Enum):
    ERROR_LIMIT = auto()
    EPOCH_LIMIT = auto()
    STUCK = auto()
    DIVERGED = auto()
    FINISHED = auto()  # The rule has nothing more to do.


@dataclass(frozen=True)
class StopLimits:
    error: float = 0.05
    epochs: int = 200


@dataclass(frozen=True, eq=False)
class Stage:
    work: int  # evaluations of the network on one row
    weights: np.ndarray
    error: float


@dataclass(frozen=True, eq=False)
class Attempt:
    respond: Respond
    stages: tuple[Stage, ...]
    epochs: int
    stop: Stop


def compare_rules(problem: Problem, start: Vector, rate: Fraction, limits: StopLimits, seed: int) -> dict[str, Attempt]:
    """Hebb's rule gets the problem as it is. The others need bipolar targets, and all are scored against those."""
    bipolar = problem.with_bipolar_targets()
    network = Network(np.array(problem.inputs, float), np.array(bipolar.targets, float), 3 * problem.width)
    rng, rows = np.random.default_rng(seed), len(problem.targets)
    first_weights, (annealing_rng, genetic_rng) = network.random_weights(rng), rng.spawn(2)
    hebb = train_hebb(problem.inputs, problem.targets, rate=rate, start=start)
    theta = float(suggested_threshold(hebb.threshold_range))

    def neuron(activation: Callable[[np.ndarray], np.ndarray], epochs: Iterable[Iterable[Step]]) -> Attempt:
        updates = ([(np.array(step.weights, float), 1) for step in steps] for steps in epochs)
        return _run(partial(_neuron_output, activation), np.array(start, float), updates, network, limits)

    def layered(epochs: Iterator[np.ndarray], evaluations_per_row: int) -> Attempt:
        updates = ([(weights, evaluations_per_row * rows)] for weights in epochs)
        return _run(
            lambda weights, inputs: network.forward(weights, inputs)[1], first_weights, updates, network, limits
        )

    return {
        "hebb": neuron(lambda net: np.where(net >= theta - ROUNDING, 1.0, -1.0), [hebb.steps]),
        "perceptron": neuron(lambda net: np.sign(net.round(9)), perceptron_epochs(bipolar, start, rate, Fraction(0))),
        "delta": neuron(lambda net: net, delta_epochs(bipolar, start, rate)),
        "backpropagation": layered(backpropagate(network, first_weights, float(rate)), EVALUATIONS_PER_ROW),
        "annealing": layered(anneal(network, first_weights, annealing_rng), TRIES_PER_EPOCH),
        "genetic": layered(evolve(network, first_weights, genetic_rng), POPULATION),
    }


def _neuron_output(
    activation: Callable[[np.ndarray], np.ndarray], weights: np.ndarray, inputs: np.ndarray
) -> np.ndarray:
    return activation(inputs @ weights[:-1] + weights[-1])


def _run(respond: Respond, start: np.ndarray, epochs: Iterable[Epoch], rows: Network, limits: StopLimits) -> Attempt:
    def stage(work: int, weights: np.ndarray) -> Stage:
        return Stage(work, weights, float(np.mean((rows.targets - respond(weights, rows.inputs)) ** 2)))

    stages, stop = [stage(0, start)], Stop.FINISHED
    errors: list[float] = []
    for updates in epochs:
        for weights, cost in updates:
            stages.append(stage(stages[-1].work + cost, weights))
            if stages[-1].error > max(DIVERGED, 10 * stages[0].error):
                return Attempt(respond, tuple(stages), len(errors) + 1, Stop.DIVERGED)
        errors.append(stages[-1].error)
        if errors[-1] <= limits.error:
            stop = Stop.ERROR_LIMIT
            break
        if len(errors) == limits.epochs:
            half = len(errors) // 2
            stop = Stop.STUCK if half >= 5 and min(errors[half:]) > STALLED * min(errors[:half]) else Stop.EPOCH_LIMIT
            break
    return Attempt(respond, tuple(stages), len(errors), stop)
