"""A Kohonen problem, as an exam paper or a link sets it."""

import random
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from nnviz.i18n import _
from nnviz.learn.exact import Vector, lesson_rows, typed, typed_rows
from nnviz.learn.kohonen import KohonenStep, train_kohonen
from nnviz.lessons.kohonen.sheet import kohonen_sheet
from nnviz.som.lattice import Lattice
from nnviz.worked.sheet import Sheet

MAX_ROWS, MAX_WIDTH, MAX_EPOCHS = 9, 6, 4
CLEAR_LEAD = Fraction("0.08")  # In an exercise the winner leads by this much, so that rounding can't change it.


@dataclass(frozen=True)
class KohonenTask:
    inputs: tuple[Vector, ...]
    start: tuple[Vector, ...]  # a row of weights for each neuron
    rate: Fraction
    radius: Fraction
    rate_decay: Fraction  # what the rate is multiplied by
    radius_decay: Fraction
    decay_after: str  # "input" or "epoch"
    epochs: int
    map_rows: int = 1
    neighborhood: str = "bubble"

    @property
    def lattice(self) -> Lattice:
        return Lattice(self.map_rows, len(self.start) // self.map_rows, "rect")

    @property
    def apart(self) -> list[list[float]]:
        return [distances.tolist() for distances in map(self.lattice.distances_from, range(len(self.start)))]

    def train(self) -> list[KohonenStep]:
        return train_kohonen(
            self.inputs,
            self.start,
            self.apart,
            rate=self.rate,
            radius=self.radius,
            rate_decay=self.rate_decay,
            radius_decay=self.radius_decay,
            decay_after=self.decay_after,
            neighborhood=self.neighborhood,
            epochs=self.epochs,
        )

    def sheet(self) -> Sheet:
        return kohonen_sheet(self.start, self.train(), self.apart, self.neighborhood)

    def statement(self) -> str:
        task = _("For each input, find the squared distances D², the winner J and every neuron's new weights.")
        if self.radius == 0:
            return f"{task} " + _("Only the winner moves.")
        layout = _("The neurons lie on a {rows} × {cols} map.").format(rows=self.map_rows, cols=self.lattice.cols)
        if self.neighborhood == "gaussian":
            moving = _("One at the distance d from the winner on the map moves by Θ·α·(x − w), with Θ = exp(−d²/2R²).")
        else:
            moving = _("The winner moves, and so does every neuron within the radius R of it on the map.")
        return f"{task} {layout} {moving}"

    def link(self) -> dict[str, str]:
        return {
            "inputs": typed_rows(self.inputs),
            "start": typed_rows(self.start),
            "rate": typed([self.rate]),
            "radius": typed([self.radius]),
            "rate_decay": typed([self.rate_decay]),
            "radius_decay": typed([self.radius_decay]),
            "after": self.decay_after,
            "epochs": str(self.epochs),
            "map_rows": str(self.map_rows),
            "neighborhood": self.neighborhood,
        }

    @classmethod
    def at_random(cls, rng: random.Random) -> Self:
        """Three inputs and two neurons, both of which win, and never narrowly."""
        while True:
            corners = [tuple(Fraction(int(bit)) for bit in f"{number:03b}") for number in rng.sample(range(1, 8), 3)]
            start = tuple(tuple(Fraction(rng.randint(1, 9), 10) for _input in range(3)) for _unit in range(2))
            rate = Fraction(rng.choice([4, 5, 6, 8]), 10)
            task = cls(tuple(corners), start, rate, Fraction(0), Fraction(1, 2), Fraction(1, 2), "epoch", 1)
            steps = task.train()
            leads = [abs(step.squares[0] - step.squares[1]) for step in steps]
            if min(leads) >= CLEAR_LEAD and len({step.winner for step in steps}) == 2:
                return task


def parse_rows(text: str, width: int | None = None) -> tuple[Vector, ...]:
    return lesson_rows(text, MAX_ROWS, MAX_WIDTH, width)


PRESETS = {
    "colours": KohonenTask(
        parse_rows("1 0 0\n0 1 0\n0 0 1"),
        parse_rows("0.7 0.5 0.4\n0.4 0.4 0.6\n0.5 0.6 0.5\n0.4 0.7 0.3"),
        rate=Fraction(1, 2),
        radius=Fraction(3, 2),
        rate_decay=Fraction(9, 10),
        radius_decay=Fraction(9, 10),
        decay_after="input",
        epochs=3,
    ),
    "fausett": KohonenTask(
        parse_rows("1 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 1"),
        parse_rows("0.2 0.6 0.5 0.9\n0.8 0.4 0.7 0.3"),
        rate=Fraction(3, 5),
        radius=Fraction(0),
        rate_decay=Fraction(1, 2),
        radius_decay=Fraction(1, 2),
        decay_after="epoch",
        epochs=2,
    ),
    "grid": KohonenTask(
        parse_rows("0 0\n1 1\n1 0\n0 1"),
        parse_rows("0.4 0.3\n0.6 0.4\n0.3 0.6\n0.6 0.7"),
        rate=Fraction(2, 5),
        radius=Fraction(1),
        rate_decay=Fraction(1, 2),
        radius_decay=Fraction(1, 2),
        decay_after="epoch",
        epochs=3,
        map_rows=2,
    ),
}
