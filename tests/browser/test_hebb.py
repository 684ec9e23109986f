from playwright.sync_api import expect

from tests.browser.driving import enter, settle, visit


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
