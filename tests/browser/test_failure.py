from playwright.sync_api import expect

from tests.browser.driving import free_port, running, visit

BROKEN_APP = """
from nnviz.cli import app
from nnviz.web import link, questions

def fail(*arguments, **options):
    raise RuntimeError("planted")

questions.questions = link.replace = fail
app()
"""


def test_an_unexpected_error_shows_our_sentence_where_the_host_forces_tracebacks_on(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("STREAMLIT_CLIENT_SHOW_ERROR_DETAILS", "false")  # As Community Cloud sets it.
    port = free_port()
    with (
        running(["-c", BROKEN_APP, "--no-browser", "--port", str(port)], port, tmp_path),
        browser.new_context(base_url=f"http://127.0.0.1:{port}", locale="en-GB") as context,
    ):
        page = context.new_page()
        visit(page, "/hebb?rate=2")
        expect(page.get_by_text("Something went wrong in nnviz itself.")).to_be_visible()
        assert "RuntimeError" not in page.locator("body").inner_text()

        page.get_by_role("button", name="Reset").click()  # Its callback fails before the page starts.
        shown = page.get_by_test_id("stException")
        assert "in nnviz itself" in shown.evaluate("error => getComputedStyle(error, '::before').content")
        assert shown.inner_text() == ""
