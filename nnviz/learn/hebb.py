"""Hebb's rule: a weight grows when its input and the target agree."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from nnviz.learn.exact import NumberLike
from nnviz.learn.neuron import Problem, Run, Step, added, checked_epochs, checked_rate, starting_weights
from nnviz.learn.threshold import ThresholdRange, working_thresholds


@dataclass(frozen=True)
class HebbRun(Run):
    @property
    def threshold_range(self) -> ThresholdRange | None:
        """(low, high) such that every row is right for low < θ ≤ high, or None if no θ works."""
        return working_thresholds(self.problem, self.weights)


def train_hebb(
    inputs: Iterable[Iterable[NumberLike]],
    targets: Iterable[NumberLike],
    *,
    rate: NumberLike = 1,
    start: Iterable[NumberLike] | None = None,
    epochs: int = 1,
) -> HebbRun:
    """Train one neuron in exact arithmetic. `start` and the resulting weights are (w₁ … wₙ, b)."""
    problem, alpha = Problem.of(inputs, targets), checked_rate(rate)
    steps = []

    weights = first_weights = starting_weights(start, problem)  # 0. Start the weights at zero.
    for s, t in problem.rows * checked_epochs(epochs):  # 1. For each pair (s, t):
        x = (*s, Fraction(1))  # 2. Set the inputs. The bias is the weight of an input that is always 1.
        y = t  # 3. Set the output to the target.
        change = tuple(alpha * x_i * y for x_i in x)  # 4. wᵢ += α·xᵢ·y and b += α·y.
        weights = added(weights, change)
        steps.append(Step(s, t, change, weights))

    return HebbRun(problem, alpha, first_weights, tuple(steps))
