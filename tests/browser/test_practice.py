import csv
import html
import random
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from nnviz.lessons.kohonen.task import KohonenTask
from tests.browser.driving import downloaded, enter, open_tab, settle, upload, visit

OR_ANSWERS = "111111 101212 011223 000223".replace(" ", "")


def fill_in(page, answers):
    page.get_by_role("button", name="Mark my table").wait_for()
    for box, answer in zip(page.locator(".answer input").all(), answers, strict=True):
        box.fill(answer)
    page.get_by_role("button", name="Mark my table").click()


def test_a_right_table_and_a_wrong_one_are_marked(page):
    visit(page, "/hebb?gate=or")
    open_tab(page, "Practice")
    fill_in(page, OR_ANSWERS + "4")
    expect(page.get_by_text("Every cell is right.")).to_be_visible()
    expect(page.get_by_text("Your θ is right for the weights (2, 2, 3).")).to_be_visible()

    fill_in(page, "111111 100211 011222 000222 5".replace(" ", ""))
    expect(page.get_by_text("The first wrong cell is Δb in row 2")).to_be_visible()
    expect(page.get_by_text("The bias is forgotten.")).to_be_visible()
    expect(page.get_by_text("wrong: 1 · → follows rightly from a slip: 3")).to_be_visible()


def test_an_empty_table_gives_nothing_away(page):
    visit(page, "/hebb?gate=or&tab=practice")
    fill_in(page, [""] * 24 + ["1"])
    expect(page.get_by_text("Fill in some cells first.")).to_be_visible()
    expect(page.locator(".st-key-marking")).not_to_contain_text("θ")


def test_with_a_tiny_rate_a_table_of_zeros_is_wrong(page):
    visit(page, "/hebb?gate=or&rate=0.001&tab=practice")
    expect(page.get_by_text("Rounding to 4 decimals is enough.")).to_be_visible()
    fill_in(page, "0" * 25)
    expect(page.get_by_text("The first wrong cell is Δw₁ in row 1")).to_be_visible()


def test_every_tab_has_the_same_problem(page):
    visit(page, "/som_steps?rate=0.5")
    open_tab(page, "Practice")
    expect(page.locator(".st-key-answers").get_by_label("Row 1, D₄²")).to_be_visible()  # Only the colours have four.
    visit(page, "/hebb")
    open_tab(page, "Practice")
    expect(page.get_by_text("Train a neuron on AND")).to_be_visible()


@pytest.mark.parametrize("path", ["som_steps", "lvq"])
def test_a_long_table_opens_on_its_first_rows_and_keeps_ahead_of_the_student(page, path):
    visit(page, f"/{path}?tab=practice")
    assert page.locator(".answer input:visible").count() < 40
    page.get_by_label("Row 2, D₁²").fill("0.5")
    expect(page.get_by_label("Row 3, D₁²")).to_be_visible()
    expect(page.get_by_label("Row 4, D₁²")).to_be_hidden()
    page.get_by_text("more rows").click()
    page.get_by_label("Row 9, J").fill("7")
    page.wait_for_url("**%3B7*")
    visit(page, page.url)
    expect(page.get_by_label("Row 9, J")).to_have_value("7")


def test_on_a_phone_a_worksheets_link_opens_on_the_boxes(page):
    page.set_viewport_size({"width": 390, "height": 660})
    problem = KohonenTask.at_random(random.Random(0)).link()
    visit(page, f"/som_steps?tab=practice&{urlencode(problem)}")
    expect(page.get_by_label("Row 1, D₁²")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Reset")).to_be_in_viewport()


def test_a_preset_is_the_whole_preset_and_what_differs_is_in_view(page):
    visit(page, "/hebb?rate=2&start=1+0+-1")
    heading, trained = page.locator(".st-key-heading"), page.get_by_text("Trained:")
    for wipe in (page.get_by_role("radio", name="AND", exact=True), page.get_by_role("button", name="Reset")):
        expect(heading).to_contain_text("Learning rate α: 2")
        wipe.click()
        expect(trained).to_contain_text("(1, 1, 1)")
        expect(heading).not_to_contain_text("Learning rate")
        page.get_by_role("button", name="Undo").click()
        expect(trained).to_contain_text("(3, 2, 1)")


def test_a_worksheets_link_opens_its_problem_and_the_key_is_marked_right(page):
    visit(page, "/som_steps?tab=worksheets&students=3")
    sheets, key = (downloaded(page, name).decode() for name in ("Worksheets", "Answer key"))
    links = re.findall('href="(.*?)"', sheets)
    assert len(set(links)) == 3
    rows = re.findall("<tr><td.*", key.split("<section")[2])

    visit(page, html.unescape(links[1]))
    page.get_by_text("Or paste your table").click()
    settle(page)  # Until it has unfolded, the button moves.
    page.get_by_role("textbox", name="One line for each row").fill(re.sub("<.*?>", " ", "\n".join(rows)))
    page.get_by_role("button", name="Mark the pasted table").click()
    expect(page.get_by_text("Every cell is right.")).to_be_visible()


def test_an_edited_lesson_reopens_from_its_link(page):
    visit(page, "/hebb?encoding=bipolar")
    page.get_by_role("button", name="Any problem").click()
    enter(page, "Inputs", "3")
    page.get_by_role("checkbox", name="(1, 1, −1)").check()
    settle(page)
    enter(page, "Learning rate α", "1/5")
    enter(page, "Starting weights, then b", "0 0,5 0 1")
    expect(page.get_by_text("Trained: (0.8, 1.3, 0, 0.2).")).to_be_visible()

    visit(page, page.url)
    expect(page.get_by_text("Trained: (0.8, 1.3, 0, 0.2).")).to_be_visible()
    assert downloaded(page, "Markdown").decode().endswith("| 0.8 | 1.3 | 0 | 0.2 |\n")


def test_drawing_on_the_test_pattern_changes_the_answer(page):
    visit(page, "/hebb?tab=pixels&test=1000101010001000101010001")
    expect(page.get_by_text("u = 42, so")).to_be_visible()
    for column in (1, 2):
        page.locator(".st-key-pixels_test").get_by_label(f"Row 1, column {column}").click()
    expect(page.get_by_text("u = 34, so")).to_be_visible()

    bottom_row = page.locator(".st-key-pixels_test input").all()[20:]
    bottom_row[1].drag_to(bottom_row[3], steps=10)
    page.wait_for_url("**test=*11111")


def test_the_nine_steps_light_up_in_turn(page):
    visit(page, "/som_steps?example=fausett")
    page.get_by_role("slider", name="Position").fill("3")
    for step in "4567":
        expect(page.locator("[aria-current=step] b")).to_have_text(step)
        page.get_by_role("button", name="Step forward").click()
    expect(page.get_by_text("w = (0.92, 0.76, 0.28, 0.12)")).to_be_visible()


def test_the_address_for_the_links_is_completed_and_kept(page):
    visit(page, "/hebb?tab=worksheets&students=2")
    expect(page.get_by_text("That address works only on this computer.")).to_be_visible()
    enter(page, "Address for the links", "192.168.1.5:8501")
    open_tab(page, "Lesson")
    open_tab(page, "Worksheets")
    expect(page.get_by_text("That address works only on this computer.")).to_be_hidden()
    assert downloaded(page, "Worksheets").decode().count('href="http://192.168.1.5:8501/hebb?tab=practice') == 2


def test_a_student_hands_in_and_the_lecturer_marks_a_forms_sheet(page):
    visit(page, "/hebb?gate=or&tab=practice")
    fill_in(page, "111111 100211 011222 000222 5".replace(" ", ""))
    page.get_by_text("Hand it in").click()
    enter(page, "Your name or student number", "<b>Siti</b>")
    link = page.get_by_test_id("stCode").inner_text()

    visit(page, "/hebb?tab=marks")
    upload(page, "form.csv", f"NIM,Link\n007,{link}\n=1+1,none\n".encode())
    row = page.get_by_role("row").filter(has_text="007 · <b>Siti</b>")
    expect(row).to_contain_text("Row 2: wrote 0 for Δb = t = 1. The bias is forgotten.")
    open_tab(page, "Lesson")
    open_tab(page, "Mark a class")
    marks = list(csv.DictReader(downloaded(page, "CSV").decode("utf-8-sig").splitlines()))
    assert [(line["NIM"], line["Score"]) for line in marks] == [("007", "92"), ("'=1+1", "")]  # 23 of 25
    assert "Siti" not in page.url
