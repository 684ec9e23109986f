"""The delta rule (Adaline): each change is in proportion to how far the net input misses the target."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import count, islice

from nnviz.learn.exact import NumberLike, Vector
from nnviz.learn.neuron import Problem, Run, Step, added, checked_epochs, checked_rate, net_input, starting_weights

# Exact weights gain digits with every row, so past the epochs that a table shows, they are rounded.
EXACT_EPOCHS, LATER_DECIMALS = 5, 15


def delta_epochs(problem: Problem, weights: Vector, rate: Fraction) -> Iterator[list[Step]]:
    """Yield each epoch's steps, without end."""
    for epoch in count(1):  # 0. Start from the given weights. 1. Repeat until it is time to stop:
        steps = []
        for s, t in problem.rows:  # 2. For each pair (s, t):
            x = (*s, Fraction(1))  # 3. Set the inputs, and a 1 for the bias.
            u = net_input(weights, s)  # 4. Work out the net input.
            change = tuple(rate * (t - u) * x_i for x_i in x)  # 5. wᵢ += α·(t − u)·xᵢ.
            weights = added(weights, change)
            if epoch > EXACT_EPOCHS:
                weights = tuple(round(weight, LATER_DECIMALS) for weight in weights)
            steps.append(Step(s, t, change, weights))
        yield steps  # 6. The caller tests the stop condition.


def train_delta(
    inputs: Iterable[Iterable[NumberLike]],
    targets: Iterable[NumberLike],
    *,
    rate: NumberLike = "0.1",
    start: Iterable[NumberLike] | None = None,
    epochs: int = 1,
) -> Run:
    """Train one linear neuron towards the least-squares fit. `start` and the weights are (w₁ … wₙ, b)."""
    problem, alpha = Problem.of(inputs, targets), checked_rate(rate)
    weights = starting_weights(start, problem)
    passes = islice(delta_epochs(problem, weights, alpha), checked_epochs(epochs))
    return Run(problem, alpha, weights, tuple(step for steps in passes for step in steps))
