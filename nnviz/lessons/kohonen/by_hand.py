"""Kohonen's algorithm on a map small enough to work by hand, with every input's effect on record."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from nnviz.learn.exact import Vector
from nnviz.som.lattice import Lattice
from nnviz.som.online import influence, train_online
from nnviz.som.winners import distances


@dataclass(frozen=True)
class KohonenSetup:
    inputs: tuple[Vector, ...]
    start: tuple[Vector, ...]  # a row of weights for each unit
    rate: Fraction
    radius: Fraction
    decay: Fraction  # what the rate and the radius are multiplied by
    decay_after: str  # "input" or "epoch"
    epochs: int
    map_rows: int = 1
    neighborhood: str = "bubble"

    @property
    def lattice(self) -> Lattice:
        return Lattice(self.map_rows, len(self.start) // self.map_rows, "rect")


@dataclass(frozen=True, eq=False)
class Presentation:
    """One input shown to the map."""

    epoch: int
    index: int
    rate: float
    radius: float
    before: np.ndarray
    squared_distances: np.ndarray
    winner: int
    influence: np.ndarray  # Θ for each unit
    after: np.ndarray


def present_all(setup: KohonenSetup) -> list[Presentation]:
    """Drive the same kernel that trains the large maps, one input at a time."""
    inputs, weights, lattice = np.array(setup.inputs, float), np.array(setup.start, float), setup.lattice
    presentations = []
    for step in range(setup.epochs * len(inputs)):
        epoch, index = divmod(step, len(inputs))
        shrunk = setup.decay ** (step if setup.decay_after == "input" else epoch)
        rate, radius, before = float(setup.rate * shrunk), float(setup.radius * shrunk), weights.copy()
        winner = int(train_online(weights, inputs, [index], [rate], [radius], lattice, setup.neighborhood)[0])
        squared, pulled = (
            distances(inputs[[index]], before)[0] ** 2,
            influence(lattice, winner, radius, setup.neighborhood),
        )
        presentations.append(
            Presentation(epoch + 1, index, rate, radius, before, squared, winner, pulled, weights.copy())
        )
    return presentations
