import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driving import downloaded, free_port, open_tab, pick, running, settle, upload, visit

# Strokes as shares of the pad's side.
STEM, ROOF, MIDDLE, FLOOR = [(0.3, 0.2), (0.3, 0.8)], *([(0.3, y), (0.7, y)] for y in (0.2, 0.5, 0.8))
ZED = [(0.2, 0.2), (0.8, 0.22), (0.22, 0.8), (0.8, 0.78)]
TRIANGLE = [(0.2, 0.8), (0.5, 0.2), (0.8, 0.8), (0.2, 0.8)]


def on_pad(page, stroke):
    pad = page.get_by_role("img", name="Drawing pad")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    return (np.array(stroke) * box["width"] + [box["x"], box["y"]]).tolist()


def draw(page, *strokes):
    for stroke in strokes:
        start, *rest = on_pad(page, stroke)
        page.mouse.move(*start)
        page.mouse.down()
        for point in rest:
            page.mouse.move(*point, steps=6)
        page.mouse.up()


def expect_reading(page, letter):
    expect(page.locator(".verdict")).to_contain_text(f"The network reads {letter}")
    expect(page.locator(".won b")).to_contain_text(letter)


def test_a_drawn_letter_comes_back_and_follows_each_stroke(page):
    visit(page, "/letters")
    expect_reading(page, "R")
    draw(page, STEM, ROOF, MIDDLE, FLOOR)
    expect_reading(page, "E")
    page.get_by_role("button", name="Undo").click()
    expect_reading(page, "F")
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.get_by_text("Draw a capital from A to Z")).to_be_visible()
    expect(page.locator(".won")).to_have_count(0)

    draw(page, ZED)
    expect_reading(page, "Z")
    page.get_by_text("26 neurons", exact=True).click()
    expect(page.locator("li.glows")).to_have_count(26)
    expect_reading(page, "Z")
    expect(page.locator("li.shared").first).to_be_visible()


@pytest.mark.parametrize("network", ["map", "26"])
def test_a_finger_draws_on_a_phone_without_moving_the_page(page, network):
    page.set_viewport_size({"width": 390, "height": 800})
    touch = page.context.new_cdp_session(page)
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    visit(page, f"/letters?network={network}")
    for step, (x, y) in enumerate(on_pad(page, ZED)):
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.wait_for_timeout(50)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_reading(page, "Z")
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => [main.scrollTop, main.scrollWidth - main.clientWidth]") == [0, 0]


def test_the_keyboard_tries_a_letter_in_place_of_a_drawing(page):
    visit(page, "/letters?letter=zz&sample=-1")
    expect(page.get_by_text("These settings made no sense")).to_be_visible()
    draw(page, ZED)
    expect_reading(page, "Z")
    settle(page)
    page.get_by_role("combobox", name="Or try a generated letter").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("S")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_reading(page, "S")
    expect(page.locator("path.example")).to_be_visible()


def test_own_letters_are_learnt_stay_private_and_come_back_from_a_file(page, app_url):
    visit(page, "/letters?tab=own")
    draw(page, TRIANGLE)
    settle(page)
    pick(page, "Teach it", "D")
    page.get_by_role("button", name="Add and retrain").click()
    expect_reading(page, "D")
    saved = downloaded(page, "Download my letters")
    assert [entry["letter"] for entry in json.loads(saved)["letters"]] == ["D"]

    other = page.context.browser.new_page(base_url=app_url, viewport=page.viewport_size)
    visit(other, "/letters?tab=own")
    expect(other.get_by_text("You have no letters yet")).to_be_visible()
    draw(other, TRIANGLE)
    settle(other)
    expect(other.locator(".verdict")).not_to_contain_text("reads D")
    upload(other, "cut.json", saved[:-20])
    expect(other.get_by_text("This file is damaged")).to_be_visible()
    upload(other, "mine.json", saved)
    expect_reading(other, "D")
    other.get_by_text("Train on my letters only").click()
    expect(other.get_by_text("Trained only on 1 letter of yours.")).to_be_visible()
    other.get_by_role("button", name="Remove all").click()
    other.get_by_role("button", name="Yes, remove all").click()
    expect(other.get_by_text("Trained on a generated alphabet")).to_be_visible()
    open_tab(other, "How it works")
    expect(other.get_by_text("A. V. Hershey")).to_be_visible()
    other.close()


def test_what_a_button_or_an_upload_says_is_in_the_visitors_language(page):
    visit(page, "/letters?tab=own&lang=id")
    upload(page, "cut.json", b"{")
    expect(page.get_by_test_id("stText")).to_be_visible()
    assert "damaged" not in page.get_by_test_id("stText").inner_text()
    letters = [{"letter": "A", "pixels": " ".join(["f" * 16] * 16)}]
    upload(page, "mine.json", json.dumps({"format": "nnviz-letters", "version": 1, "letters": letters}).encode())
    expect(page.get_by_test_id("stToast")).to_contain_text("huruf")


def taught(page):
    return json.loads(downloaded(page, "Download my letters"))["letters"]


def test_the_last_stroke_is_taught_however_soon_the_button_follows(page):
    visit(page, "/letters?tab=own")
    pick(page, "Teach it", "E")
    draw(page, STEM, ROOF, MIDDLE)
    expect_reading(page, "F")
    settle(page)
    add = page.get_by_role("button", name="Add and retrain").bounding_box()
    draw(page, FLOOR)
    page.mouse.click(add["x"] + 20, add["y"] + 20)
    expect(page.get_by_text("and 1 letter of yours")).to_be_visible()
    (letter,) = taught(page)
    assert letter["pixels"].split()[-1].count("0") < 4


def test_own_letters_outlast_a_reload_and_a_wrong_one_can_be_removed(page):
    visit(page, "/letters?tab=own")
    for count, letter in enumerate("ABC", 1):
        pick(page, "Teach it", letter)
        page.get_by_role("button", name="Add and retrain").click()
        expect(page.locator(".own li")).to_have_count(count)
    settle(page)
    page.reload()
    page.get_by_role("checkbox", name="Letter 2, B").check()
    page.get_by_role("button", name="Remove the ticked letters").dblclick()
    expect(page.locator(".own li")).to_have_count(2)
    settle(page)
    page.reload()
    assert [entry["letter"] for entry in taught(page)] == ["A", "C"]


def test_own_letters_and_the_drawing_outlast_a_restart_of_the_server(browser, tmp_path):
    port = free_port()
    arguments = ["-m", "nnviz", "--no-browser", "--port", str(port)]
    with browser.new_context(viewport={"width": 1366, "height": 900}, locale="en-GB") as context:
        page = context.new_page()
        with running(arguments, port, tmp_path):
            visit(page, f"http://127.0.0.1:{port}/letters?tab=own")
            pick(page, "Teach it", "A")
            page.get_by_role("button", name="Add and retrain").click()
            draw(page, ZED)
            expect_reading(page, "Z")
            expect(page.locator(".own li")).to_have_count(1)
            settle(page)
        page.locator("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])").wait_for()
        with running(arguments, port, tmp_path):
            page.locator("[data-test-connection-state=CONNECTED]").wait_for(timeout=90_000)
            settle(page)
            assert [entry["letter"] for entry in taught(page)] == ["A"]
            expect_reading(page, "Z")
