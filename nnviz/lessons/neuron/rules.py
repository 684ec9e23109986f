"""The rules that train one neuron. Each is one record of its training, formulas, likely slips and wording."""

import operator
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from nnviz.errors import InputError
from nnviz.i18n import N_, _, ngettext
from nnviz.learn.delta import EXACT_EPOCHS, train_delta
from nnviz.learn.exact import Vector, written
from nnviz.learn.hebb import train_hebb
from nnviz.learn.neuron import Problem, Run, Step
from nnviz.learn.perceptron import answer, perceptron_epochs, train_perceptron
from nnviz.lessons.neuron.sheet import change, net_input
from nnviz.worked.sheet import Formula, filled_in

PERCEPTRON_ROWS = 120  # The perceptron's table runs until its weights repeat, or is this long.
LARGEST_WEIGHT = 1e300  # The pictures are drawn in floats.


@dataclass(frozen=True)
class Rule(ABC):
    dead_band: Fraction | None = None  # None for a rule that has no such setting

    key = name = instruction = summary = ""
    signal = "t"  # the column that the input is multiplied by
    usual_rate, exercise_rates = "1", ("1", "0.5", "2")
    tunes_threshold = False  # Then θ is chosen after training, and a gate's target can be 0.
    takes_any_target = True

    @abstractmethod
    def train(self, problem: Problem, rate: Fraction, start: Vector, epochs: int) -> Run: ...

    @abstractmethod
    def remark(self, step: Step) -> str: ...

    def most_epochs(self, rows: int) -> int:
        return EXACT_EPOCHS

    def usual_epochs(self, problem: Problem, rate: Fraction, start: Vector) -> int:
        return 1

    def response(self, row: int, width: int) -> dict[str, Formula]:
        """What the neuron makes of the row before it learns from it."""
        return {}

    def change(self, rate: Fraction, row: int, source: str) -> Formula:
        return change(rate, row, source, self.signal)

    def definitions(self) -> list[list[str]]:
        return []

    def ending(self, run: Run) -> str:
        return _(self.summary)


class Hebb(Rule):
    key, name = "hebb", N_("Hebb")
    instruction = N_("Fill in the table by Hebb's rule.")
    summary = N_("For each row, add input × target to every weight.")
    tunes_threshold = True

    def train(self, problem: Problem, rate: Fraction, start: Vector, epochs: int) -> Run:
        return train_hebb(problem.inputs, problem.targets, rate=rate, start=start, epochs=epochs)

    def remark(self, step: Step) -> str:
        if step.target == 0:
            return _("The target is 0, so every change is 0: this row teaches nothing.")
        if step.target > 0:
            return _("The target is positive, so the inputs are added to the weights.")
        return _("The target is negative, so the inputs are subtracted from the weights.")


@dataclass(frozen=True)
class Perceptron(Rule):
    dead_band: Fraction = Fraction(0)

    key, name = "perceptron", N_("Perceptron")
    instruction = N_("Fill in the table by the perceptron rule, with the dead band θ = {band}.")
    summary = N_("Where the output y is not the target, add input × target to every weight.")
    takes_any_target = False

    def train(self, problem: Problem, rate: Fraction, start: Vector, epochs: int) -> Run:
        inputs, targets = problem.inputs, problem.targets
        return train_perceptron(inputs, targets, rate=rate, threshold=self.dead_band, start=start, max_epochs=epochs)

    def most_epochs(self, rows: int) -> int:
        return PERCEPTRON_ROWS // rows

    def usual_epochs(self, problem: Problem, rate: Fraction, start: Vector) -> int:
        """Once an epoch ends at weights that one began with, the perceptron has converged or goes round for ever."""
        seen, most = [start], self.most_epochs(len(problem.targets))
        for steps in islice(perceptron_epochs(problem, start, rate, self.dead_band), most - 1):
            if steps[-1].weights in seen:
                break
            seen.append(steps[-1].weights)
        return len(seen)

    def response(self, row: int, width: int) -> dict[str, Formula]:
        slips = {_("Within the dead band, from −θ to θ, the output is 0."): lambda u: 1 if u >= 0 else -1}
        output = Formula(((row, "u"),), lambda u: answer(u, self.dead_band), lambda u: f"f({written(u)})", slips)
        return {"u": net_input(row, width), "y": output}

    def change(self, rate: Fraction, row: int, source: str) -> Formula:
        always = super().change(rate, row, source)
        slips = {
            _("The output was right, so nothing changes."): lambda x, t, y: always.compute(x, t),
            _("The output was not the target, so every weight changes, the bias too."): lambda x, t, y: 0,
        }
        return Formula(
            (*always.uses, (row, "y")),
            lambda x, t, y: always.compute(x, t) if y != t else 0,
            lambda x, t, y: always.working(x, t) if y != t else "",
            slips,
        )

    def definitions(self) -> list[list[str]]:
        band = written(self.dead_band)
        return [[f"u > {band}: y = 1", f"u < {written(-self.dead_band)}: y = −1", f"|u| ≤ {band}: y = 0"]]

    def remark(self, step: Step) -> str:
        if any(step.change):
            return _("The output is not the target, so the weights change.")
        return _("The output is the target, so nothing changes.")

    def ending(self, run: Run) -> str:
        if run.converged:
            return _("Epoch {epochs} changed nothing, so training stopped.").format(epochs=run.epochs)
        rows = len(run.problem.targets)
        if run.weights in [run.start, *(step.weights for step in run.steps[rows - 1 : -1 : rows])]:
            return _("The weights are back where an epoch began, so training would go round for ever.")
        return ngettext(
            "The weights were still changing at the limit of {epochs} epoch.",
            "The weights were still changing at the limit of {epochs} epochs.",
            run.epochs,
        ).format(epochs=run.epochs)


class Delta(Rule):
    key, name = "delta", N_("Delta rule")
    instruction = N_("Fill in the table by the delta rule.")
    summary = N_("For each row, add input × miss to every weight. The miss is the target minus u.")
    signal = "t−u"
    usual_rate, exercise_rates = "0.1", ("0.1", "0.2", "0.5")

    def train(self, problem: Problem, rate: Fraction, start: Vector, epochs: int) -> Run:
        run = train_delta(problem.inputs, problem.targets, rate=rate, start=start, epochs=epochs)
        if any(abs(weight) > LARGEST_WEIGHT for step in run.steps for weight in step.weights):
            raise InputError(_("The weights grow too large to show. Lower the learning rate, or scale the inputs."))
        return run

    def response(self, row: int, width: int) -> dict[str, Formula]:
        miss = Formula(((row, "t"), (row, "u")), operator.sub, filled_in("{0} − {1}"))
        return {"u": net_input(row, width), self.signal: miss}

    def remark(self, step: Step) -> str:
        return _("Each weight moves so as to bring u nearer to the target.")

    def ending(self, run: Run) -> str:
        if all(run.rate * (1 + sum(x * x for x in row)) <= 2 for row in run.problem.inputs):
            return _(self.summary)
        return _("This rate is too high: a step overshoots by more than it corrects, so the weights can grow for ever.")


HEBB, PERCEPTRON, DELTA = Hebb(), Perceptron(), Delta()
RULES = {rule.key: rule for rule in (HEBB, PERCEPTRON, DELTA)}
