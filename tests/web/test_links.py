import pytest

from tests.web.apps import opened, texts


@pytest.mark.parametrize(
    ("page", "key", "value"),
    [
        ("hebb", "gate", "maybe"),
        ("hebb", "gat", "or"),
        ("hebb", "theta", "1e999999"),
        ("hebb", "epochs", "1000"),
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


@pytest.mark.parametrize(
    ("page", "key", "value"),
    [
        ("hebb", "rate", "1e99"),
        ("hebb", "order", "1 1 2 3"),
        ("som_steps", "inputs", "1 2\n3"),
        ("som_steps", "inputs", "1 0 0" + " " * 2000),
        ("som_steps", "rate_decay", "2"),
    ],
)
def test_text_with_a_mistake_stays_in_the_link_and_the_page_says_so(page, key, value):
    app = opened(page, **{key: value})
    assert "Your text is kept." in texts(app)
    assert key in app.query_params


@pytest.mark.parametrize(
    ("page", "query"),
    [
        *(("hebb", {"tab": tab}) for tab in ("practice", "pixels", "gates", "worksheets")),
        ("hebb", {"gate": "own", "table": "10"}),
        ("hebb", {"gate": "own", "table": "0110100110010110", "epochs": "5", "rate": "1/3", "start": "1000 0 0 0 -1"}),
        *(("hebb", {"gate": gate, "encoding": "mixed"}) for gate in ("true", "false", "x1")),
        *(("som_steps", {"tab": tab}) for tab in ("steps", "unfolding", "practice", "worksheets")),
        ("rules", {"gate": "own", "table": "0110100110010110", "start": "1000 0 0 0 -1", "rate": "1000"}),
        ("rules", {"gate": "true", "limit": "1", "error": "0"}),
        ("rules", {"tab": "table", "rule": "delta", "rate": "1000", "epochs": "5", "encoding": "binary"}),
        ("rules", {"tab": "table", "rule": "delta", "rate": "1000", "epochs": "5", "gate": "own", "table": "01" * 8}),
        *(("rules", {"tab": "practice", "rule": rule}) for rule in ("hebb", "perceptron", "delta")),
        ("som_steps", {"inputs": "5", "start": "5", "rate": "0"}),
        ("som_steps", {"inputs": "1 2 3 4 5 6", "neighborhood": "gaussian", "decay": "0", "map_rows": "2"}),
    ],
)
def test_lessons_open_at_their_extremes(page, query):
    app = opened(page, **query)
    assert "made no sense" not in texts(app)
    assert ":material/error:" not in texts(app)


def test_a_link_sets_the_controls():
    app = opened("som", rows="1", cols="40", iterations="500", error="0,2", colours="ff0000")
    assert not app.warning
    assert app.slider(key="som_iterations_en").value == 500
    assert "stopped at the error limit" in texts(app)
