"""LVQ as a sheet: a row for each input, with the distances, the winner and the new weights, and one to classify."""

import math
from collections.abc import Sequence

from nnviz.i18n import _
from nnviz.learn.exact import Vector, operand, written
from nnviz.learn.kohonen import nearest, squared_distance
from nnviz.learn.lvq import LvqRun
from nnviz.worked.nearest import distance_formula, distance_name, weight_names, winner_formula
from nnviz.worked.notation import input_names
from nnviz.worked.sheet import Formula, Number, Place, Sheet


def lvq_sheet(start: Sequence[Vector], run: LvqRun[int], new: Vector) -> Sheet:
    inputs, units = input_names(len(new)), range(len(start))
    squares, weights = list(map(distance_name, units)), [weight_names(unit, len(new)) for unit in units]
    all_weights = [name for names in weights for name in names]
    values: dict[Place, Number] = {}
    formulas: dict[Place, Formula] = {}

    def fill(row: int, names: list[str], cells: Sequence[Number]) -> None:
        values.update({(row, name): float(cell) for name, cell in zip(names, cells, strict=True)})

    def classify(row: int, x: Vector, distances: Vector) -> None:
        winner = nearest(distances)
        fill(row, [*inputs, *squares, "J", "C"], [*x, *distances, winner + 1, run.classes[winner]])
        formulas.update({(row, squares[unit]): distance_formula(row, inputs, weights[unit]) for unit in units})
        formulas[row, "J"], formulas[row, "C"] = winner_formula(row, squares), _class(row, run.classes, winner)

    fill(0, all_weights, sum(start, ()))
    for row, step in enumerate(run.steps, 1):
        classify(row, step.inputs, step.squares)
        fill(row, ["T", "α", *all_weights], [step.target, step.rate, *sum(step.weights, ())])
        for unit in units:
            for source, weight in zip(inputs, weights[unit], strict=True):
                uses = ((row - 1, weight), (row, source), (row, "J"), (row, "C"))
                gap = math.fabs(values[row, source] - values[row - 1, weight])
                rates = float(step.rate), float(run.steps[0].rate)
                formulas[row, weight] = _new_weight(uses, unit + 1, step.target, *rates, gap)
    classify(len(run.steps) + 1, new, tuple(squared_distance(new, w) for w in run.weights))

    groups = [(_("Input"), [*inputs, "T"]), (_("Rate"), ["α"]), (_("Distances"), squares), (_("Winner"), ["J", "C"])]
    groups += [(_("Prototype {number}").format(number=unit + 1), weights[unit]) for unit in units]
    return Sheet(tuple((heading, tuple(columns)) for heading, columns in groups), values, formulas)


def _class(row: int, classes: Sequence[int], right_winner: int) -> Formula:
    def chosen(winner: Number) -> int:
        """The prototype that a student named, if that is a prototype at all."""
        return int(winner) if winner in range(1, len(classes) + 1) else right_winner + 1

    working = _("the class of prototype {number}")
    return Formula(
        ((row, "J"),),
        lambda winner: classes[chosen(winner) - 1],
        lambda winner: working.format(number=chosen(winner)),
        {_("That is the winner's number. C is its class."): lambda winner: winner},
    )


def _new_weight(
    uses: tuple[Place, ...], number: int, target: int, alpha: float, first_rate: float, gap: float
) -> Formula:
    def sign(winner: Number, name: Number) -> int:
        return 0 if winner != number else 1 if name == target else -1

    def working(w: Number, x: Number, winner: Number, name: Number) -> str:
        if not sign(winner, name):
            return _("its old value, since only the winner moves")
        return f"{written(w)} {'+' if name == target else '−'} {written(alpha)}·({written(x)} − {operand(w)})"

    slips = {
        _("The winner should have moved."): lambda w, x, j, c: w,
        _("It moved the wrong way. The winner is pulled closer if C = T, and pushed away if not."): (
            lambda w, x, j, c: w - sign(j, c) * alpha * (x - w)
        ),
        _("The wrong prototype moved. Only the nearest one does, whatever its class."): (
            lambda w, x, j, c: w + alpha * (x - w)
        ),
        _("The old weight is left out. Each row starts from the row above."): (
            lambda w, x, j, c: sign(j, c) * alpha * (x - w)
        ),
        _("The learning rate should have been reduced by now."): (
            lambda w, x, j, c: w + sign(j, c) * first_rate * (x - w)
        ),
    }
    roundings = 2 + math.ceil(gap) * (round(alpha, 2) != alpha)  # A rounded α is multiplied by x − w.
    return Formula(uses, lambda w, x, j, c: w + sign(j, c) * alpha * (x - w), working, slips, roundings)
