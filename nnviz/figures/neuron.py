"""Pictures of one neuron: its wiring, its input plane, and its net inputs on a number line."""

import math
from collections import defaultdict
from fractions import Fraction

from markupsafe import Markup

from nnviz.figures.html import render
from nnviz.supervised.exact import Vector
from nnviz.supervised.neuron import Problem
from nnviz.supervised.notation import input_names, weight_names
from nnviz.supervised.threshold import Response, responses, working_thresholds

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
    return render("wiring.svg", wires=wires, target=target)


def plane(problem: Problem, weights: Vector, theta: Fraction, current: Vector | None = None) -> Markup:
    """The rows of a two-input problem as points, and the side of the line u = θ on which the neuron fires."""
    ticks = sorted({value for row in problem.inputs for value in row})
    centre = float(ticks[0] + ticks[-1]) / 2
    scale = 0.85 * PLANE_RADIUS / float(ticks[-1] - ticks[0] or 1)

    w1, w2, bias = map(float, weights)
    shortfall, length = float(theta) - bias - (w1 + w2) * centre, math.hypot(w1, w2)
    out_of_sight = 1.5 * PLANE_RADIUS
    if length:
        offset = max(-out_of_sight, min(out_of_sight, scale * shortfall / length))
    else:
        offset = out_of_sight if shortfall > 0 else -out_of_sight
    return render(
        "plane.svg",
        rows=responses(problem, weights, theta),
        place={tick: round((float(tick) - centre) * scale, 1) for tick in ticks},
        angle=round(-math.degrees(math.atan2(w2, w1)), 1) if length else -45,
        offset=round(offset, 1),
        flat=not length,
        current=current,
        theta=theta,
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
    return render("number_line.svg", stacks=stacks, theta=theta, working=working, place=place, length=LINE_LENGTH)
