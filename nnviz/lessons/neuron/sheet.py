"""The training table of one neuron, as a sheet. A rule gives the formulas that lead to a change."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from nnviz.i18n import _
from nnviz.learn.exact import operand
from nnviz.learn.neuron import Run
from nnviz.worked.notation import input_names, weight_names
from nnviz.worked.sheet import Formula, Number, Place, Sheet, filled_in

LARGEST_ROUNDING_FACTOR = 10


def neuron_sheet(run: Run, response: Callable[..., dict[str, Formula]], change: Callable[..., Formula]) -> Sheet:
    inputs, weights = [*input_names(run.problem.width), "1"], weight_names(run.problem.width)
    changes = [f"Δ{weight}" for weight in weights]
    values: dict[Place, Number] = {(0, name): value for name, value in zip(weights, run.start, strict=True)}
    formulas: dict[Place, Formula] = {}
    for row, step in enumerate(run.steps, 1):
        cells = (*step.inputs, Fraction(1), step.target, *step.change, *step.weights)
        values |= {(row, name): cell for name, cell in zip([*inputs, "t", *changes, *weights], cells, strict=True)}
        for column, formula in response(row, run.problem.width).items():
            formulas[row, column], values[row, column] = formula, formula.compute(*formula.arguments(values))
        for name, source in zip(changes, inputs, strict=True):
            formulas[row, name] = change(run.rate, row, source)
            if values[row, source] not in (-1, 0, 1):  # The input then multiplies whatever was rounded before it.
                roundings = 1 + min(math.ceil(math.fabs(values[row, source])), LARGEST_ROUNDING_FACTOR)
                formulas[row, name] = replace(formulas[row, name], roundings=roundings)
        formulas |= {(row, weight): _new_weight(row, weight) for weight in weights}
    groups = {
        _("Input"): inputs,
        _("Target"): ["t"],
        _("Response"): list(response(1, run.problem.width)),
        _("Weight change"): changes,
        _("New weights"): weights,
    }
    return Sheet(tuple((heading, tuple(columns)) for heading, columns in groups.items() if columns), values, formulas)


def net_input(row: int, width: int) -> Formula:
    def total(*values: Number) -> Number:
        return sum(map(operator.mul, values[::2], values[1::2]))

    pairs = zip(weight_names(width), [*input_names(width), "1"], strict=True)
    uses = [place for w, x in pairs for place in ((row - 1, w), (row, x))]
    terms = [f"{{{index}}}·{{{index + 1}}}" for index in range(0, len(uses) - 2, 2)] + [f"{{{len(uses) - 2}}}"]
    slips = {_("The bias is forgotten. It is added to the weighted inputs."): lambda *values: total(*values[:-2])}
    return Formula(tuple(uses), total, filled_in(" + ".join(terms)), slips)


def change(rate: Fraction, row: int, source: str, signal: str) -> Formula:
    """Δw = α·x·signal: the target or the miss. A rate of 1 and the bias's input of 1 aren't written."""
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
    return Formula(((row, source), (row, signal)), lambda x, t: rate * x * t, working, slips)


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
