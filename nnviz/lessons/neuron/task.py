"""A problem for one neuron, as an exam paper or a link sets it."""

import random
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from nnviz.errors import InputError
from nnviz.i18n import N_, _
from nnviz.learn.exact import (
    Vector,
    exact_vector,
    lesson_numbers,
    lesson_rows,
    typed,
    typed_rows,
    written,
    written_vector,
)
from nnviz.learn.gates import ENCODINGS, GATES, gate_name, truth_table
from nnviz.learn.neuron import Problem, Run, checked_rate
from nnviz.learn.threshold import working_thresholds
from nnviz.lessons.neuron.rules import HEBB, RULES, Perceptron, Rule
from nnviz.lessons.neuron.sheet import neuron_sheet
from nnviz.worked.sheet import Sheet

MOST_ROWS, MOST_INPUTS = 16, 9
ENCODING_NAMES = {"binary": N_("Binary"), "bipolar": N_("Bipolar"), "mixed": N_("Bipolar targets only")}
_GATE_OF = {outputs: gate for gate, outputs in GATES.items()}


@dataclass(frozen=True)
class Gate:
    """The rows of a truth table."""

    outputs: str
    encoding: str

    @property
    def title(self) -> str:
        name = gate_name(_GATE_OF[self.outputs]) if self.outputs in _GATE_OF else _("Own table")
        return f"{name} · {_(ENCODING_NAMES[self.encoding])}"

    @property
    def subject(self) -> str:
        return gate_name(_GATE_OF[self.outputs]) if self.outputs in _GATE_OF else _("this truth table")

    def problem(self, rule: Rule) -> Problem:
        problem = truth_table(self.outputs, self.encoding)
        return problem if rule.tunes_threshold else problem.with_bipolar_targets()

    def link(self) -> dict[str, str]:
        table = {"gate": _GATE_OF[self.outputs]} if self.outputs in _GATE_OF else {"gate": "own", "table": self.outputs}
        return table | {"encoding": self.encoding}


@dataclass(frozen=True)
class TypedRows:
    """Any rows, each with its target last."""

    lines: tuple[Vector, ...]

    @property
    def title(self) -> str:
        return _("Any rows")

    @property
    def subject(self) -> str:
        return _("these rows")

    def problem(self, rule: Rule) -> Problem:
        problem = Problem.of([line[:-1] for line in self.lines], [line[-1] for line in self.lines])
        return problem if rule.takes_any_target else problem.with_bipolar_targets()

    def link(self) -> dict[str, str]:
        return {"gate": "rows", "rows": typed_rows(self.lines)}


@dataclass(frozen=True)
class NeuronTask:
    rows: Gate | TypedRows
    start: Vector
    rate: Fraction
    order: tuple[int, ...]  # the rows, counted from 1
    epochs: int = 1
    rule: Rule = HEBB

    @cached_property
    def problem(self) -> Problem:
        rows = self.rows.problem(self.rule).rows
        return Problem.of(*zip(*(rows[number - 1] for number in self.order), strict=True))

    def train(self) -> Run:
        return self.rule.train(self.problem, self.rate, self.start, self.epochs)

    def sheet(self) -> Sheet:
        return neuron_sheet(self.train(), self.rule.response, self.rule.change)

    def statement(self) -> str:
        task = _("Train a neuron on {gate}, from the weights {start}, with the learning rate α = {rate}.")
        return f"{task} {_(self.rule.instruction)}".format(
            gate=self.rows.subject,
            start=written_vector(self.start),
            rate=written(self.rate),
            band=written(self.rule.dead_band or 0),
        )

    def link(self) -> dict[str, str]:
        return {
            "rule": self.rule.key,
            **self.rows.link(),
            "start": typed(self.start),
            "rate": typed([self.rate]),
            "order": " ".join(map(str, self.order)),
            "epochs": str(self.epochs),
            **({} if self.rule.dead_band is None else {"band": typed([self.rule.dead_band])}),
        }

    def at_random(self, rng: random.Random) -> "NeuronTask":
        """A two-input gate of the usual difficulty, for this rule. Where θ is tuned, some θ works."""
        gates = [outputs for outputs in GATES.values() if outputs.count("1") % 2]  # AND, OR and their kin
        rule, rates = RULES[self.rule.key], exact_vector(self.rule.exercise_rates)
        while True:
            start, order = exact_vector(rng.choices([-1, 0, 1], k=3)), tuple(rng.sample(range(1, 5), 4))
            gate = Gate(rng.choice(gates), rng.choice(list(ENCODINGS)))
            task = NeuronTask(gate, start, rng.choice(rates), order, rule=rule)
            if not rule.tunes_threshold or working_thresholds(task.problem, task.train().weights):
                return task


FAUSETTS_PERCEPTRON = NeuronTask(
    Gate(GATES["and"], "mixed"), exact_vector([0, 0, 0]), Fraction(1), (1, 2, 3, 4), 10, Perceptron(Fraction(1, 5))
)


def parse_rows(text: str) -> TypedRows:
    lines = lesson_rows(text, MOST_ROWS, MOST_INPUTS + 1)
    if len(lines[0]) < 2:
        raise InputError(_("Each line needs its inputs, and then its target."))
    return TypedRows(lines)


def parse_rate(text: str) -> Fraction:
    return checked_rate(lesson_numbers(text, 1)[0])


def parse_order(text: str, rows: int) -> tuple[int, ...]:
    order = lesson_numbers(text, rows)
    if sorted(order) != list(range(1, rows + 1)):
        raise InputError(_("The order must name each of the rows 1 to {rows} once.").format(rows=rows))
    return tuple(map(int, order))
