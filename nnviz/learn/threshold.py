"""The test of a trained neuron: it fires where its net input u reaches the threshold θ."""

import math
from dataclasses import dataclass
from fractions import Fraction

from nnviz.learn.exact import Vector
from nnviz.learn.neuron import Problem, net_input

ThresholdRange = tuple[Fraction | float, Fraction | float]


@dataclass(frozen=True)
class Response:
    """What the neuron makes of one row."""

    inputs: Vector
    target: Fraction
    net: Fraction
    fires: bool

    @property
    def should_fire(self) -> bool:
        return self.target > 0

    @property
    def right(self) -> bool:
        return self.fires == self.should_fire


def fires(net: Fraction, theta: Fraction) -> bool:
    return net >= theta


def responses(problem: Problem, weights: Vector, theta: Fraction = Fraction(0)) -> list[Response]:
    nets = [net_input(weights, inputs) for inputs in problem.inputs]
    return [Response(*row, net, fires(net, theta)) for row, net in zip(problem.rows, nets, strict=True)]


def deciding_rows(problem: Problem, weights: Vector) -> tuple[Response | None, Response | None]:
    """The highest row that must stay off and the lowest that must fire. θ has to come between them."""
    rows = responses(problem, weights)
    return (
        max((row for row in rows if not row.should_fire), key=lambda row: row.net, default=None),
        min((row for row in rows if row.should_fire), key=lambda row: row.net, default=None),
    )


def working_thresholds(problem: Problem, weights: Vector) -> ThresholdRange | None:
    off, on = deciding_rows(problem, weights)
    low, high = off.net if off else -math.inf, on.net if on else math.inf
    return (low, high) if low < high else None


def suggested_threshold(working: ThresholdRange | None) -> Fraction:
    """A θ that works and is easy to check by hand: near the middle of the range, and whole if it can be."""
    if working is None:
        return Fraction(0)
    low, high = working
    if low == -math.inf:
        return Fraction(min(0, math.floor(high)))
    if high == math.inf:
        return Fraction(math.floor(low) + 1)
    middle = Fraction(low + high) / 2
    whole = math.floor(middle + Fraction(1, 2))
    return Fraction(whole) if low < whole <= high else middle
