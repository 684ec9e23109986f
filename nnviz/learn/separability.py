"""Whether one straight line, or flat plane, can part a truth table's true rows from its false ones."""

from fractions import Fraction
from itertools import product

from nnviz.learn.exact import Vector
from nnviz.learn.neuron import Problem

# With up to four two-valued inputs, if any weights work then whole weights from −3 to 3 do. So the search is exact.
_WHOLE_WEIGHTS = range(-3, 4)


def separating_weights(problem: Problem) -> Vector | None:
    """The simplest (w₁ … wₙ, b) that get a truth table right at θ = 0, or None if there are none."""
    rows = [(list(map(int, inputs)), target > 0) for inputs, target in problem.rows]
    for weights in sorted(product(_WHOLE_WEIGHTS, repeat=problem.width), key=lambda each: sum(map(abs, each))):
        sums = [(sum(w * x for w, x in zip(weights, inputs, strict=True)), fires) for inputs, fires in rows]
        lowest_on = min((total for total, fires in sums if fires), default=1)
        if all(total < lowest_on for total, fires in sums if not fires):
            return tuple(map(Fraction, (*weights, -lowest_on)))
    return None
