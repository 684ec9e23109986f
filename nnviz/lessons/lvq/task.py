"""An LVQ problem, as an exam paper or a link sets it."""

import random
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.learn.exact import Vector, exact_vector, lesson_rows, typed, typed_rows
from nnviz.learn.kohonen import squared_distance
from nnviz.learn.lvq import LvqRun, train_lvq
from nnviz.lessons.lvq.sheet import lvq_sheet
from nnviz.wording import listed
from nnviz.worked.sheet import Sheet

MAX_ROWS, MAX_PROTOTYPES, MAX_WIDTH, MAX_EPOCHS = 12, 6, 6, 4
CLEAR_LEAD = Fraction(1, 2)  # In an exercise the winner leads by this much, so that rounding can't change it.

Rows = tuple[Vector, ...]  # each ends with its class


@dataclass(frozen=True)
class LvqTask:
    rows: Rows
    start: Rows
    rate: Fraction
    decay: Fraction  # what the rate is multiplied by after each epoch
    epochs: int
    new: Vector  # to classify after training

    @property
    def inputs(self) -> Rows:
        return tuple(row[:-1] for row in self.rows)

    @property
    def prototypes(self) -> Rows:
        return tuple(row[:-1] for row in self.start)

    def train(self) -> LvqRun[int]:
        return train_lvq(
            self.inputs,
            classes_of(self.rows),
            start=self.prototypes,
            start_classes=classes_of(self.start),
            rate=self.rate,
            decay=self.decay,
            epochs=self.epochs,
        )

    def sheet(self) -> Sheet:
        return lvq_sheet(self.prototypes, self.train(), self.new)

    def statement(self) -> str:
        return _(
            "The prototypes have the classes {classes}, in that order. For each input of class T, find the squared "
            "distances D², the winner J, its class C and the new weights. In the last row, only classify the input."
        ).format(classes=listed(map(str, classes_of(self.start))))

    def link(self) -> dict[str, str]:
        return {
            "rows": typed_rows(self.rows),
            "start": typed_rows(self.start),
            "rate": typed([self.rate]),
            "decay": typed([self.decay]),
            "epochs": str(self.epochs),
            "new": typed(self.new),
        }

    @classmethod
    def at_random(cls, rng: random.Random) -> Self:
        """Three inputs and two prototypes that both win, with a pull, a push and no narrow win."""
        while True:
            *points, new = (exact_vector(divmod(number, 5)) for number in rng.sample(range(25), 6))
            classes = exact_vector([1, 2, *rng.choices([1, 2], k=3)])
            rows = tuple((*point, name) for point, name in zip(points, classes, strict=True))
            task = cls(rows[2:], rows[:2], Fraction(rng.choice([1, 2, 5]), 10), Fraction(1), 1, new)
            run = task.train()
            squares = [*(step.squares for step in run.steps), [squared_distance(new, w) for w in run.weights]]
            is_varied = len({step.right for step in run.steps}) == len({step.winner for step in run.steps}) == 2
            if is_varied and all(abs(a - b) >= CLEAR_LEAD for a, b in squares):
                return task


def classes_of(rows: Rows) -> list[int]:
    return [int(row[-1]) for row in rows]


def parse_rows(text: str, most_rows: int = MAX_ROWS, width: int | None = None) -> Rows:
    rows = lesson_rows(text, most_rows, MAX_WIDTH + 1, width)
    if len(rows[0]) < 2 or any(row[-1].denominator != 1 for row in rows):
        raise InputError(_("Each line needs a vector, and then its class as a whole number."))
    if len(set(classes_of(rows))) > MAX_PROTOTYPES:
        raise InputError(_("There can be up to {most} classes.").format(most=MAX_PROTOTYPES))
    return rows


PRESETS = {
    "xor": LvqTask(
        parse_rows("1 -1 2; 1 1 1; -1 1 2; -1 -1 1"),
        parse_rows("-0.543 0.84 1; -0.969 -0.249 1; 0.997 0.094 2; 0.456 0.954 2"),
        rate=Fraction(1, 2),
        decay=Fraction(1),
        epochs=3,
        new=exact_vector([0.6, -0.4]),
    ),
    "fausett": LvqTask(
        parse_rows("0 0 1 1 2; 1 0 0 0 1; 0 1 1 0 2"),
        parse_rows("1 1 0 0 1; 0 0 0 1 2"),
        rate=Fraction(1, 10),
        decay=Fraction(1, 2),
        epochs=1,
        new=exact_vector([0, 1, 0, 1]),
    ),
    "three": LvqTask(
        parse_rows("1 2 1; 6 2 2; 4 4 3; 2 1 1; 7 1 2; 4 7 3"),
        parse_rows("3 3 1; 6 4 2; 2 6 3"),
        rate=Fraction(1, 2),
        decay=Fraction(1, 2),
        epochs=2,
        new=exact_vector([5, 5]),
    ),
}
