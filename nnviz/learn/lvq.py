"""Learning vector quantization: the nearest prototype moves towards an input of its own class, and away from others."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.learn.exact import NumberLike, Vector, exact
from nnviz.learn.kohonen import nearest, pulled, squared_distance
from nnviz.learn.neuron import checked_epochs, checked_rate
from nnviz.learn.rows import checked_rows

Class = TypeVar("Class", bound=Hashable)

LONGEST_DENOMINATOR = 10**30  # Exact digits pile up at every step. No table worked by hand gets this far.


@dataclass(frozen=True)
class LvqStep(Generic[Class]):
    """One input shown. `squares` and `weights` have an entry for each prototype, and `winner` counts from 0."""

    inputs: Vector
    target: Class
    rate: Fraction
    squares: Vector
    winner: int
    right: bool
    weights: tuple[Vector, ...]


@dataclass(frozen=True)
class LvqRun(Generic[Class]):
    classes: tuple[Class, ...]  # of the prototypes
    steps: tuple[LvqStep[Class], ...]

    @property
    def weights(self) -> tuple[Vector, ...]:
        return self.steps[-1].weights

    def classify(self, inputs: Iterable[NumberLike]) -> Class:
        """The class of the nearest prototype."""
        (x,) = checked_rows("inputs", [inputs], width=len(self.weights[0]))
        return self.classes[nearest(tuple(squared_distance(x, w) for w in self.weights))]


def train_lvq(
    inputs: Iterable[Iterable[NumberLike]],
    classes: Iterable[Class],
    *,
    start: Iterable[Iterable[NumberLike]],
    start_classes: Iterable[Class],
    rate: NumberLike,
    decay: NumberLike = 1,
    epochs: int = 1,
) -> LvqRun[Class]:
    """Train in exact arithmetic. `start` has a line for each prototype. Each epoch multiplies the rate by `decay`."""
    targets, labels = tuple(classes), tuple(start_classes)
    rows = checked_rows("inputs", inputs, count=len(targets))
    check_classes(targets, labels)
    if not 0 <= exact(decay) <= 1:
        raise InputError(_("“{text}” should be from {low} to {high}.").format(text=decay, low=0, high=1))
    steps = []

    weights = list(checked_rows("start", start, count=len(labels), width=len(rows[0])))  # 0. Start the prototypes,
    alpha = checked_rate(rate)  # and the learning rate.
    for _epoch in range(checked_epochs(epochs)):  # 1. Repeat until it is time to stop:
        for x, target in zip(rows, targets, strict=True):  # 2. For each input:
            squares = tuple(squared_distance(x, w) for w in weights)  # 3. Find the nearest prototype.
            winner = nearest(squares)
            right = labels[winner] == target  # 4. Pull it closer if its class is right, and else push it away.
            weights[winner] = _shortened(pulled(weights[winner], x, alpha if right else -alpha))
            steps.append(LvqStep(x, target, alpha, squares, winner, right, tuple(weights)))
        (alpha,) = _shortened((alpha * exact(decay),))  # 5. Reduce the rate.

    return LvqRun(labels, tuple(steps))  # 6. Stop at the epoch limit.


def check_classes(targets: Iterable[Hashable], labels: tuple[Hashable, ...]) -> None:
    for target in targets:
        if target not in labels:
            raise InputError(_("Class {name} has no prototype.").format(name=target))


def _shortened(values: Vector) -> Vector:
    return tuple(value.limit_denominator(LONGEST_DENOMINATOR) for value in values)
