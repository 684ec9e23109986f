import pytest

from nnviz.lessons.letters.page_canvas import MOST_POINTS, as_strokes


def test_strokes_keep_their_points():
    sent = [[[0, 1000], [5, 6]], [[7, 8]]]
    assert [stroke.tolist() for stroke in as_strokes(sent)] == sent


@pytest.mark.parametrize(
    "sent", [None, [[]], [[1, 2]], [[[1, 2], [3]]], [[[1, None]]], [[[1, 1e9]]], [[[1, 1]] * (MOST_POINTS + 1)]]
)
def test_what_the_pad_cannot_make_counts_as_nothing(sent):
    assert as_strokes(sent) == []
