import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.errors import InputError
from nnviz.lessons.letters.sets import MOST_LETTERS, LetterSet, joined, read_set, write_set

BAR = " ".join(["0000000f80000000"] * 16)


def noise(letters, seed=0):
    return LetterSet(letters, np.random.default_rng(seed).integers(0, 16, (len(letters), 16, 16), np.uint8))


def file(letters=({"letter": "I", "pixels": BAR},), **changes):
    return json.dumps({"format": "nnviz-letters", "version": 1, "letters": letters} | changes).encode()


def test_the_documented_format_is_read_even_after_notepad_saved_it():
    found = read_set(b"\xef\xbb\xbf" + file())
    assert found.letters == "I"
    assert found.images[0].tolist() == [[0] * 7 + [15, 8] + [0] * 7] * 16


@given(st.text("AQZ", max_size=5), st.integers(0, 99))
def test_a_set_comes_back_as_it_was_saved(letters, seed):
    found = read_set(write_set(noise(letters, seed)).encode())
    assert found.letters == letters
    np.testing.assert_array_equal(found.images, noise(letters, seed).images)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "damaged"),
        (b"\x80\x04\x95", "damaged"),
        (b"[" * 100_000, "damaged"),
        (file()[:-9], "damaged"),
        (file(format="other"), "isn't a set"),
        (file(version="1"), "damaged"),
        (file(version=2, letters=None), "newer nnviz, in format version 2"),
        (file([{"letter": "I", "pixels": BAR}, {"letter": "AB", "pixels": BAR}]), "Letter 2"),
        (file([{"letter": "I", "pixels": BAR[1:]}]), "Letter 1"),
        (file([{"letter": "I", "pixels": BAR.replace("f8", "00")}]), "Letter 1"),
        (file([7]), "Letter 1"),
        (file([{"letter": "I", "pixels": BAR}] * 261), "at most 260 letters, and this would make 261"),
        (file() + b" " * 2**20, "at most 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_bad_file_is_refused_in_words(data, reason):
    with pytest.raises(InputError, match=reason):
        read_set(data)


def test_joining_skips_what_is_there_and_stops_at_the_limit():
    full = read_set(write_set(noise("A" * MOST_LETTERS)).encode())
    assert len(joined(full, full[[0, 1, 2]])) == MOST_LETTERS
    assert joined(noise("AB"), noise("AC")).letters == "ABC"
    with pytest.raises(InputError, match="261"):
        joined(full, noise("B"))
