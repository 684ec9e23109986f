import math
import random
from dataclasses import replace
from fractions import Fraction

import pytest

from nnviz.lessons.backpropagation.task import PRESETS, drawn_layers
from nnviz.worked.marking import Mark, mark_sheet

XOR = PRESETS["xor"]
LARGEST = replace(XOR, rows=((1, 0, -1, 2, 1, 0), (0, 1, 1, -1, 0, 1)), momentum=Fraction(1, 2), worked=8)
LARGEST = replace(LARGEST, **dict(zip(["hidden", "output"], drawn_layers(4, 4, 2, "nguyen", 0), strict=True)))


def student(task, slip=None):
    """Works one row of a network with one output on paper, rounding every product to four decimals."""

    def r(value):
        return round(value, 4)

    def f(u):
        return u if slip == "sigmoid" else r(2 / r(1 + math.exp(-u)) - 1 if is_bipolar else 1 / r(1 + math.exp(-u)))

    def slope(y):
        return 1 if slip == "derivative" else r((1 + y) * (1 - y) / 2 if is_bipolar else y * (1 - y))

    is_bipolar, rate, sign = task.activation == "bipolar", float(task.rate), -1 if slip == "sign" else 1
    (*x, t), (v, (w,)) = map(float, task.rows[0]), (layer.tolist() for layer in task.start)
    nets = [r(sum(r(a * b) for a, b in zip([*x, 1], line, strict=True))) for line in v]
    z = list(map(f, nets))
    net = r(sum(r(a * b) for a, b in zip([*z, 1], w, strict=True)))
    delta = r((t - f(net)) * slope(f(net)))
    dw = [r(r(rate * delta) * a) for a in [*z, 1]]
    new_w = [r(a + sign * b) for a, b in zip(w, dw, strict=True)]
    deltas = [r(r(delta * a) * slope(b)) for a, b in zip(new_w if slip == "new" else w, z, strict=False)]
    dv = [r(r(rate * each) * a) for each in deltas for a in [*x, 1]]
    new_v = [r(a + sign * b) for a, b in zip([a for line in v for a in line], dv, strict=True)]
    cells = [*nets, *z, net, f(net), delta, *dw, *deltas, *dv, *new_v, *new_w]
    return {place: f"{cell:.4f}" for place, cell in zip(task.sheet().boxes, cells, strict=True)}


def exercises(count):
    rng = random.Random(0)
    return [replace(XOR, activation=name).at_random(rng) for name in ("sigmoid", "bipolar") for _task in range(count)]


@pytest.mark.parametrize("task", [*PRESETS.values(), LARGEST, replace(XOR, rate=Fraction(1, 1000))])
def test_the_formulas_give_the_algorithms_values_and_the_printed_key_is_right(task):
    sheet = task.sheet()
    for place, formula in sheet.formulas.items():
        assert formula.compute(*formula.arguments(sheet.values)) == pytest.approx(sheet.values[place], abs=2e-6)
    marking = mark_sheet(sheet, {place: sheet.text(place) for place in sheet.boxes})
    assert set(marking.marks.values()) == {Mark.RIGHT}


def test_a_student_who_rounds_at_every_step_is_right():
    for task in [XOR, PRESETS["fausett"], *exercises(100)]:
        assert mark_sheet(task.sheet(), student(task)).mistakes == ()


@pytest.mark.parametrize(
    ("slip", "column", "said"),
    [
        ("sigmoid", "z₁", "The sigmoid is left out"),
        ("derivative", "δy₁", "The derivative is left out"),
        ("sign", "v₁₁", "sign"),
        ("new", "δz₁", "A new weight is used"),
    ],
)
def test_the_usual_slips_are_named_in_every_exercise(slip, column, said):
    for task in [XOR, *exercises(25)]:
        first = mark_sheet(task.sheet(), student(task, slip)).mistakes[0]
        assert first.place[1][:-1] == column[:-1] and said in first.slip


def test_forgotten_momentum_is_named():
    sheet = replace(XOR, momentum=Fraction(9, 10), worked=2).sheet()
    plain = replace(XOR, worked=2).sheet()
    first = mark_sheet(sheet, {place: plain.text(place) for place in plain.boxes}).mistakes[0]
    assert first.place == (2, "Δw₁₁") and "momentum is left out" in first.slip
