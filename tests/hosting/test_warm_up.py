import sys

from nnviz.web import warm_up


def test_the_pages_that_it_names_exist():
    """It runs in the background, where a stale name would fail unseen."""
    warm_up._load_pages()
    assert "nnviz.workspace.page" in sys.modules
