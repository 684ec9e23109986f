"""One neuron and its examples. Weights are always (w₁ … wₙ, b)."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.learn.exact import NumberLike, Vector, exact, exact_vector


@dataclass(frozen=True)
class Problem:
    """Rows of inputs, each with its target. A target above 0 asks the neuron to fire."""

    inputs: tuple[Vector, ...]
    targets: Vector

    @classmethod
    def of(cls, inputs: Iterable[Iterable[NumberLike]], targets: Iterable[NumberLike]) -> Self:
        try:
            problem = cls(tuple(map(exact_vector, inputs)), exact_vector(targets))
        except TypeError:
            raise InputError(_("Give the inputs as rows of numbers, and one target for each row.")) from None
        if not problem.inputs or len(problem.inputs) != len(problem.targets):
            message = _("Each row of inputs needs one target, but the rows number {rows} and the targets {targets}.")
            raise InputError(message.format(rows=len(problem.inputs), targets=len(problem.targets)))
        if not problem.width or any(len(row) != problem.width for row in problem.inputs):
            raise InputError(_("Every row needs the same number of inputs, and at least one."))
        return problem

    @property
    def width(self) -> int:
        return len(self.inputs[0])

    @property
    def rows(self) -> list[tuple[Vector, Fraction]]:
        return list(zip(self.inputs, self.targets, strict=True))

    def with_bipolar_targets(self) -> Self:
        return self.of(self.inputs, [1 if target > 0 else -1 for target in self.targets])

    @property
    def off(self) -> Fraction:
        """The output of a neuron that doesn't fire: −1 beside bipolar targets, 0 beside binary ones."""
        return Fraction(-1 if min(self.targets) < 0 else 0)


@dataclass(frozen=True)
class Step:
    """One row of a training table."""

    inputs: Vector
    target: Fraction
    change: Vector
    weights: Vector


@dataclass(frozen=True)
class Run:
    """A whole training table."""

    problem: Problem
    rate: Fraction
    start: Vector
    steps: tuple[Step, ...]

    @property
    def weights(self) -> Vector:
        return self.steps[-1].weights

    @property
    def epochs(self) -> int:
        return len(self.steps) // len(self.problem.targets)

    @property
    def converged(self) -> bool:
        """Whether the last epoch, which `epochs` counts too, changed nothing."""
        return not any(any(step.change) for step in self.steps[-len(self.problem.targets) :])


def net_input(weights: Vector, inputs: Vector) -> Fraction:
    """u = Σ wᵢ·xᵢ + b"""
    return sum((w * x for w, x in zip(weights, (*inputs, Fraction(1)), strict=True)), Fraction(0))


def added(weights: Vector, change: Vector) -> Vector:
    return tuple(weight + delta for weight, delta in zip(weights, change, strict=True))


def starting_weights(start: Iterable[NumberLike] | None, problem: Problem) -> Vector:
    weights = (Fraction(0),) * (problem.width + 1) if start is None else exact_vector(start)
    if len(weights) != problem.width + 1:
        message = _("The start needs {needed} numbers, a weight for each input and then the bias, not {given}.")
        raise InputError(message.format(needed=problem.width + 1, given=len(weights)))
    return weights


def checked_rate(rate: NumberLike) -> Fraction:
    if exact(rate) <= 0:
        raise InputError(_("The learning rate must be above 0, not {rate}.").format(rate=rate))
    return exact(rate)


def checked_epochs(epochs: int) -> int:
    if not hasattr(epochs, "__index__") or epochs < 1:
        raise InputError(
            _("The number of epochs must be a whole number from 1 up, not {epochs}.").format(epochs=epochs)
        )
    return epochs
