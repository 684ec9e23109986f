from streamlit.testing.v1 import AppTest

from nnviz.web import player
from tests.web.apps import PROJECT, texts


def test_an_unexpected_error_shows_our_sentence_and_nothing_of_itself(monkeypatch):
    def fail(*_arguments):
        raise RuntimeError("a cell of the visitor's table")

    monkeypatch.setattr(player, "show", fail)
    app = AppTest.from_file(PROJECT / "app.py", default_timeout=90).run()
    assert not app.exception
    assert "Something went wrong in nnviz itself." in texts(app) and "a cell" not in texts(app)
