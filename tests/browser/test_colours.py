import re

import pytest
from playwright.sync_api import expect

from nnviz.charts.cells import extent
from nnviz.lessons.colours.training import PRESETS, train_colours
from nnviz.som.quality import u_matrix
from nnviz.som.training import Settings
from tests.browser.driving import pick, settle, visit


def test_the_replay_plays_from_noise_to_the_finished_map(page):
    visit(page, "/som?iterations=300")
    replay = page.locator(".st-key-replay")
    picture, noise = replay.locator("img").first, page.locator(".st-key-start img").get_attribute("src")
    finished = picture.get_attribute("src")
    replay.get_by_role("button", name="To the start").click()
    expect(picture).to_have_attribute("src", noise)
    replay.get_by_role("button", name="Play").click()
    expect(replay.get_by_text("After 300 iterations")).to_be_visible()
    expect(picture).to_have_attribute("src", finished)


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


def test_a_slow_double_click_removes_one_colour_and_the_preset_comes_back(page):
    visit(page, "/som")
    page.get_by_role("button", name="Remove").click()
    red = page.get_by_role("button", name="#ff0000")
    red.hover()
    for _click in range(2):
        page.mouse.down()
        page.mouse.up()
        settle(page)
    expect(page.get_by_test_id("stColorPicker")).to_have_count(7)
    page.keyboard.press("Escape")
    expect(page.get_by_role("combobox", name="Colours to learn")).to_have_value("Your own colours")
    pick(page, "Colours to learn", "Classic eight")
    expect(page.get_by_test_id("stColorPicker")).to_have_count(8)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_test_id("stColorPicker")).to_have_count(7)


@pytest.mark.parametrize("lattice", ["rect", "hex"])
def test_pointing_at_a_cell_tells_its_weights_and_its_u_value(page, lattice):
    visit(page, f"/som?rows=4&cols=4&radius=1&rate=0.5&lattice={lattice}")
    settings = Settings(
        4, 4, lattice, algorithm="online", radius=(1, 1), learning_rate=(0.5, 0.05), steps=2000, random_state=0
    )
    final = train_colours(PRESETS["classic"], settings).final
    low, high = extent(final.lattice)
    picture, line = page.locator(".st-key-replay .map > div").last, page.locator(".st-key-probe p")
    box = picture.bounding_box()
    for unit in (1, 6, 15):
        before = line.inner_text()
        x, y = (final.lattice.coordinates[unit] - low) / (high - low) * [box["width"], box["height"]]
        picture.hover(position={"x": x, "y": y})
        expect(line).not_to_have_text(before)
        expected = [*final.weights[unit], u_matrix(final.weights, final.lattice).ravel()[unit]]
        assert list(map(float, re.findall(r"[\d.]+", line.inner_text()))) == pytest.approx(expected, abs=0.01)
