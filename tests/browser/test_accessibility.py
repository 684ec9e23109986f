import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from nnviz.course import LESSONS
from tests.browser.driving import go_to, visit

PATHS = [
    "/",
    *dict.fromkeys(f"/{lesson.page}" for lesson in LESSONS),
    "/hebb?gate=nand",
    "/hebb?tab=practice&answers=1;0;1;1;0&marked=1",
    "/hebb?tab=marks",
    "/hebb?tab=pixels",
    "/hebb?tab=gates",
    "/rules?tab=table",
    "/som_steps?tab=practice",
    "/backpropagation?tab=practice",
    "/som?source=sample",
    "/som?source=sample&tab=trust",
]


def serious_faults_in_our_markup(page):
    """All of it lies in shadow roots, where axe gives a node's place as a list of selectors."""
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["html"][:120])
        for violation in violations
        for node in violation["nodes"]
        if violation["impact"] in ("serious", "critical") and isinstance(node["target"][0], list)
    ]


def test_axe_sees_into_our_markup(page):
    visit(page, "/hebb")
    page.get_by_role("button", name="Step back").evaluate("button => button.removeAttribute('aria-label')")
    assert [rule for rule, _html in serious_faults_in_our_markup(page)] == ["button-name"]


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(("scheme", "width"), [("light", 390), ("dark", 1366)])
def test_nothing_scrolls_sideways_and_axe_finds_nothing_serious(page, path, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 850})
    visit(page, path)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth") == 0
    assert serious_faults_in_our_markup(page) == []


@pytest.mark.parametrize("path", ["/hebb", "/rules", "/som_steps"])
def test_on_a_phone_the_picture_comes_before_the_settings(page, path):
    page.set_viewport_size({"width": 390, "height": 850})
    visit(page, path)
    assert page.locator(".st-key-lesson").bounding_box()["y"] < page.locator(".st-key-settings").bounding_box()["y"]


def test_the_player_stays_still_for_those_who_ask(page):
    visit(page, "/hebb")
    line = page.locator(".st-key-lesson .moves")
    expect(line).not_to_have_css("transition-duration", "0s")
    page.emulate_media(reduced_motion="reduce")
    expect(line).to_have_css("transition-duration", "0s")


def test_on_a_phone_the_players_buttons_stay_in_view_and_one_goes_to_the_start(phone):
    visit(phone, "/som_steps")
    phone.locator(".st-key-lesson .stage").evaluate("stage => stage.scrollIntoView({block: 'end'})")
    for name in ("Play", "To the start", "Step back", "Step forward"):
        expect(phone.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="To the start").tap()
    expect(phone.get_by_role("slider", name="Position")).to_have_value("0")


def test_on_a_phone_the_menu_leads_to_every_page(phone):
    visit(phone, "/hebb")
    phone.get_by_role("button", name="All pages").tap()
    menu = phone.get_by_test_id("stPopoverBody")
    expect(menu.get_by_role("link")).to_have_text([lesson.title for lesson in LESSONS])
    menu.get_by_role("link", name="Cluster your table").tap()
    expect(phone.locator("h1")).to_have_text("Cluster your table")
    expect(menu).to_be_hidden()


def test_the_two_lessons_of_one_page_are_a_click_apart(page):
    visit(page, "/som")
    for name, title in [("Cluster a table", "Cluster your table"), ("Colour map", "Self-organizing map")] * 2:
        go_to(page, name)
        expect(page.locator("h1")).to_have_text(title)
