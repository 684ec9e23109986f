"""A problem for one neuron, as an exam paper or a link sets it."""

import random
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from nnviz.errors import InputError
from nnviz.i18n import N_, _
from nnviz.learn.exact import Vector, exact_vector, lesson_numbers, typed, written, written_vector
from nnviz.learn.gates import ENCODINGS, GATES, gate_name, truth_table
from nnviz.learn.neuron import Problem, Run, checked_rate
from nnviz.learn.threshold import working_thresholds
from nnviz.lessons.neuron.rules import HEBB, Rule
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
    rule: Rule = HEBB

    @property
    def problem(self) -> Problem:
        rows = truth_table(self.outputs, self.encoding).rows
        problem = Problem.of(*zip(*(rows[number - 1] for number in self.order), strict=True))
        return problem if self.rule.tunes_threshold else problem.with_bipolar_targets()

    def train(self) -> Run:
        return self.rule.train(self.problem, self.rate, self.start, self.epochs)

    def sheet(self) -> Sheet:
        return neuron_sheet(self.train(), self.rule.response, self.rule.change)

    @property
    def title(self) -> str:
        gate = gate_name(_GATE_OF[self.outputs]) if self.outputs in _GATE_OF else _("Own table")
        return f"{gate} · {_(ENCODING_NAMES[self.encoding])}"

    def statement(self) -> str:
        gate = gate_name(_GATE_OF[self.outputs]) if self.outputs in _GATE_OF else _("this truth table")
        task = _("Train a neuron on {gate}, from the weights {start}, with the learning rate α = {rate}.")
        values = {
            "start": written_vector(self.start),
            "rate": written(self.rate),
            "band": written(self.rule.dead_band or 0),
        }
        rounding = self.rule.needs_rounding or any(100 % value.denominator for value in (self.rate, *self.start))
        advice = _("Two decimals are enough.") if rounding else ""
        return f"{task} {_(self.rule.instruction)} {advice}".strip().format(gate=gate, **values)

    def link(self) -> dict[str, str]:
        table = {"gate": _GATE_OF[self.outputs]} if self.outputs in _GATE_OF else {"gate": "own", "table": self.outputs}
        return {
            **table,
            "encoding": self.encoding,
            "start": typed(self.start),
            "rate": typed([self.rate]),
            "order": " ".join(map(str, self.order)),
            "epochs": str(self.epochs),
            **({} if self.rule.dead_band is None else {"band": typed([self.rule.dead_band])}),
        }

    @classmethod
    def at_random(cls, rng: random.Random, rule: Rule = HEBB) -> Self:
        """A two-input problem of the usual difficulty. Where θ is tuned, some θ works."""
        gates = [outputs for outputs in GATES.values() if outputs.count("1") % 2]  # AND, OR and their kin
        rates = exact_vector(rule.exercise_rates)
        while True:
            start, order = exact_vector(rng.choices([-1, 0, 1], k=3)), tuple(rng.sample(range(1, 5), 4))
            task = cls(rng.choice(gates), rng.choice(list(ENCODINGS)), start, rng.choice(rates), order, rule=rule)
            if not rule.tunes_threshold or working_thresholds(task.problem, task.train().weights):
                return task


def parse_rate(text: str) -> Fraction:
    return checked_rate(lesson_numbers(text, 1)[0])


def parse_order(text: str, rows: int) -> tuple[int, ...]:
    order = lesson_numbers(text, rows)
    if sorted(order) != list(range(1, rows + 1)):
        raise InputError(_("The order must name each of the rows 1 to {rows} once.").format(rows=rows))
    return tuple(map(int, order))
