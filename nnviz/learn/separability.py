"""Whether one straight line, or flat plane, can part the rows that should fire from the others."""

from fractions import Fraction

import numpy as np

from nnviz.learn.exact import Vector
from nnviz.learn.neuron import Problem
from nnviz.learn.threshold import responses

MOST_DECIMALS = 12


def separating_weights(problem: Problem) -> Vector | None:
    """Small (w₁ … wₙ, b) that get every row right at θ = 0, or None if there are none.

    A linear programme asks for u ≥ 1 on one side and u ≤ −1 on the other, with the least Σ|w|.
    """
    from scipy.optimize import linprog  # It is slow to import, and most problems never get here.

    signed = np.array([[x if t > 0 else -x for x in (*s, 1)] for s, t in problem.rows], float)
    rows, count = signed.shape
    # Each weight is a positive part minus a negative part.
    found = linprog(np.ones(2 * count), np.hstack([-signed, signed]), -np.ones(rows))
    if not found.success:
        return None
    weights = found.x[:count] - found.x[count:]
    rounded = (tuple(round(Fraction(w), decimals) for w in weights) for decimals in range(MOST_DECIMALS))
    return next((each for each in rounded if all(row.right for row in responses(problem, each))), None)
