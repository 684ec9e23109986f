import pytest
from playwright.sync_api import expect

from tests.browser.driving import downloaded, enter, open_tab, settle, visit


def type_lines(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.blur()
    settle(page)


def open_numbers(page):
    page.get_by_role("button", name="Edit the numbers").click()
    settle(page)


def test_a_typed_problem_is_the_one_to_practise(page):
    visit(page, "/som_steps")
    open_numbers(page)
    type_lines(page, "Inputs, one on each line", "(1,0)\n(0,1)")
    type_lines(page, "Weights, a line for each neuron", "0.2 0.6\n0.8 0.4")
    enter(page, "Radius", "1")
    enter(page, "Multiply α by", "0,5")
    enter(page, "Multiply the radius by", "1")
    page.keyboard.press("Escape")
    expect(page.get_by_text("D₁² = (1 − 0.2)² + (0 − 0.6)² = 1")).to_be_visible()
    open_tab(page, "Practice")
    second_row = page.locator(".st-key-answers tbody tr").nth(2).locator("td")
    assert second_row.all_inner_texts()[:4] == ["0", "1", "0.25", "1"]


def test_a_typo_is_pointed_at_and_loses_nothing(page):
    visit(page, "/som_steps?inputs=1+0%0A0+1&start=0.25+0.6%0A0.8+0.4")
    open_numbers(page)
    type_lines(page, "Inputs, one on each line", "1 0\n0 l")
    page.keyboard.press("Escape")
    settle(page)
    expect(page.get_by_text("Line 2: “l” is not a number")).to_be_visible()
    expect(page.get_by_text("Weights, a line for each neuron: Line")).to_have_count(0)
    open_numbers(page)
    type_lines(page, "Inputs, one on each line", "1 0\n0 1")
    expect(page.get_by_text("D₁² = (1 − 0.25)² + (0 − 0.6)²")).to_be_visible()


# Links as release 0.1 printed them, with the end of the last row of its answer key.
PRINTED = [
    (
        "/som_steps?tab=practice&inputs=0+1+0%0A1+0+1%0A0+0+1&start=0.5+0.2+0.8%0A0.8+0.8+0.7&rate=0.5&radius=0"
        "&decay=0.5&after=epoch&epochs=1&map_rows=1&neighborhood=bubble&lang=en",
        "| 0.5825 | 1.3925 | 1 | 0.375 | 0.05 | 0.95 | 0.4 | 0.9 | 0.35 |",
    ),
    (
        "/som_steps?tab=practice&inputs=0+0%0A1+1%0A1+0%0A0+1&start=0.4+0.3%0A0.6+0.4%0A0.3+0.6%0A0.6+0.7&rate=0.4"
        "&radius=1&decay=0.5&after=epoch&epochs=3&map_rows=2&neighborhood=bubble&lang=en",
        "| 3 | 0.235008 | 0.334656 | 0.834112 | 0.235008 | 0.219456 | 0.834112 | 0.649792 | 0.780544 |",
    ),
    (
        "/hebb?tab=practice&gate=x2_or_not_x1&encoding=bipolar&start=-1+1+1&rate=0.5&order=3+1+2+4&epochs=1&lang=en",
        "| -0.5 | -0.5 | 0.5 | -2 | 2 | 2 |",
    ),
]


@pytest.mark.parametrize(("address", "last_row"), PRINTED)
def test_a_printed_link_opens_the_problem_that_it_always_did(page, address, last_row):
    visit(page, address)
    expect(page.get_by_text("made no sense")).to_have_count(0)
    page.get_by_role("button", name="Show the worked solution").click()
    settle(page)
    assert downloaded(page, "Markdown").decode().strip().endswith(last_row)


def test_a_phone_opens_on_arithmetic_and_a_step_fits_with_its_buttons(page):
    page.set_viewport_size({"width": 390, "height": 740})
    visit(page, "/som_steps")
    expect(page.locator(".neurons .line").first).to_be_in_viewport()
    page.get_by_role("slider", name="Position").fill("6")
    page.locator(".st-key-lesson").evaluate("player => player.scrollIntoView()")
    expect(page.locator(".neurons > li").last).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Step forward")).to_be_in_viewport()
