import pytest

from tests.ui.apps import opened, texts


@pytest.mark.parametrize(
    ("page", "key", "value"),
    [
        ("hebb", "gate", "maybe"),
        ("hebb", "theta", "1e999999"),
        ("som", "iterations", "999999999"),
        ("som", "rate", "nan"),
        ("som", "rows", "-3"),
        ("som", "colours", "red-green"),
    ],
)
def test_a_malformed_link_opens_the_default_and_says_what_it_ignored(page, key, value):
    app = opened(page, **{key: value})
    assert key in app.warning[0].value
    assert key not in app.query_params


def test_a_link_sets_the_controls():
    app = opened("som", rows="1", cols="40", iterations="500", error="0,2", colours="ff0000")
    assert not app.warning
    assert app.slider(key="som_iterations_en").value == 500
    assert "stopped at the error limit" in texts(app)
