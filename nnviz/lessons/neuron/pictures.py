"""Pictures of one neuron: its wiring, its input plane, and its net inputs on a number line."""

import math
from collections import defaultdict
from fractions import Fraction

from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.learn.exact import Vector
from nnviz.learn.neuron import Problem
from nnviz.learn.perceptron import answer
from nnviz.learn.threshold import Response, responses, working_thresholds
from nnviz.worked.notation import input_names, weight_names

PLANE_RADIUS = 100  # Half the side of the plane, in the units of plane.svg.
LINE_LENGTH = 340  # The length of the axis in number_line.svg.


def wiring(weights: Vector, inputs: Vector | None, target: Fraction | None) -> Markup:
    """The neuron with its weights, and with one row's values on its inputs if there is one."""
    width = len(weights) - 1
    largest = max(1, *(abs(float(weight)) for weight in weights))
    values = [None] * (width + 1) if inputs is None else [*inputs, None]
    wires = [
        {
            "source": source,
            "name": name,
            "value": value,
            "weight": weight,
            "y": 30 + 180 * position / width,
            "thickness": 1.2 + 4 * abs(float(weight)) / largest,
        }
        for position, (source, name, value, weight) in enumerate(
            zip([*input_names(width), "1"], weight_names(width), values, weights, strict=True)
        )
    ]
    return render("neuron/wiring.svg", wires=wires, target=target)


def plane(
    problem: Problem, weights: Vector, theta: Fraction, current: Vector | None, dead_band: Fraction | None
) -> Markup:
    """The rows of a two-input problem as points, and the side on which the neuron fires.

    That side starts at the line u = θ or, for a perceptron, at the upper edge of its dead band.
    """
    ticks = sorted({value for row in problem.inputs for value in row})
    centre = float(ticks[0] + ticks[-1]) / 2
    scale = 0.85 * PLANE_RADIUS / float(ticks[-1] - ticks[0] or 1)
    w1, w2, bias = map(float, weights)
    length, out_of_sight = math.hypot(w1, w2), 1.5 * PLANE_RADIUS

    def offset(level: Fraction) -> float:
        """How far the line u = level lies from the middle of the picture."""
        shortfall = float(level) - bias - (w1 + w2) * centre
        if not length:
            return -out_of_sight if shortfall < 0 or (shortfall == 0 and dead_band is None) else out_of_sight
        return round(max(-out_of_sight, min(out_of_sight, scale * shortfall / length)), 1)

    rows = responses(problem, weights, theta)
    return render(
        "neuron/plane.svg",
        rows=rows,
        right=[row.right if dead_band is None else answer(row.net, dead_band) == row.target for row in rows],
        place={tick: round((float(tick) - centre) * scale, 1) for tick in ticks},
        angle=round(-math.degrees(math.atan2(w2, w1)), 1) if length else -45,
        offset=offset(theta if dead_band is None else dead_band),
        lower_offset=offset(-dead_band) if dead_band else None,
        flat=not length,
        current=current,
    )


def number_line(problem: Problem, weights: Vector, theta: Fraction) -> Markup:
    """Every row at its net input, with θ and the range of θ that works."""
    stacks: dict[Fraction, list[Response]] = defaultdict(list)
    for row in responses(problem, weights, theta):
        stacks[row.net].append(row)
    low, high = min(*stacks, theta, Fraction(0)), max(*stacks, theta, Fraction(0))
    margin = (high - low or 1) / 8

    def place(value: Fraction | float) -> float:
        share = (value - low + margin) / (high - low + 2 * margin)
        return round(LINE_LENGTH * max(0.0, min(1.0, float(share))), 1)

    working = working_thresholds(problem, weights)
    return render(
        "neuron/number_line.svg", stacks=stacks, theta=theta, working=working, place=place, length=LINE_LENGTH
    )
