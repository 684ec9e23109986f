"""Kohonen's table as a sheet: a row for each input, with the distances, the winner J and every unit's new weights."""

import math
from collections.abc import Sequence

from nnviz.i18n import _
from nnviz.learn.exact import operand, written
from nnviz.lessons.kohonen.by_hand import KohonenSetup, Presentation
from nnviz.som.online import influence
from nnviz.worked.notation import indexed, input_names
from nnviz.worked.sheet import Formula, Number, Place, Sheet


def distance_name(unit: int) -> str:
    return f"{indexed('D', unit + 1)}²"


def weight_names(unit: int, width: int) -> list[str]:
    """wᵢⱼ joins input i to unit j."""
    return [indexed(indexed("w", number), unit + 1) for number in range(1, width + 1)]


def kohonen_sheet(setup: KohonenSetup, presentations: Sequence[Presentation]) -> Sheet:
    inputs, units = input_names(len(setup.inputs[0])), range(len(setup.start))
    squares, weights = list(map(distance_name, units)), [weight_names(unit, len(inputs)) for unit in units]
    all_weights = [name for names in weights for name in names]
    values: dict[Place, Number] = dict(zip(((0, name) for name in all_weights), sum(setup.start, ()), strict=True))
    formulas: dict[Place, Formula] = {}
    for row, shown in enumerate(presentations, 1):
        cells = [*setup.inputs[shown.index], shown.rate, *shown.squared_distances.tolist(), shown.winner + 1]
        names = [*inputs, "α", *squares, "J", *all_weights]
        values |= {(row, name): cell for name, cell in zip(names, cells + shown.after.ravel().tolist(), strict=True)}
        formulas |= {(row, squares[unit]): _squared_distance(row, inputs, weights[unit]) for unit in units}
        formulas[row, "J"] = _winner(row, squares)
        for unit in units:
            for source, weight in zip(inputs, weights[unit], strict=True):
                formulas[row, weight] = _new_weight(setup, shown, unit, ((row - 1, weight), (row, source), (row, "J")))
    groups = [(_("Input"), inputs), (_("Rate"), ["α"]), (_("Distances"), squares), (_("Winner"), ["J"])]
    groups += [(_("Neuron {number}").format(number=unit + 1), weights[unit]) for unit in units]
    return Sheet(tuple((heading, tuple(columns)) for heading, columns in groups), values, formulas)


def _squared_distance(row: int, inputs: list[str], weights: list[str]) -> Formula:
    def pairs(values: tuple[Number, ...]) -> list[tuple[float, float]]:
        return [(float(x), float(w)) for x, w in zip(values[: len(inputs)], values[len(inputs) :], strict=True)]

    def squared(*values: Number) -> Number:
        return math.fsum((x - w) ** 2 for x, w in pairs(values))

    slips = {
        _("That is the distance itself. This column holds its square."): lambda *values: math.sqrt(squared(*values)),
        _("The differences aren't squared."): lambda *values: sum(abs(x - w) for x, w in pairs(values)),
    }
    return Formula(
        (*((row, name) for name in inputs), *((row - 1, name) for name in weights)),
        squared,
        lambda *values: " + ".join(f"({written(x)} − {operand(w)})²" for x, w in pairs(values)),
        slips,
    )


def _winner(row: int, squares: list[str]) -> Formula:
    def nearest(*values: Number) -> int:
        return next(number for number, value in enumerate(values, 1) if value <= min(values) + 1e-11)

    slips = {
        _("That is the wrong winner: the smallest distance wins, not the largest."): (
            lambda *values: values.index(max(values)) + 1
        ),
        _("Neurons are counted from 1."): lambda *values: nearest(*values) - 1,
    }
    working = _("the neuron with the smallest of ({distances})")
    return Formula(
        tuple((row, name) for name in squares),
        nearest,
        lambda *values: working.format(distances=", ".join(map(written, values))),
        slips,
    )


def _new_weight(setup: KohonenSetup, shown: Presentation, unit: int, uses: tuple[Place, ...]) -> Formula:
    def pull(winner: Number) -> float:
        """Θ for this unit around the winner that a student chose, if that is a unit at all."""
        if winner == shown.winner + 1 or winner not in range(1, len(setup.start) + 1):
            return float(shown.influence[unit])
        return float(influence(setup.lattice, int(winner) - 1, shown.radius, setup.neighborhood)[unit])

    def working(w: Number, x: Number, winner: Number) -> str:
        theta = "" if pull(winner) == 1 else f"{written(pull(winner))}·"
        return f"{written(w)} + {theta}{written(shown.rate)}·({written(x)} − {operand(w)})"

    alpha = shown.rate
    slips = {
        _("The wrong neuron moved. Only the winner and its neighbours do."): lambda w, x, j: w + alpha * (x - w),
        _("This neuron should have moved, as the winner or its neighbour."): lambda w, x, j: w,
        _("The sign is wrong: the difference is input minus weight."): lambda w, x, j: w - pull(j) * alpha * (x - w),
        _("The old weight is left out. Each row starts from the row above."): lambda w, x, j: pull(j) * alpha * (x - w),
        _("The learning rate should have been reduced by now."): lambda w, x, j: w + pull(j) * setup.rate * (x - w),
    }
    return Formula(uses, lambda w, x, winner: w + pull(winner) * alpha * (x - w), working, slips)
