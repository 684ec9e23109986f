from playwright.sync_api import expect

from tests.browser.driving import settle, visit


def test_the_replay_plays_from_noise_to_the_finished_map(page):
    visit(page, "/som?iterations=300")
    replay = page.locator(".st-key-replay")
    expect(replay.get_by_text("Iteration 0")).to_be_visible()
    finished = page.locator(".st-key-finished image").get_attribute("href")
    expect(replay.locator("image")).not_to_have_attribute("href", finished)
    replay.locator(".updatemenu-button").first.click()
    expect(replay.get_by_text("Iteration 300")).to_be_visible()
    expect(replay.locator("image")).to_have_attribute("href", finished)


def test_colours_are_added_and_removed(page):
    visit(page, "/som?preset=primaries")
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_test_id("stColorPicker")).to_have_count(4)
    settle(page)
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="#ff0000").click()
    expect(page.get_by_test_id("stColorPicker")).to_have_count(3)
    settle(page)
    assert "colours=00ff00-0000ff-" in page.url
