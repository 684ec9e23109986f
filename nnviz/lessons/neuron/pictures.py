"""Pictures of one neuron: its wiring, its input plane, and its net inputs on a number line."""

import math
from fractions import Fraction

import numpy as np
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.learn.exact import Vector, written, written_vector
from nnviz.learn.neuron import Problem
from nnviz.learn.perceptron import answer
from nnviz.learn.threshold import deciding_rows, responses, working_thresholds
from nnviz.worked.notation import input_names, weight_names

# In the units of the templates:
PLANE_RADIUS, POINTS_RADIUS = 100, 45
WIRES_HEIGHT, LEAST_WIRE_GAP = 180, 44
LINE_LENGTH, LETTER_WIDTH, MARK_WIDTH = 340, 6.5, 15


def wiring(weights: Vector, inputs: Vector | None = None, target: Fraction | None = None, bias: bool = True) -> Markup:
    """The neuron with its weights, and with one row's values on its inputs if there is one."""
    width = len(weights) - 1
    largest = max(Fraction(1), *(abs(weight) for weight in weights))
    values = [None] * (width + 1) if inputs is None else [*inputs, None]
    wires = [
        {"source": source, "name": name, "value": value, "weight": w, "thickness": float(1.2 + 4 * abs(w) / largest)}
        for source, name, value, w in zip([*input_names(width), "1"], weight_names(width), values, weights, strict=True)
    ][: width + bias]
    height = max(WIRES_HEIGHT, LEAST_WIRE_GAP * (len(wires) - 1))
    heights = np.linspace(-height / 2, height / 2, len(wires)).round() if wires[1:] else [0]
    return render("neuron/wiring.svg", wires=list(zip(heights, wires, strict=True)), height=height, target=target)


def frame_of(problem: Problem) -> tuple[np.ndarray, np.ndarray]:
    """The middle of the inputs, and how far they reach from it along each axis."""
    inputs = np.array(problem.inputs, float)
    reach = np.ptp(inputs, axis=0) / 2
    return inputs.min(axis=0) + reach, np.where(reach > 0, reach, 1)


def plane(
    problem: Problem, weights: Vector, theta: Fraction, current: Vector | None = None, dead_band: Fraction | None = None
) -> Markup:
    """The rows of a two-input problem as points, and the side on which the neuron fires.

    That side starts at the line u = θ or, for a perceptron, at the upper edge of its dead band.
    """
    centre, reach = frame_of(problem)
    unit = reach / (POINTS_RADIUS if len(problem.inputs) <= 4 else 1.6 * POINTS_RADIUS)
    w, bias = np.array(weights[:2], float), float(weights[2])
    across, up = w * unit
    length, out_of_sight = math.hypot(across, up), 1.5 * PLANE_RADIUS

    def offset(level: Fraction) -> float:
        """How far the line u = level lies from the middle of the picture."""
        shortfall = float(level) - bias - w @ centre
        if not length:
            return -out_of_sight if shortfall < 0 or (shortfall == 0 and dead_band is None) else out_of_sight
        return round(max(-out_of_sight, min(out_of_sight, shortfall / length)), 1)

    rows, columns = responses(problem, weights, theta), list(zip(*problem.inputs, strict=True))
    return render(
        "neuron/plane.svg",
        rows=rows,
        right=[row.right if dead_band is None else answer(row.net, dead_band) == row.target for row in rows],
        ticks=[sorted({min(column), max(column)}) for column in columns],
        place=lambda axis, value: round((float(value) - centre[axis]) / unit[axis], 1),
        angle=round(-math.degrees(math.atan2(up, across)), 1) if length else -45,
        offset=offset(theta if dead_band is None else dead_band),
        lower_offset=offset(-dead_band) if dead_band else None,
        flat=not length,
        current=current,
    )


def number_line(problem: Problem, weights: Vector, theta: Fraction) -> Markup:
    """Every row at its net input, with θ and the range of θ that works. No label or mark covers another."""
    rows = sorted(responses(problem, weights, theta), key=lambda row: row.net)
    low, high = min(rows[0].net, theta, Fraction(0)), max(rows[-1].net, theta, Fraction(0))
    margin = (high - low or 1) / 8

    def place(value: Fraction | float) -> float:
        share = (value - low + margin) / (high - low + 2 * margin)
        return round(LINE_LENGTH * max(0.0, min(1.0, float(share))), 1)

    named = len(rows) <= 4 and problem.width <= 2
    names = [written_vector(row.inputs) if named else "" for row in rows]
    levels = _levels([(place(row.net), name) for row, name in zip(rows, names, strict=True)])
    # Where numbers crowd, those that bound θ come first.
    numbers = list(dict.fromkeys([*(row.net for row in [*deciding_rows(problem, weights), *rows] if row), Fraction(0)]))
    crowding = _levels([(place(number), written(number)) for number in numbers])
    return render(
        "neuron/number_line.svg",
        marks=zip(rows, names, levels, strict=True),
        tallest=max(levels) + 1,
        step=31 if named else 16,
        ticks=zip(numbers, crowding, strict=True),
        theta=theta,
        working=working_thresholds(problem, weights),
        place=place,
        length=LINE_LENGTH,
    )


def _levels(labels: list[tuple[float, str]]) -> list[int]:
    """For each label, given as its middle and its text, the lowest line on which it touches no earlier one."""
    placed: list[tuple[float, float, int]] = []
    for middle, text in labels:
        half = max(MARK_WIDTH, LETTER_WIDTH * len(text) + 3) / 2
        taken = {level for other, other_half, level in placed if abs(middle - other) < half + other_half}
        placed.append((middle, half, min(set(range(len(placed) + 1)) - taken)))
    return [level for _middle, _half, level in placed]
