"""A problem for one neuron, as an exam paper or a link sets it."""

import random
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from nnviz.errors import InputError
from nnviz.i18n import N_, _
from nnviz.lessons.neuron_sheet import neuron_sheet
from nnviz.lessons.sheet import Sheet
from nnviz.supervised.exact import Vector, lesson_numbers, typed, written, written_vector
from nnviz.supervised.gates import ENCODINGS, GATES, gate_name, truth_table
from nnviz.supervised.hebb import HebbRun, train_hebb
from nnviz.supervised.neuron import Problem, checked_rate

ENCODING_NAMES = {"binary": N_("Binary"), "bipolar": N_("Bipolar"), "mixed": N_("Bipolar targets only")}
_GATE_OF = {outputs: gate for gate, outputs in GATES.items()}


@dataclass(frozen=True)
class NeuronTask:
    outputs: str
    encoding: str
    start: Vector
    rate: Fraction
    order: tuple[int, ...]  # the truth table's rows, counted from 1
    epochs: int = 1

    @property
    def problem(self) -> Problem:
        rows = truth_table(self.outputs, self.encoding).rows
        return Problem.of(*zip(*(rows[number - 1] for number in self.order), strict=True))

    def train(self) -> HebbRun:
        problem = self.problem
        return train_hebb(problem.inputs, problem.targets, rate=self.rate, start=self.start, epochs=self.epochs)

    def sheet(self) -> Sheet:
        return neuron_sheet(self.train())

    def statement(self) -> str:
        gate = gate_name(_GATE_OF[self.outputs]) if self.outputs in _GATE_OF else _("this truth table")
        return _(
            "Train a neuron on {gate} with Hebb's rule, from the weights {start}, with the learning rate α = {rate}. "
            "Fill in the table, then choose a threshold θ that gets every row right."
        ).format(gate=gate, start=written_vector(self.start), rate=written(self.rate))

    def link(self) -> dict[str, str]:
        table = {"gate": _GATE_OF[self.outputs]} if self.outputs in _GATE_OF else {"gate": "own", "table": self.outputs}
        return table | {
            "encoding": self.encoding,
            "start": typed(self.start),
            "rate": typed([self.rate]),
            "order": " ".join(map(str, self.order)),
            "epochs": str(self.epochs),
        }

    @classmethod
    def at_random(cls, rng: random.Random) -> Self:
        """A two-input problem of the usual difficulty, for which some θ works."""
        gates = [outputs for outputs in GATES.values() if outputs.count("1") % 2]  # AND, OR and their kin
        while True:
            start = tuple(Fraction(rng.randint(-1, 1)) for _weight in range(3))
            rate, order = rng.choice([Fraction(1), Fraction(1, 2), Fraction(2)]), tuple(rng.sample(range(1, 5), 4))
            task = cls(rng.choice(gates), rng.choice(list(ENCODINGS)), start, rate, order)
            if task.train().threshold_range:
                return task


def parse_rate(text: str) -> Fraction:
    return checked_rate(lesson_numbers(text, 1)[0])


def parse_order(text: str, rows: int) -> tuple[int, ...]:
    order = lesson_numbers(text, rows)
    if sorted(order) != list(range(1, rows + 1)):
        raise InputError(_("The order must name each of the rows 1 to {rows} once.").format(rows=rows))
    return tuple(map(int, order))
