"""The pages on backpropagation, LVQ and memories."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import downloaded, enter, open_tab, settle, visit


def play(page, *texts):
    """Play from the start, and meet these texts in turn."""
    page.get_by_role("button", name="To the start").click()
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".count").first).not_to_contain_text("0 /")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="To the start").click()
    for text in texts:
        while not page.get_by_text(text).first.is_visible():
            page.get_by_role("button", name="Step forward").click()


def mark(page, answers):
    open_tab(page, "Practice")
    for label, answer in answers.items():
        page.get_by_label(label, exact=True).fill(answer)
    page.get_by_role("button", name="Mark my table").click()


def test_backpropagation_plays_trains_on_and_names_a_missing_sigmoid(page):
    visit(page, "/backpropagation?example=han")
    expect(page.get_by_text("The row is done.")).to_be_visible()
    play(page, "net z₁ = 1·0.2 + 0·0.4 + 1·(−0.5) + (−0.4) = −0.7", "δ = 0.1312", "w₁₁ = −0.2608")
    assert "-0.2608" in downloaded(page, "Markdown").decode()

    mark(page, {"Row 1, net z₁": "-0,7", "Row 1, z₁": "-0,7"})
    expect(page.get_by_text("The sigmoid is left out.")).to_be_visible()

    page.get_by_role("radio", name="Bipolar XOR").click()
    settle(page)
    open_tab(page, "Keep training")
    expect(page.get_by_text("The error has reached its limit")).to_be_visible()
    expect(page.get_by_role("img", name="The regions of")).to_have_count(5)


def test_lvq_plays_classifies_and_names_a_pull_that_should_be_a_push(page):
    visit(page, "/lvq?example=fausett")
    play(page, "Pull it closer", "Push it away", "w₁₁ = 1 − 0.1·(0 − 1) = 1.1")
    enter(page, "New vector to classify", "(1,1,0,0)")
    expect(page.get_by_text("The new vector (1, 1, 0, 0) gets class 1.")).to_be_visible()

    mark(page, {"Row 2, w₁₁": "1", "Row 3, J": "1", "Row 3, C": "1", "Row 3, w₁₁": "0.9"})
    expect(page.get_by_text("It moved the wrong way.")).to_be_visible()


def test_a_memory_plays_and_names_a_filled_diagonal(page):
    visit(page, "/memory")
    expect(page.get_by_text("The cue (0, 0, 1, 0) calls back (1, 1, 1, 0).")).to_be_visible()
    play(page, "Products to add", "Energy E = −1", "Pass 1, neuron 4.", "Energy E = −4")

    mark(page, {"Row 1, w₁₁": "1"})
    expect(page.get_by_text("the diagonal stays 0")).to_be_visible()


def test_a_scribbled_drawing_returns_until_too_many_are_stored(page):
    visit(page, "/memory?tab=pixels")
    page.locator(".st-key-pixels_scribble").get_by_label("Row 7, column 1").click()
    page.wait_for_url("**scribble=*")
    expect(page.get_by_text("Drawing A is back.")).to_be_visible()
    page.get_by_role("slider", name="Drawings stored").press("End")
    expect(page.get_by_text("That was never stored")).to_be_visible()


@pytest.mark.parametrize(("path", "frame"), [("backpropagation", 9), ("lvq", 4), ("memory", 3)])
def test_on_a_phone_a_steps_buttons_and_arithmetic_fit_one_screen(page, path, frame):
    page.set_viewport_size({"width": 390, "height": 740})
    visit(page, f"/{path}?lang=id")
    page.locator("input[name=position]").fill(str(frame))
    top, last = page.locator(".controls").bounding_box(), page.locator(".sums li, .line").last.bounding_box()
    assert last["y"] + last["height"] - top["y"] < 740
    assert last["x"] + last["width"] <= 390
