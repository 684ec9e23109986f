"""Kohonen's table as a sheet: a row for each input, with the distances, the winner J and every unit's new weights."""

from collections.abc import Sequence

from nnviz.i18n import _
from nnviz.learn.exact import Vector, operand, written
from nnviz.learn.kohonen import KohonenStep, influence
from nnviz.worked.nearest import distance_formula, distance_name, weight_names, winner_formula
from nnviz.worked.notation import input_names
from nnviz.worked.sheet import Formula, Number, Place, Sheet


def kohonen_sheet(start: Sequence[Vector], steps: list[KohonenStep], apart: list[list[float]], shape: str) -> Sheet:
    inputs, units = input_names(len(start[0])), range(len(start))
    squares, weights = list(map(distance_name, units)), [weight_names(unit, len(inputs)) for unit in units]
    all_weights = [name for names in weights for name in names]
    settings = ["α", "R"] if steps[0].radius else ["α"]
    values: dict[Place, Number] = dict(zip(((0, name) for name in all_weights), sum(start, ()), strict=True))
    formulas: dict[Place, Formula] = {}
    for row, step in enumerate(steps, 1):
        given = (*step.inputs, step.rate, step.radius)[: len(inputs) + len(settings)]
        cells = (*given, *step.squares, step.winner + 1, *sum(step.weights, ()))
        names = [*inputs, *settings, *squares, "J", *all_weights]
        values |= {(row, name): float(cell) for name, cell in zip(names, cells, strict=True)}
        formulas |= {(row, squares[unit]): distance_formula(row, inputs, weights[unit]) for unit in units}
        formulas[row, "J"] = winner_formula(row, squares)
        for unit in units:
            shares = [float(influence(distance, step.radius, shape)) for distance in apart[unit]]
            for source, weight in zip(inputs, weights[unit], strict=True):
                uses = ((row - 1, weight), (row, source), (row, "J"))
                formulas[row, weight] = _new_weight(uses, step, shares, float(steps[0].rate))
    groups = [
        (_("Input"), inputs),
        (_("Rate, radius") if settings[1:] else _("Rate"), settings),
        (_("Distances"), squares),
        (_("Winner"), ["J"]),
    ]
    groups += [(_("Neuron {number}").format(number=unit + 1), weights[unit]) for unit in units]
    return Sheet(tuple((heading, tuple(columns)) for heading, columns in groups), values, formulas)


def _new_weight(uses: tuple[Place, ...], step: KohonenStep, shares: list[float], first_rate: float) -> Formula:
    def pull(winner: Number) -> float:
        """This neuron's Θ around the winner that a student chose, if that is a neuron at all."""
        return shares[int(winner) - 1 if winner in range(1, len(shares) + 1) else step.winner]

    def working(w: Number, x: Number, winner: Number) -> str:
        theta = "" if pull(winner) == 1 else f"{written(pull(winner))}·"
        return f"{written(w)} + {theta}{written(alpha)}·({written(x)} − {operand(w)})"

    alpha = float(step.rate)
    slips = {
        _("The wrong neuron moved. Only the winner and its neighbours do."): lambda w, x, j: w + alpha * (x - w),
        _("This neuron should have moved, as the winner or its neighbour."): lambda w, x, j: w,
        _("The sign is wrong: the difference is input minus weight."): lambda w, x, j: w - pull(j) * alpha * (x - w),
        _("The old weight is left out. Each row starts from the row above."): lambda w, x, j: pull(j) * alpha * (x - w),
        _("The learning rate should have been reduced by now."): lambda w, x, j: w + pull(j) * first_rate * (x - w),
    }
    # A student may round the difference and the product, and before them α, a Gaussian's Θ and Θ·α.
    theta = pull(step.winner + 1)
    roundings = 2 + sum(round(factor, 2) != factor for factor in {alpha, theta, theta * alpha}) if theta else 1
    return Formula(uses, lambda w, x, winner: w + pull(winner) * alpha * (x - w), working, slips, roundings)
