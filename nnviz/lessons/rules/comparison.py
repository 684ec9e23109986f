"""Six rules on one problem, under the same limits and measured in the same way."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

import numpy as np

from nnviz.i18n import N_
from nnviz.learn.annealing import TRIES_PER_EPOCH, anneal
from nnviz.learn.delta import delta_epochs
from nnviz.learn.genetic import POPULATION, evolve
from nnviz.learn.hebb import train_hebb
from nnviz.learn.network import EVALUATIONS_PER_ROW, Network, backpropagate
from nnviz.learn.neuron import Step
from nnviz.learn.perceptron import perceptron_epochs
from nnviz.learn.threshold import suggested_threshold
from nnviz.lessons.neuron.rules import DELTA, HEBB, PERCEPTRON
from nnviz.lessons.neuron.task import NeuronTask

DIVERGED = 100  # An error this large can only come from overshooting.
STALLED = 0.98  # A run is stuck if the second half of its epochs left this share of its lowest error.
ROUNDING = 1e-9
BACKPROPAGATION_RATE = 0.2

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
class Trial:
    name: str
    one_neuron: bool
    respond: Respond
    stages: tuple[Stage, ...]
    epochs: int
    stop: Stop


def compare_rules(task: NeuronTask, rate: Fraction | None, limits: StopLimits, seed: int) -> list[Trial]:
    """With no `rate`, each rule has its usual one. Hebb's rule gets the targets as they are, and the rest get ±1."""
    problem, start, band = replace(task, rule=HEBB).problem, task.start, task.rule.dead_band or Fraction(0)
    bipolar = problem.with_bipolar_targets()
    network = Network(np.array(problem.inputs, float), np.array(bipolar.targets, float), 3 * problem.width)
    rng, rows = np.random.default_rng(seed), len(problem.targets)
    first_weights, (annealing_rng, genetic_rng) = network.random_weights(rng), rng.spawn(2)
    hebb = train_hebb(problem.inputs, problem.targets, rate=rate or HEBB.usual_rate, start=start)
    theta = float(suggested_threshold(hebb.threshold_range))
    perceptron = perceptron_epochs(bipolar, start, rate or Fraction(PERCEPTRON.usual_rate), band)
    backpropagation = backpropagate(network, first_weights, float(rate or BACKPROPAGATION_RATE))

    def neuron(name: str, activation: Callable[[np.ndarray], np.ndarray], epochs: Iterable[Iterable[Step]]) -> Trial:
        def respond(weights: np.ndarray, inputs: np.ndarray) -> np.ndarray:
            return activation(inputs @ weights[:-1] + weights[-1])

        updates = ([(np.array(step.weights, float), 1) for step in steps] for steps in epochs)
        return Trial(name, True, respond, *_run(respond, np.array(start, float), updates, network, limits))

    def layered(name: str, epochs: Iterator[np.ndarray], evaluations_per_row: int) -> Trial:
        def respond(weights: np.ndarray, inputs: np.ndarray) -> np.ndarray:
            return network.forward(weights, inputs)[1]

        updates = ([(weights, evaluations_per_row * rows)] for weights in epochs)
        return Trial(name, False, respond, *_run(respond, first_weights, updates, network, limits))

    return [
        neuron(HEBB.name, lambda u: np.where(u >= theta - ROUNDING, 1.0, -1.0), [hebb.steps]),
        neuron(PERCEPTRON.name, lambda u: np.sign(u) * (abs(u) > float(band) + ROUNDING), perceptron),
        neuron(DELTA.name, lambda u: u, delta_epochs(bipolar, start, rate or Fraction(DELTA.usual_rate))),
        layered(N_("Backpropagation"), backpropagation, EVALUATIONS_PER_ROW),
        layered(N_("Simulated annealing"), anneal(network, first_weights, annealing_rng), TRIES_PER_EPOCH),
        layered(N_("Genetic algorithm"), evolve(network, first_weights, genetic_rng), POPULATION),
    ]


def _run(
    respond: Respond, start: np.ndarray, epochs: Iterable[Epoch], rows: Network, limits: StopLimits
) -> tuple[tuple[Stage, ...], int, Stop]:
    def stage(work: int, weights: np.ndarray) -> Stage:
        return Stage(work, weights, float(np.mean((rows.targets - respond(weights, rows.inputs)) ** 2)))

    stages = [stage(0, start)]
    errors: list[float] = []
    for updates in epochs:
        if len(errors) == limits.epochs:
            half = len(errors) // 2
            is_stuck = half >= 5 and min(errors[half:]) > STALLED * min(errors[:half])
            return tuple(stages), len(errors), Stop.STUCK if is_stuck else Stop.EPOCH_LIMIT
        for weights, cost in updates:
            stages.append(stage(stages[-1].work + cost, weights))
            if stages[-1].error > max(DIVERGED, 10 * stages[0].error):
                return tuple(stages), len(errors) + 1, Stop.DIVERGED
        errors.append(stages[-1].error)
        if errors[-1] <= limits.error:
            return tuple(stages), len(errors), Stop.ERROR_LIMIT
    return tuple(stages), len(errors), Stop.FINISHED
