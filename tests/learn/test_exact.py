from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.errors import InputError
from nnviz.learn.exact import exact, typed, typed_vector, written


@pytest.mark.parametrize("fifth", [0.2, "0.2", "0,2", ",2", " 1/5 ", "1 / 5", "2e-1"])
def test_ways_to_write_a_fifth(fifth):
    assert exact(fifth) == Fraction(1, 5)


@pytest.mark.parametrize("text", ["", "one", "1/0", "1e999999999", "inf", "1,2,3", "9" * 500])
def test_what_is_no_number(text):
    with pytest.raises(InputError, match="not a number"):
        exact(text)


@pytest.mark.parametrize("text", ["0,5 -1", "0.5, -1", "0.5,-1", "(0,5; −1)", "[1/2  -1]", "0,5, -1"])
def test_ways_to_type_two_numbers(text):
    assert typed_vector(text, 2) == (Fraction(1, 2), -1)


def test_commas_that_could_be_either_are_refused():
    with pytest.raises(InputError, match="2 numbers"):
        typed_vector("0,5,1", 2)


@given(st.lists(st.fractions(-1000, 1000, max_denominator=10**7), min_size=1, max_size=4))
def test_what_goes_into_a_link_reads_back(values):
    assert list(typed_vector(typed(values))) == values


def test_writing():
    assert list(map(written, [100, 0, -0.25, Fraction(1, 3), 0.1 + 0.2, -1e-9])) == [
        "100",
        "0",
        "−0.25",
        "1/3",
        "0.3",
        "0",
    ]
