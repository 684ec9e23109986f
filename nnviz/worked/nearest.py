"""The cells of a competition between neurons: each one's squared distance from the input, and the winner J."""

import math

from nnviz.i18n import _
from nnviz.learn.exact import operand, written
from nnviz.wording import listed
from nnviz.worked.notation import indexed
from nnviz.worked.sheet import Formula, Number


def distance_name(unit: int) -> str:
    return f"{indexed('D', unit + 1)}²"


def weight_names(unit: int, width: int) -> list[str]:
    """wᵢⱼ joins input i to unit j."""
    return [indexed(indexed("w", number), unit + 1) for number in range(1, width + 1)]


def distance_formula(row: int, inputs: list[str], weights: list[str]) -> Formula:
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


def winner_formula(row: int, squares: list[str]) -> Formula:
    def nearest(*values: Number) -> int:
        return next(number for number, value in enumerate(values, 1) if value - min(values) <= 1e-11)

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
