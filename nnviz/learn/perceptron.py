"""The perceptron rule: Hebb's change, made only when the neuron's answer is wrong."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.learn.exact import NumberLike, Vector, exact
from nnviz.learn.neuron import Problem, Run, Step, added, checked_epochs, checked_rate, net_input, starting_weights


def answer(net: Fraction | float, dead_band: Fraction) -> int:
    """1 above the dead band, −1 below it, and 0, undecided, within it."""
    return 1 if net > dead_band else -1 if net < -dead_band else 0


def perceptron_epochs(problem: Problem, weights: Vector, rate: Fraction, dead_band: Fraction) -> Iterator[list[Step]]:
    """Yield each epoch's steps, until an epoch changes nothing."""
    changed = True  # 0. Start from the given weights.
    while changed:  # 1. Repeat until it is time to stop:
        steps = []
        for s, t in problem.rows:  # 2. For each pair (s, t):
            x = (*s, Fraction(1))  # 3. Set the inputs, and a 1 for the bias.
            y = answer(net_input(weights, s), dead_band)  # 4. Work out the neuron's answer.
            change = tuple(rate * x_i * t if y != t else Fraction(0) for x_i in x)  # 5. If it is wrong, wᵢ += α·xᵢ·t.
            weights = added(weights, change)
            steps.append(Step(s, t, change, weights))
        changed = any(any(step.change) for step in steps)  # 6. Stop if no weight has changed.
        yield steps


def train_perceptron(
    inputs: Iterable[Iterable[NumberLike]],
    targets: Iterable[NumberLike],
    *,
    rate: NumberLike = 1,
    threshold: NumberLike = 0,
    start: Iterable[NumberLike] | None = None,
    max_epochs: int = 100,
) -> Run:
    """Fausett's perceptron, in exact arithmetic. It answers 0 where its net input is within ±`threshold`."""
    problem, alpha, dead_band = Problem.of(inputs, targets), checked_rate(rate), exact(threshold)
    if not set(problem.targets) <= {-1, 1}:
        raise InputError(_("The perceptron needs the targets 1 and −1, because its output 0 means “undecided”."))
    if dead_band < 0:
        raise InputError(_("The dead band θ can't be negative, as {threshold} is.").format(threshold=threshold))
    weights = starting_weights(start, problem)
    epochs = islice(perceptron_epochs(problem, weights, alpha, dead_band), checked_epochs(max_epochs))
    return Run(problem, alpha, weights, tuple(step for steps in epochs for step in steps))
