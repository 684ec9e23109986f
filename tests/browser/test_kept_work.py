"""Typed work survives."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import downloaded, enter, free_port, go_to, open_tab, running, settle, visit

# While `window.offline` is set, the page can't open a connection to its server.
OFFLINE_SWITCH = """
window.WebSocket = class extends WebSocket {
  constructor(url, protocols) {
    super(url, protocols);
    window.socket = this;
    if (window.offline) this.close();
  }
};
"""


def typed_and_sent(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.wait_for_url(lambda url: text in url)
    settle(page)


def test_a_typo_is_kept_and_its_line_named_when_the_panel_closes(page):
    visit(page, "/som_steps")
    panel, inputs = page.locator(".st-key-numbers_en button:visible"), page.get_by_label("Inputs, one on each line")
    panel.click()
    inputs.fill("1 0 0\n0 l 0")
    page.locator("h1").click()
    expect(inputs).to_be_hidden()
    expect(page.get_by_text("Your text is kept.")).to_contain_text("Line 2")
    panel.click()
    expect(inputs).to_have_value("1 0 0\n0 l 0")


@pytest.mark.parametrize("leave", ["Escape", "tap"])
@pytest.mark.parametrize(("label", "text"), [("Inputs, then their class", "3 4 1"), ("Epochs", "2")])
def test_what_is_being_typed_counts_when_its_panel_closes(request, leave, label, text):
    page = request.getfixturevalue("phone" if leave == "tap" else "page")
    visit(page, "/lvq")
    page.get_by_role("button", name="Edit the numbers").click()
    settle(page)
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    page.touchscreen.tap(3, 300) if leave == "tap" else page.keyboard.press("Escape")
    expect(box).to_be_hidden()
    expect(page.locator(".st-key-heading")).to_contain_text(f"{label}: {text}", timeout=8000)


@pytest.mark.parametrize("press", ["click", "tap"])
def test_what_is_being_typed_stays_with_its_page_when_a_link_is_followed(request, press):
    page = request.getfixturevalue("phone" if press == "tap" else "page")
    visit(page, "/lvq")
    page.get_by_label("New vector to classify").fill("3 4")
    getattr(page.get_by_role("link", name="Next:"), press)()
    expect(page.locator("h1")).to_have_text("Hebbian memories")
    settle(page)
    assert page.url.endswith("/memory")
    page.go_back()
    expect(page.get_by_label("New vector to classify")).to_have_value("3 4")


def test_answers_outlast_settings_presets_and_the_menu(page):
    visit(page, "/hebb?tab=practice&rate=2")
    box = page.get_by_label("Row 1, Δb")
    box.fill("0,5")
    page.get_by_role("radio", name="Bipolar", exact=True).click()
    expect(page.locator(".st-key-answers")).to_contain_text("−1")
    go_to(page, "Hebb")
    expect(page.get_by_text("learning rate α = 2")).to_be_visible()
    page.get_by_role("radio", name="OR", exact=True).click()
    expect(page.get_by_text("Train a neuron on OR")).to_be_visible()
    expect(box).to_have_value("0,5")

    page.get_by_role("button", name="Another exercise").click()
    expect(box).to_have_value("")
    page.get_by_role("button", name="Undo").click()
    expect(box).to_have_value("0,5")


def test_typing_goes_on_through_a_pause_and_outlasts_back_and_a_reload_on_another_tab(page):
    visit(page, "/som_steps?example=fausett&tab=practice")
    box = page.get_by_label("Row 1, D₁²")
    typed_and_sent(page, "Row 1, D₁²", "1.8")
    page.keyboard.type("6")
    page.wait_for_url("**answers=1.86*")
    page.go_back()
    settle(page)
    expect(box).to_have_value("1.86")

    open_tab(page, "Unfolding")
    visit(page, page.url)
    open_tab(page, "Practice")
    expect(box).to_have_value("1.86")


def test_anothers_link_shows_their_answers_and_leaves_mine(page):
    visit(page, "/hebb?tab=practice")
    typed_and_sent(page, "Row 1, Δw₁", "0.25")
    for link, shown in [("&answers=7", "7"), ("", "0.25")]:
        visit(page, f"/hebb?tab=practice{link}")
        expect(page.get_by_label("Row 1, Δw₁")).to_have_value(shown)
    page.get_by_role("button", name="Empty the table").click()
    page.get_by_role("button", name="Yes, remove my answers").click()
    expect(page.get_by_label("Row 1, Δw₁")).to_have_value("")
    settle(page)
    visit(page, "/hebb?tab=practice")
    expect(page.get_by_label("Row 1, Δw₁")).to_have_value("")


def test_two_browser_tabs_dont_overwrite_each_others_work(page):
    other = page.context.new_page()
    for tab in (page, other):
        visit(tab, "/hebb?tab=practice")
    typed_and_sent(other, "Row 1, Δw₁", "0.25")
    expect(page.get_by_label("Row 1, Δw₁")).to_have_value("0.25")


def test_more_than_a_thousand_boxes_keep_their_answers(page):
    six_lines = "%0A".join(f"{line}+0+0+0+0+1" for line in range(6))
    visit(page, f"/som_steps?tab=practice&epochs=4&inputs={six_lines}&start={six_lines}")
    boxes = page.locator(".answer input")
    assert boxes.count() > 1000
    page.get_by_text("more rows").click()
    boxes.last.fill("0.25")
    page.get_by_role("button", name="Mark my table").click()
    expect(page.get_by_text("where you wrote 0.25")).to_be_visible()
    settle(page)
    page.evaluate("localStorage.clear()")
    visit(page, page.url)
    expect(boxes.last).to_have_value("0.25")


@pytest.fixture
def forgetful_app(tmp_path, monkeypatch):
    """It drops a session as soon as its connection is lost."""
    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "0")
    port = free_port()
    with running(["-m", "nnviz", "--no-browser", "--port", str(port)], port, tmp_path):
        yield f"http://127.0.0.1:{port}"


def test_after_the_session_has_expired_the_work_is_there_and_the_first_touch_counts(browser, forgetful_app):
    def lose_the_session(meanwhile=lambda: None):
        page.evaluate("window.offline = true; socket.close()")
        expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        meanwhile()
        page.evaluate("window.offline = false")
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        settle(page)

    with browser.new_context(base_url=forgetful_app, locale="en-GB") as context:
        page = context.new_page()
        page.add_init_script(OFFLINE_SWITCH)
        visit(page, "/hebb?gate=or&tab=practice")
        typed_and_sent(page, "Row 1, Δw₁", "0.25")
        lose_the_session(meanwhile=lambda: page.get_by_label("Row 1, Δw₂").fill("0.75"))
        page.wait_for_url("**0.75*")

        open_tab(page, "Lesson")
        page.locator(".st-key-problem_en button:visible").click()
        enter(page, "Learning rate α", "1")
        page.keyboard.press("Escape")
        session = page.evaluate("window.nnvizPage?.answered.slice(0, 16)")
        lose_the_session()
        assert downloaded(page, "Markdown").decode().endswith("| 2 | 2 | 3 |\n")
        open_tab(page, "Practice")
        expect(page.get_by_label("Row 1, Δw₁")).to_have_value("0.25")
        expect(page.get_by_label("Row 1, Δw₂")).to_have_value("0.75")
        assert page.evaluate("window.nnvizPage?.answered.slice(0, 16)") != session
