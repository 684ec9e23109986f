import base64
import zlib
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.errors import InputError
from nnviz.worked.attempt import Attempt
from nnviz.worked.sheet import Formula, Question, Sheet


def counting_sheet(rows):
    formulas = {(row, "n"): Formula(((row - 1, "n"),), lambda n: n + 1, str) for row in range(1, rows + 1)}
    return Sheet((("", ("n",)),), {(row, "n"): row for row in range(rows + 1)}, formulas)


@given(st.lists(st.text(max_size=14), min_size=4, max_size=4), st.sampled_from([1, 400]))
def test_any_answers_come_back_from_their_link(texts, repeats):
    sheet = counting_sheet(4 * repeats - 1)
    attempt = Attempt.of(sheet, texts * repeats, marked=True)
    again = Attempt.from_link(sheet, dict(parse_qsl(urlencode(attempt.link(sheet)))))
    assert [again.answers.get(place, "") for place in sheet.boxes] == list(attempt.answers.values())
    assert again.closing == attempt.closing


def test_a_long_tables_link_is_short_enough_for_a_host():
    sheet = counting_sheet(2000)
    link = Attempt.of(sheet, [f"{row % 97 / 100}" for row in range(2000)]).link(sheet)
    assert len(urlencode(link)) < 4000


@pytest.mark.parametrize("text", [b"1;2" * 300, b"1" * 10**7], ids=["cut short", "too long"])
def test_packed_answers_that_cant_be_whole_are_refused(text):
    packed = base64.urlsafe_b64encode(zlib.compress(text)).decode()
    with pytest.raises(InputError, match="damaged"):
        Attempt.from_link(counting_sheet(3), {"packed": packed[:-8] if len(text) < 1000 else packed})


def test_the_closing_question_waits_for_a_full_table():
    sheet, question = counting_sheet(2), Question("k", "", "", "", lambda marking, text: (text == "2", "It is 2."))
    assert Attempt.of(sheet, ["", "", "7"]).mark(sheet, question)[1] is None
    assert Attempt.of(sheet, ["1", "2", "7"]).mark(sheet, question)[1] == (False, "It is 2.")
