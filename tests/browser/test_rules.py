from playwright.sync_api import expect

from tests.browser.driving import open_tab, settle, visit


def test_a_failure_on_the_hebb_page_leads_to_rules_that_succeed(page):
    visit(page, "/hebb?gate=xor")
    page.get_by_role("link", name="See how other rules do").click()
    expect(page.get_by_text("Reached the error limit")).to_have_count(3)
    expect(page.get_by_text("No straight line can do this.")).to_have_count(2)
    page.get_by_role("slider", name="Position").fill("0")
    expect(page.get_by_text("Learning…")).to_have_count(6)
    assert "gate=xor" in page.url


def test_the_perceptrons_table_and_its_marking(page):
    visit(page, "/rules?tab=table&gate=and&encoding=mixed&band=0,2")
    expect(page.get_by_text("Trained: (2, 3, −4). Epoch 10 changed nothing")).to_be_visible()
    open_tab(page, "Practice")
    page.get_by_label("Row 1, u").fill("0")
    page.get_by_label("Row 1, y").fill("1")
    page.get_by_role("button", name="Mark my table").click()
    settle(page)
    expect(page.get_by_text("Within the dead band")).to_be_visible()


def test_every_tab_has_the_same_problem_and_fausetts_is_offered_by_name(page):
    visit(page, "/rules")
    open_tab(page, "Row by row")
    expect(page.get_by_role("radio", name="XOR")).to_be_checked()
    expect(page.get_by_text("training would go round for ever")).to_be_visible()
    page.get_by_role("button", name="Fausett's perceptron example").click()
    expect(page.get_by_text("Trained: (2, 3, −4). Epoch 10 changed nothing")).to_be_visible()
    open_tab(page, "Side by side")
    expect(page.get_by_role("radio", name="AND", exact=True)).to_be_checked()


def test_an_exercise_leaves_nothing_behind_in_a_gate(page):
    visit(page, "/rules?tab=practice")
    for name in ("Another exercise", "Show the worked solution"):
        page.get_by_role("button", name=name).click()
        settle(page)
    open_tab(page, "Side by side")
    for name in ("Bipolar", "XOR"):
        page.get_by_role("radio", name=name, exact=True).click()
        settle(page)
    expect(page.get_by_text("Reached the error limit")).to_have_count(3)
    assert "rate=" not in page.url
