"""A problem for one neuron, as an exam paper or a link sets it."""

import random
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from nnviz.errors import InputError
from nnviz.i18n import N_, _
from nnviz.learn.delta import train_delta
from nnviz.learn.exact import Vector, exact_vector, lesson_numbers, typed, written, written_vector
from nnviz.learn.gates import ENCODINGS, GATES, gate_name, truth_table
from nnviz.learn.hebb import train_hebb
from nnviz.learn.neuron import Problem, Run, checked_rate
from nnviz.learn.perceptron import train_perceptron
from nnviz.learn.threshold import working_thresholds
from nnviz.lessons.neuron.sheet import neuron_sheet
from nnviz.worked.sheet import Sheet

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
    rule: str = "hebb"  # or "perceptron", or "delta"
    dead_band: Fraction = Fraction(0)

    @property
    def problem(self) -> Problem:
        rows = truth_table(self.outputs, self.encoding).rows
        problem = Problem.of(*zip(*(rows[number - 1] for number in self.order), strict=True))
        return problem if self.rule == "hebb" else problem.with_bipolar_targets()

    def train(self) -> Run:
        inputs, targets = self.problem.inputs, self.problem.targets
        if self.rule == "perceptron":
            return train_perceptron(
                inputs, targets, rate=self.rate, threshold=self.dead_band, start=self.start, max_epochs=self.epochs
            )
        train = train_delta if self.rule == "delta" else train_hebb
        return train(inputs, targets, rate=self.rate, start=self.start, epochs=self.epochs)

    def sheet(self) -> Sheet:
        return neuron_sheet(self.train())

    @property
    def title(self) -> str:
        gate = gate_name(_GATE_OF[self.outputs]) if self.outputs in _GATE_OF else _("Own table")
        return f"{gate} · {_(ENCODING_NAMES[self.encoding])}"

    def statement(self) -> str:
        gate = gate_name(_GATE_OF[self.outputs]) if self.outputs in _GATE_OF else _("this truth table")
        task = _("Train a neuron on {gate}, from the weights {start}, with the learning rate α = {rate}.")
        how = {
            "hebb": _("Fill in the table by Hebb's rule."),
            "perceptron": _("Fill in the table by the perceptron rule, with the dead band θ = {band}."),
            "delta": _("Fill in the table by the delta rule."),
        }
        values = {"start": written_vector(self.start), "rate": written(self.rate), "band": written(self.dead_band)}
        rounding = self.rule == "delta" or any(100 % value.denominator for value in (self.rate, *self.start))
        advice = _("Two decimals are enough.") if rounding else ""
        return f"{task} {how[self.rule]} {advice}".strip().format(gate=gate, **values)

    def link(self) -> dict[str, str]:
        table = {"gate": _GATE_OF[self.outputs]} if self.outputs in _GATE_OF else {"gate": "own", "table": self.outputs}
        return {
            **table,
            "encoding": self.encoding,
            "start": typed(self.start),
            "rate": typed([self.rate]),
            "order": " ".join(map(str, self.order)),
            "epochs": str(self.epochs),
            **({"band": typed([self.dead_band])} if self.rule == "perceptron" else {}),
        }

    @classmethod
    def at_random(cls, rng: random.Random, rule: str = "hebb") -> Self:
        """A two-input problem of the usual difficulty. For Hebb's rule, some θ works."""
        gates = [outputs for outputs in GATES.values() if outputs.count("1") % 2]  # AND, OR and their kin
        rates = exact_vector(["0.1", "0.2", "0.5"] if rule == "delta" else ["1", "0.5", "2"])
        while True:
            start, order = exact_vector(rng.choices([-1, 0, 1], k=3)), tuple(rng.sample(range(1, 5), 4))
            task = cls(rng.choice(gates), rng.choice(list(ENCODINGS)), start, rng.choice(rates), order, rule=rule)
            if rule != "hebb" or working_thresholds(task.problem, task.train().weights):
                return task


def parse_rate(text: str) -> Fraction:
    return checked_rate(lesson_numbers(text, 1)[0])


def parse_order(text: str, rows: int) -> tuple[int, ...]:
    order = lesson_numbers(text, rows)
    if sorted(order) != list(range(1, rows + 1)):
        raise InputError(_("The order must name each of the rows 1 to {rows} once.").format(rows=rows))
    return tuple(map(int, order))
