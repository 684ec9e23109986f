from playwright.sync_api import expect

from tests.browser.driving import enter, open_tab, settle, visit


def lit_row(page):
    return page.locator(".st-key-lesson tr.lit td")


def test_the_table_plays_row_by_row(page):
    visit(page, "/hebb?gate=or")
    page.get_by_role("button", name="Play").click()
    expect(lit_row(page)).to_have_text([""] * 7 + ["0"] * 3)
    expect(page.get_by_text("Δw₁ = x₁·t = 1·1 = 1")).to_be_visible()
    expect(lit_row(page)).to_have_text(list("1011101212"))
    page.get_by_role("button", name="Pause").click()
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    expect(lit_row(page)).to_have_text(list("0010000223"))


def test_moving_theta_retests_and_keeps_the_players_place(page):
    visit(page, "/hebb")
    expect(page.get_by_text("At θ = 3, 4 of 4 rows are right. Every row is right for 2 < θ ≤ 3.")).to_be_visible()
    page.get_by_role("slider", name="Position").fill("2")
    page.get_by_role("slider", name="Threshold θ").press("ArrowRight")
    expect(page.get_by_text("At θ = 3.5, 3 of 4 rows are right.")).to_be_visible()
    expect(page.get_by_text("where u ≥ 3.5")).to_be_visible()
    expect(page.get_by_text("Row 2.")).to_be_visible()
    assert "theta=3.5" in page.url


def test_a_conflict_is_named_and_settings_survive_a_page_switch(page):
    visit(page, "/hebb")
    page.get_by_text("Bipolar targets only").click()
    expect(page.get_by_text("Input (1, 1) must fire, with u = −2, but input (1, 0) must not")).to_be_visible()
    for name in ("nnviz", "Hebb"):
        page.locator(".st-key-navigation").get_by_role("link", name=name, exact=True).click()
        settle(page)
    expect(page.get_by_text("No θ works.")).to_be_visible()


def test_an_input_of_your_own(page):
    visit(page, "/hebb")
    enter(page, "Try your own input", "0,5 1,5")
    expect(page.get_by_text("u = 1·0.5 + 1·1.5 + 1 = 3. That reaches θ = 3")).to_be_visible()
    enter(page, "Try your own input", "**a** 1")
    expect(page.get_by_text("“**a**” is not a number")).to_be_visible()


def test_practice_is_the_lessons_problem_and_a_gate_is_the_whole_gate(page):
    visit(page, "/hebb")
    open_tab(page, "Practice")
    expect(page.get_by_text("Train a neuron on AND, from the weights (0, 0, 0)")).to_be_visible()
    visit(page, "/hebb?gate=or&start=1+-1+0&rate=2")
    expect(page.locator(".st-key-differences")).to_contain_text("Learning rate α: 2")
    page.get_by_role("radio", name="AND", exact=True).click()
    expect(page.get_by_text("Trained: (1, 1, 1).")).to_be_visible()


def test_pasted_rows_are_trained_on_and_outlast_a_gate(page):
    visit(page, "/hebb")
    page.get_by_role("radio", name="Any rows").click()
    box = page.get_by_role("textbox", name="On each line")
    box.fill("x1\tx2\tx3\tt\n1\t0,5\t2\t1\n-1\t3\t0\t-1")
    box.blur()
    expect(page.get_by_text("Trained: (2, −2.5, 2, 0).")).to_be_visible()
    page.get_by_role("radio", name="OR", exact=True).click()
    expect(page.get_by_text("Trained: (2, 2, 3).")).to_be_visible()
    page.get_by_role("radio", name="Any rows").click()
    expect(page.get_by_text("Trained: (2, −2.5, 2, 0).")).to_be_visible()


def test_weights_by_hand_move_the_line_until_every_row_is_right(page):
    visit(page, "/hebb?tab=by_hand&gate=or")
    line = page.locator(".st-key-by_hand g.moves")
    before = line.get_attribute("style")
    expect(page.get_by_text("At θ = 2, 2 of 4 rows are right.")).to_be_visible()
    for theta, right in (("1.5", 2), ("1", 4)):
        page.get_by_role("slider", name="Threshold θ").press("ArrowLeft")
        expect(page.get_by_text(f"At θ = {theta}, {right} of 4 rows are right.")).to_be_visible()
    expect(line).not_to_have_attribute("style", before)
    page.get_by_role("radio", name="AND", exact=True).click()
    expect(page.get_by_text("Only θ has to move.")).to_be_visible()


THREE_INPUTS = "/hebb?gate=own&table=11101000&encoding=bipolar&rate=0.25&start=0.125+0.1+0.175+3"
OVERLAPS = """texts => {
  const shown = texts.filter((text) => text.textContent.trim());
  const boxes = shown.map((text) => [text.textContent, text.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  return boxes.flatMap(([a, box], i) => boxes.slice(0, i).filter(([, b]) => meet(box, b)).map(([b]) => [a, b]));
}"""


def test_on_a_phone_no_labels_overlap_and_the_results_are_in_view(page):
    page.set_viewport_size({"width": 390, "height": 740})
    visit(page, THREE_INPUTS)
    for picture in ("The neuron and its weights", "on a number line"):
        texts = page.get_by_role("img", name=picture).locator("text")
        assert texts.count() > 5
        assert texts.evaluate_all(OVERLAPS) == []
    result = page.get_by_role("columnheader", name="Result")
    box = result.bounding_box()
    assert box["x"] + box["width"] <= 390
    page.get_by_role("slider", name="Position").fill("7")
    page.locator(".st-key-lesson").evaluate("player => player.scrollIntoView()")
    expect(page.locator(".sums li").last).to_be_in_viewport()
    expect(page.get_by_role("button", name="Step forward")).to_be_in_viewport()
