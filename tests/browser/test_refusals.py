"""What is too large to reach the hosted server still gets a sentence, on a phone's screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import settle, upload, visit
from tests.browser.wire import hosted

TABLE = "a,b\n" + "".join(f"{row % 7}.5,{row % 11}.5\n" for row in range(40))


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("host")) as (address, _server):
        yield address


@pytest.fixture
def phone(browser, address):
    page = browser.new_page(base_url=f"http://{address}", viewport={"width": 390, "height": 800}, locale="en-GB")
    visit(page, "/som?source=upload")
    yield page
    page.close()


def test_a_file_past_the_limit(phone):
    upload(phone, "large.csv", b"1,2\n" * 3_000_000)
    expect(phone.get_by_text("This file is over the limit of 10 MB.")).to_be_in_viewport()
    upload(phone, "small.csv", TABLE.encode())
    expect(phone.locator(".js-plotly-plot").first).to_be_visible()
    expect(phone.get_by_text("over the limit")).to_have_count(0)


def test_a_file_that_the_server_has_no_room_for(phone):
    phone.route("**/upload_file/**", lambda request: request.fulfill(status=503))
    upload(phone, "small.csv", TABLE.encode())
    expect(phone.get_by_text("The file didn't arrive")).to_be_in_viewport()


def test_a_paste_past_the_limit_leaves_the_connection_open(phone):
    closed = []
    phone.on("websocket", closed.append)  # A new one would mean that the first was closed.
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.get_by_role("button", name="Or paste cells").click()
    box = phone.get_by_role("textbox")
    box.click()
    phone.evaluate("navigator.clipboard.writeText('1\\t2\\n'.repeat(7e6))")
    box.press("ControlOrMeta+v")
    expect(phone.get_by_text("too much to paste")).to_be_in_viewport()
    box.fill(TABLE)
    expect(phone.get_by_text("too much to paste")).to_have_count(0)
    phone.get_by_role("button", name="Read the cells").click()
    settle(phone)
    expect(phone.locator(".js-plotly-plot").first).to_be_visible()
    assert closed == []
