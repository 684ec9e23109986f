"""The training table of one neuron, as a sheet. The rules differ only in how they arrive at a change."""

import operator
from fractions import Fraction

from nnviz.i18n import _
from nnviz.learn.delta import DeltaRun
from nnviz.learn.exact import operand, written
from nnviz.learn.neuron import Run
from nnviz.learn.perceptron import PerceptronRun, answer
from nnviz.worked.notation import input_names, weight_names
from nnviz.worked.sheet import Formula, Number, Place, Sheet, filled_in


def neuron_sheet(run: Run) -> Sheet:
    inputs, weights = [*input_names(run.problem.width), "1"], weight_names(run.problem.width)
    changes = [f"Δ{weight}" for weight in weights]
    values: dict[Place, Number] = {(0, name): value for name, value in zip(weights, run.start, strict=True)}
    formulas: dict[Place, Formula] = {}
    for row, step in enumerate(run.steps, 1):
        cells = (*step.inputs, Fraction(1), step.target, *step.change, *step.weights)
        values |= {(row, name): cell for name, cell in zip([*inputs, "t", *changes, *weights], cells, strict=True)}
        for column, formula in _response(run, row, inputs, weights).items():
            formulas[row, column], values[row, column] = formula, formula.compute(*formula.arguments(values))
        formulas |= {(row, change): _change(run, row, source) for change, source in zip(changes, inputs, strict=True)}
        formulas |= {(row, weight): _new_weight(row, weight) for weight in weights}
    groups = {
        _("Input"): inputs,
        _("Target"): ["t"],
        _("Response"): list(_response(run, 1, inputs, weights)),
        _("Weight change"): changes,
        _("New weights"): weights,
    }
    return Sheet(tuple((heading, tuple(columns)) for heading, columns in groups.items() if columns), values, formulas)


def _response(run: Run, row: int, inputs: list[str], weights: list[str]) -> dict[str, Formula]:
    """What the neuron makes of the row before it learns from it. Hebb's rule never asks."""
    if isinstance(run, PerceptronRun):
        return {"u": _net_input(row, inputs, weights), "y": _answer(row, run.threshold)}
    if isinstance(run, DeltaRun):
        miss = Formula(((row, "t"), (row, "u")), operator.sub, filled_in("{0} − {1}"))
        return {"u": _net_input(row, inputs, weights), "t−u": miss}
    return {}


def _net_input(row: int, inputs: list[str], weights: list[str]) -> Formula:
    def total(*values: Number) -> Number:
        return sum(map(operator.mul, values[::2], values[1::2]))

    uses = [place for w, x in zip(weights, inputs, strict=True) for place in ((row - 1, w), (row, x))]
    terms = [f"{{{index}}}·{{{index + 1}}}" for index in range(0, len(uses) - 2, 2)] + [f"{{{len(uses) - 2}}}"]
    slips = {_("The bias is forgotten. It is added to the weighted inputs."): lambda *values: total(*values[:-2])}
    return Formula(tuple(uses), total, filled_in(" + ".join(terms)), slips)


def _answer(row: int, dead_band: Fraction) -> Formula:
    slip = _("Within the dead band, from −θ to θ, the output is 0.")
    slips = {slip: lambda u: 1 if u >= 0 else -1}
    return Formula(((row, "u"),), lambda u: answer(u, dead_band), lambda u: f"f({written(u)})", slips)


def _change(run: Run, row: int, source: str) -> Formula:
    """Δw = α·x·t, or α·x·(t − u) for the delta rule. A rate of 1 and the bias's input of 1 aren't written."""
    rate, signal = run.rate, "t−u" if isinstance(run, DeltaRun) else "t"
    factors = [("α", operand(rate))] * (rate != 1) + [(source, "{0}")] * (source != "1")
    factors.append((signal if signal == "t" else f"({signal})", "{1}"))
    symbols, numbers = ("·".join(parts) for parts in zip(*factors, strict=True))
    slips = {_("The learning rate is left out."): operator.mul}
    if source == "1":
        slips[_("The bias is forgotten. It changes like any weight, with an input of 1.")] = lambda x, t: 0
    slips[_("The input is in the wrong encoding: 0 and −1 are mixed up.")] = lambda x, t: rate * _recoded(x) * t
    if signal == "t":
        slips[_("The target is in the wrong encoding: 0 and −1 are mixed up.")] = lambda x, t: rate * x * _recoded(t)
        slips[_("The whole row is in the wrong encoding.")] = lambda x, t: rate * _recoded(x) * _recoded(t)
    working = filled_in(symbols if len(factors) == 1 else f"{symbols} = {numbers}")
    formula = Formula(((row, source), (row, signal)), lambda x, t: rate * x * t, working, slips)
    return _only_when_wrong(formula, row) if isinstance(run, PerceptronRun) else formula


def _only_when_wrong(change: Formula, row: int) -> Formula:
    slips = {
        _("The output was right, so nothing changes."): lambda x, t, y: change.compute(x, t),
        _("The output was not the target, so every weight changes, the bias too."): lambda x, t, y: 0,
    }
    return Formula(
        (*change.uses, (row, "y")),
        lambda x, t, y: change.compute(x, t) if y != t else 0,
        lambda x, t, y: change.working(x, t) if y != t else "",
        slips,
    )


def _recoded(value: Number) -> Number:
    """The same truth value in the other encoding."""
    return value if value > 0 else -1 - value


def _new_weight(row: int, weight: str) -> Formula:
    forgotten = (
        _("The bias is forgotten: its change must be added too.") if weight == "b" else _("The change isn't added.")
    )
    slips = {
        forgotten: lambda old, change: old,
        _("The change is subtracted. Add it, with its own sign."): operator.sub,
        _("The old weight is left out. Each row starts from the row above."): lambda old, change: change,
    }
    return Formula(((row - 1, weight), (row, f"Δ{weight}")), operator.add, filled_in("{0} + {1}"), slips)
