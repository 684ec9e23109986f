from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.errors import InputError
from nnviz.i18n import language
from nnviz.learn.exact import exact, lesson_rows, typed, typed_vector, written, written_vector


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


@pytest.mark.parametrize(
    "text",
    [
        "(1,0)\n(0,1)",
        "(1,0), (0,1)",
        "[[1, 0], [0, 1]]",
        "[[1,0],\n [0,1]]",
        "[1 0; 0 1]",
        "1; 0\n0; 1",
        "1, 0\r\n\r\n0,1\n",
        "x1\tx2\n1\t0\n0\t1",
        "x₁ = (1, 0)\nx(2): 0 1",
        "(1) → 0\n0 | 1",
    ],
)
def test_ways_to_type_or_paste_rows(text):
    assert lesson_rows(text, 9, 6) == ((1, 0), (0, 1))


@pytest.mark.parametrize("text", ["(0,5; 1) -1", "(0.5,1),-1", "0,5\t1\t-1", "0.5,1,-1", "(1/2, 1) -> −1"])
def test_decimal_commas_survive_beside_a_target(text):
    assert lesson_rows(text, 9, 6) == ((0.5, 1, -1),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,0\n0,1", "Line 1: .* one number or two"),
        ("1 0\n\n0 l", "Line 3: “l” is not a number"),
        ("l 0\n0 1", "Line 1: “l” is not a number"),
        ("1 0\n0 1 1", "Line 2: .* 2 numbers"),
        ("1 " * 7, "up to 6 numbers"),
        ("1\n" * 10, "1 to 9 lines"),
        ("", "1 to 9 lines"),
    ],
)
def test_a_bad_line_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        lesson_rows(text, 9, 6)


def test_indonesian_writes_a_decimal_comma_but_links_keep_the_point():
    values, token = (Fraction(1, 2), Fraction(-1)), language.set("id")
    try:
        assert (written_vector(values), typed(values)) == ("(0,5; −1)", "0.5 -1")
        assert lesson_rows(written_vector(values), 9, 6) == (values,)
    finally:
        language.reset(token)
