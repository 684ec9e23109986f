import html
import re

from playwright.sync_api import expect

from tests.browser.driving import downloaded, enter, open_tab, settle, visit

OR_ANSWERS = "111111 101212 011223 000223".replace(" ", "")


def fill_in(page, answers):
    for box, answer in zip(page.locator(".st-key-answers input").all(), answers, strict=True):
        box.fill(answer)
    page.get_by_role("button", name="Mark my table").click()


def test_a_right_table_and_a_wrong_one_are_marked(page):
    visit(page, "/hebb")
    open_tab(page, "Practice")
    fill_in(page, OR_ANSWERS + "4")
    expect(page.get_by_text("Every cell is right.")).to_be_visible()
    expect(page.get_by_text("Your θ is right for the weights (2, 2, 3).")).to_be_visible()

    fill_in(page, "111111 100211 011222 000222 5".replace(" ", ""))
    expect(page.get_by_text("The first wrong cell is Δb in row 2")).to_be_visible()
    expect(page.get_by_text("The bias is forgotten.")).to_be_visible()
    expect(page.get_by_text("wrong: 1 · → follows rightly from a slip: 3")).to_be_visible()


def test_typing_stays_with_its_problem(page):
    visit(page, "/hebb?tab=practice")
    box = page.get_by_label("Row 1, Δb")
    box.fill("0,5")
    page.get_by_role("radio", name="AND", exact=True).click()
    expect(box).to_have_value("")
    open_tab(page, "Lesson")
    page.get_by_role("radio", name="OR", exact=True).click()
    open_tab(page, "Practice")
    expect(box).to_have_value("0,5")


def test_typing_goes_on_through_a_pause_and_survives_a_reload(page):
    visit(page, "/som_steps?tab=practice")
    page.get_by_label("Row 1, D₁²").press_sequentially("1.8")
    page.wait_for_url("**answers=1.8*")
    settle(page)
    page.keyboard.type("6")
    page.wait_for_url("**answers=1.86*")
    page.reload()
    expect(page.get_by_label("Row 1, D₁²")).to_have_value("1.86")


def test_a_worksheets_link_opens_its_problem_and_the_key_is_marked_right(page):
    visit(page, "/som_steps?tab=worksheets&students=3")
    sheets, key = (downloaded(page, name).decode() for name in ("Worksheets", "Answer key"))
    links = re.findall('href="(.*?)"', sheets)
    assert len(set(links)) == 3
    rows = re.findall("<tr><td.*", key.split("<section")[2])

    visit(page, html.unescape(links[1]))
    page.get_by_text("Or paste your table").click()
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
    page.get_by_role("button", name="Download the table").click()
    assert downloaded(page, "Markdown").decode().endswith("| 0.8 | 1.3 | 0 | 0.2 |\n")


def test_drawing_on_the_test_pattern_changes_the_answer(page):
    visit(page, "/hebb?tab=pixels&test=1000101010001000101010001")
    expect(page.get_by_text("u = 42, so")).to_be_visible()
    for column in (1, 2):
        page.locator(".st-key-pixels_test").get_by_label(f"Row 1, column {column}").click()
    expect(page.get_by_text("u = 34, so")).to_be_visible()


def test_the_nine_steps_light_up_in_turn(page):
    visit(page, "/som_steps?example=fausett")
    page.get_by_role("slider", name="Position").fill("3")
    for step in "4567":
        expect(page.locator("[aria-current=step] b")).to_have_text(step)
        page.get_by_role("button", name="Step forward").click()
    expect(page.get_by_text("w = (0.92, 0.76, 0.28, 0.12)")).to_be_visible()
