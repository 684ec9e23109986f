import math
from fractions import Fraction

import pytest

from nnviz.learn.exact import exact_vector
from nnviz.learn.kohonen import train_kohonen

CHAIN = [[0, 1, 2], [1, 0, 1], [2, 1, 0]]
HALF = Fraction(1, 2)


def trained(inputs, start, apart=CHAIN, **options):
    options = {"rate": HALF, "radius": Fraction(1), "rate_decay": HALF, "radius_decay": HALF} | options
    return train_kohonen(list(map(exact_vector, inputs)), list(map(exact_vector, start)), apart, **options)


def test_two_steps_by_hand():
    first, second = trained([[0, 0.5], [4, 2]], [[0, 0], [1, 1], [4, 4]], decay_after="input")
    assert (first.squares, first.winner, second.winner) == ((0.25, 1.25, 28.25), 0, 2)
    assert second.weights == ((0, 0.25), (0.5, 0.75), (4, 3.5))


@pytest.mark.parametrize("start", [[[0.8], [0.2]], [[0.2], [0.8]]])
def test_a_tie_on_paper_goes_to_the_first_neuron(start):
    assert trained([[0.5]], start, [[0, 1], [1, 0]])[0].winner == 0


def test_the_rate_and_the_radius_fall_by_their_own_factors():
    steps = trained([[0], [1]], [[0], [1], [2]], radius_decay=Fraction(1), epochs=2)
    assert [(step.rate, step.radius) for step in steps] == [(0.5, 1)] * 2 + [(0.25, 1)] * 2


@pytest.mark.parametrize(("radius", "shares"), [(1, (1, math.exp(-0.5), math.exp(-2))), (0, (1, 0, 0))])
def test_the_gaussian_reaches_past_its_radius_unless_that_is_zero(radius, shares):
    assert trained([[0]], [[0], [1], [2]], radius=Fraction(radius), neighborhood="gaussian")[0].shares == shares
