"""Kohonen's table as a sheet: a row for each input, with the distances, the winner J and every unit's new weights."""

import math
from collections.abc import Sequence

from nnviz.i18n import _
from nnviz.learn.exact import Vector, operand, written
from nnviz.learn.kohonen import KohonenStep, influence
from nnviz.wording import listed
from nnviz.worked.notation import indexed, input_names
from nnviz.worked.sheet import Formula, Number, Place, Sheet


def distance_name(unit: int) -> str:
    return f"{indexed('D', unit + 1)}²"


def weight_names(unit: int, width: int) -> list[str]:
    """wᵢⱼ joins input i to unit j."""
    return [indexed(indexed("w", number), unit + 1) for number in range(1, width + 1)]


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
        formulas |= {(row, squares[unit]): _squared_distance(row, inputs, weights[unit]) for unit in units}
        formulas[row, "J"] = _winner(row, squares)
        for unit in units:
            shares = [float(influence(distance, step.radius, shape)) for distance in apart[unit]]
            for source, weight in zip(inputs, weights[unit], strict=True):
                uses = ((row - 1, weight), (row, source), (row, "J"))
                gap = math.fabs(values[row, source] - values[row - 1, weight])
                formulas[row, weight] = _new_weight(uses, step, shares, float(steps[0].rate), gap)
    groups = [
        (_("Input"), inputs),
        (_("Rate, radius") if settings[1:] else _("Rate"), settings),
        (_("Distances"), squares),
        (_("Winner"), ["J"]),
    ]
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
        lambda *values: working.format(distances=listed(map(written, values))),
        slips,
    )


def _new_weight(
    uses: tuple[Place, ...], step: KohonenStep, shares: list[float], first_rate: float, gap: float
) -> Formula:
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
    # A student may round α, a Gaussian's Θ and their product, each of which is then multiplied by x − w.
    factors = [alpha, pull(step.winner + 1), alpha * pull(step.winner + 1)] if pull(step.winner + 1) % 1 else [alpha]
    roundings = 2 + math.ceil(gap * sum(round(factor, 2) != factor for factor in factors))
    return Formula(uses, lambda w, x, winner: w + pull(winner) * alpha * (x - w), working, slips, roundings)
