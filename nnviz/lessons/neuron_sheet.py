"""The training table of one neuron, as a sheet."""

import operator
from fractions import Fraction

from nnviz.i18n import _
from nnviz.lessons.sheet import Formula, Number, Place, Sheet, filled_in
from nnviz.supervised.exact import operand
from nnviz.supervised.neuron import Run
from nnviz.supervised.notation import input_names, weight_names


def neuron_sheet(run: Run) -> Sheet:
    inputs, weights = [*input_names(run.problem.width), "1"], weight_names(run.problem.width)
    changes = [f"Δ{weight}" for weight in weights]
    values: dict[Place, Number] = {(0, name): value for name, value in zip(weights, run.start, strict=True)}
    formulas: dict[Place, Formula] = {}
    for row, step in enumerate(run.steps, 1):
        cells = (*step.inputs, Fraction(1), step.target, *step.change, *step.weights)
        values |= {(row, name): cell for name, cell in zip([*inputs, "t", *changes, *weights], cells, strict=True)}
        formulas |= {
            (row, change): _change(row, source, run.rate) for change, source in zip(changes, inputs, strict=True)
        }
        formulas |= {(row, weight): _new_weight(row, weight) for weight in weights}
    groups = ((_("Input"), inputs), (_("Target"), ["t"]), (_("Weight change"), changes), (_("New weights"), weights))
    return Sheet(tuple((heading, tuple(columns)) for heading, columns in groups), values, formulas)


def _other_encoding(value: Number) -> Number:
    return value if value > 0 else -1 - value


def _change(row: int, source: str, rate: Fraction) -> Formula:
    """Δw = α·x·t. A rate of 1 and the bias's input of 1 aren't written."""
    factors = [("α", operand(rate))] * (rate != 1) + [(source, "{0}")] * (source != "1") + [("t", "{1}")]
    symbols, numbers = ("·".join(parts) for parts in zip(*factors, strict=True))
    slips = {
        _("The target is in the wrong encoding: 0 and −1 are mixed up."): lambda x, t: rate * x * _other_encoding(t),
        _("The input is in the wrong encoding: 0 and −1 are mixed up."): lambda x, t: rate * _other_encoding(x) * t,
        _("The whole row is in the wrong encoding."): lambda x, t: rate * _other_encoding(x) * _other_encoding(t),
        _("The learning rate is left out."): operator.mul,
    }
    if source == "1":
        slips = {_("The bias is forgotten. It changes like any weight, with an input of 1."): lambda x, t: 0} | slips
    working = symbols if symbols == "t" else f"{symbols} = {numbers}"
    return Formula(((row, source), (row, "t")), lambda x, t: rate * x * t, filled_in(working), slips)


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
