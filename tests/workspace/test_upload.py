import pytest
from streamlit.testing.v1 import AppTest

from nnviz.workspace import upload

CELLS = "place\tpeople\nA\t627.534\nB\t602.999\nC\t520.754\n"


def page():
    import streamlit as st

    from nnviz.workspace.upload import choose_table

    if not st.session_state.get("elsewhere"):
        st.session_state["result"] = choose_table("first")
        st.session_state["other"] = choose_table("second")


@pytest.fixture
def app():
    return AppTest.from_function(page, default_timeout=60).run()


def send(app, text):
    app.file_uploader(key="first_file").upload("table.csv", text.encode()).run()
    assert not app.exception
    return app.session_state["result"]


def run_open(app):
    app.session_state["first_details"] = True
    assert not app.run().exception


def correct(app, label, option):
    run_open(app)
    box = next(box for box in app.selectbox if box.label == label)
    box.set_value(box.options.index(option))
    run_open(app)
    return app.session_state["result"]


def test_a_file_is_read_once_and_survives_a_visit_to_another_page(app, monkeypatch):
    first = send(app, CELLS)
    assert (first.name, first.table.features, app.session_state["other"]) == ("table.csv", ["people"], None)
    assert "3 rows · 1 feature" in app.expander[0].label
    assert not app.selectbox
    monkeypatch.delattr(upload, "read_table")
    for elsewhere in (True, False):
        app.session_state["elsewhere"] = elsewhere
        assert not app.run().exception
    assert app.session_state["result"] == first


def test_pasted_cells_are_read(app):
    app.text_area(key="first_text").set_value(CELLS)
    app.button(key="first_read").click().run()
    assert app.session_state["result"].table.names_at(range(3)) == ["A", "B", "C"]


def test_a_correction_changes_the_fingerprint_and_goes_with_its_file(app):
    first = send(app, CELLS)
    second = correct(app, "Decimal mark", "Comma: 1.234,5")
    assert second.table.frame["people"][0] == 627534
    assert second.fingerprint != first.fingerprint
    app.button(key="first_remove").click().run()
    assert app.session_state["result"] is None
    assert send(app, CELLS).fingerprint == first.fingerprint


def test_a_failed_reading_says_why_and_can_be_corrected(app):
    assert send(app, "a,b\n1,2\n") is None
    assert "only one row" in app.text[0].value
    assert len(correct(app, "Header", "No header").table.frame) == 2
