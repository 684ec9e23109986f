"""Students who work the tables on paper, from the textbook's rules and without the sheet's formulas."""

from decimal import ROUND_HALF_UP, Decimal

SUBSCRIPTS = "₁₂₃₄₅₆₇₈₉"


def given(sheet, row, columns):
    return [Decimal(str(float(sheet.values[row, column]))) for column in columns]


def rounder(decimals):
    return lambda value: Decimal(value).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)


def kohonen_student(sheet, decimals):
    """Two neurons, and only the winner moves. Every square and every product is rounded."""
    r, answers = rounder(decimals), {}
    inputs = [column for column in sheet.columns if column[0] == "x"]
    names = [[f"w{i}{j}" for i in SUBSCRIPTS[: len(inputs)]] for j in SUBSCRIPTS[:2]]
    weights = [given(sheet, 0, each) for each in names]
    for row in sheet.rows[1:]:
        x, (rate,) = given(sheet, row, inputs), given(sheet, row, "α")
        squares = [sum(r((a - b) ** 2) for a, b in zip(x, w, strict=True)) for w in weights]
        j = squares.index(min(squares))
        weights[j] = [w + r(rate * (a - w)) for a, w in zip(x, weights[j], strict=True)]
        cells = zip(["D₁²", "D₂²", "J", *names[0], *names[1]], [*squares, j + 1, *weights[0], *weights[1]], strict=True)
        answers |= {(row, column): str(value) for column, value in cells}
    return answers


def neuron_student(sheet, rule, rate, decimals):
    """Two inputs, and no dead band."""
    r, answers, names = rounder(decimals), {}, ["w₁", "w₂", "b"]
    weights, rate = given(sheet, 0, names), Decimal(str(float(rate)))
    for row in sheet.rows[1:]:
        *x, t = given(sheet, row, ["x₁", "x₂", "1", "t"])
        u = sum(r(w * a) for w, a in zip(weights, x, strict=True))
        y = (u > 0) - (u < 0)
        signal = {"hebb": t, "perceptron": t * (y != t), "delta": t - u}[rule]
        changes = [r(rate * a * signal) for a in x]
        weights = [w + change for w, change in zip(weights, changes, strict=True)]
        cells = dict(zip(["u", "y", "t−u", "Δw₁", "Δw₂", "Δb", *names], [u, y, t - u, *changes, *weights], strict=True))
        answers |= {(row, column): str(cells[column]) for column in cells if (row, column) in sheet.formulas}
    return answers
