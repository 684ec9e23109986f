from pathlib import Path

from streamlit.testing.v1 import AppTest

PROJECT = Path(__file__).parents[2]


def opened(page, **query):
    """Run one page without a browser, as if from a link."""
    app = AppTest.from_file(PROJECT / "app.py", default_timeout=90)
    if page != "home":
        app.switch_page(f"pages/{page}.py")
    app.query_params.update(query)
    app.run()
    assert not app.exception and "went wrong in nnviz" not in texts(app)
    return app


def texts(app):
    return " ".join(
        str(element.value) for kind in (app.text, app.markdown, app.caption, app.warning) for element in kind
    )
