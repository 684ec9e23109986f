"""Kohonen's rule: the neuron nearest to an input moves towards it, and so do its neighbours on the map."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from nnviz.learn.exact import Vector


@dataclass(frozen=True)
class KohonenStep:
    """One input shown to the map. `squares`, `shares` and `weights` have an entry for each neuron."""

    inputs: Vector
    rate: Fraction
    radius: Fraction
    squares: Vector
    winner: int
    shares: Vector  # Θ
    weights: tuple[Vector, ...]


def train_kohonen(
    inputs: Sequence[Vector],
    start: Sequence[Vector],
    apart: Sequence[Sequence[float]],
    *,
    rate: Fraction,
    radius: Fraction,
    rate_decay: Fraction,
    radius_decay: Fraction,
    decay_after: str = "epoch",  # or "input"
    neighborhood: str = "bubble",  # or "gaussian"
    epochs: int = 1,
) -> list[KohonenStep]:
    """Train in exact arithmetic. `start` has a row for each neuron, and `apart[j][k]` is a distance on the map."""
    steps = []

    weights = tuple(start)  # 1. Start the weights.
    alpha, sigma = rate, radius  # 2. Set the learning rate and the radius.
    for _epoch in range(epochs):  # 3. Repeat until it is time to stop:
        for number, x in enumerate(inputs, 1):  # 4. For each input:
            squares = tuple(squared_distance(x, w) for w in weights)  # 5. Measure the distance to every neuron.
            winner = nearest(squares)  # 6. Find the winner.
            shares = tuple(influence(d, sigma, neighborhood) for d in apart[winner])  # 7. Update it and its neighbours.
            weights = tuple(pulled(w, x, theta * alpha) for w, theta in zip(weights, shares, strict=True))
            steps.append(KohonenStep(x, alpha, sigma, squares, winner, shares, weights))
            if decay_after == "input" or number == len(inputs):  # 8. Reduce the rate and the radius.
                alpha, sigma = alpha * rate_decay, sigma * radius_decay

    return steps  # 9. Stop at the epoch limit.


def squared_distance(x: Vector, w: Vector) -> Fraction:
    """The squares rank the neurons just as the distances do."""
    return sum(((x_i - w_i) ** 2 for x_i, w_i in zip(x, w, strict=True)), Fraction(0))


def nearest(squares: Vector) -> int:
    """Counted from 0. A tie goes to the first."""
    return squares.index(min(squares))


def influence(distance: float, radius: Fraction | float, neighborhood: str) -> Fraction:
    """Θ for a neuron this far from the winner on the map: 1 within the radius, or a bell curve as wide as it."""
    if neighborhood == "gaussian" and (spread := 2 * float(radius) ** 2):
        return Fraction(math.exp(-(distance**2) / spread))
    return Fraction(distance <= radius)


def pulled(w: Vector, x: Vector, share: Fraction) -> Vector:
    """w + share·(x − w)"""
    return tuple(w_i + share * (x_i - w_i) for w_i, x_i in zip(w, x, strict=True))
