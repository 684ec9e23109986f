"""On the table's page, what was typed is what gets used, and it goes with its own table."""

from contextlib import suppress
from io import BytesIO

import pandas as pd
import pytest
from playwright.sync_api import TimeoutError, expect

from tests.browser.driving import downloaded, enter, go_to, open_tab, pick, settle, upload, visit
from tests.browser.test_kept_work import OFFLINE_SWITCH, forgetful_app  # noqa: F401
from tests.clusters.customers import customers

LONG = "Persentase rumah tangga yang memiliki akses terhadap sanitasi layak menurut kabupaten dan kota"


def send(page, frame, name="customers.csv"):
    upload(page, name, frame.to_csv(index=False).encode())
    expect(page.get_by_role("tab", name="Download")).to_be_visible()
    settle(page)


def type_into_grid(page, grid, x, row, text):
    """The editor is a canvas, with a header and rows of 35 pixels."""
    grid.scroll_into_view_if_needed()
    settle(page)
    editor = page.locator("#portal input")
    # A canvas gives no sign of being ready. One click selects a cell, and the next opens it.
    for _click in range(10):
        grid.click(position={"x": x, "y": 35 * (row + 1.5)})
        with suppress(TimeoutError):
            editor.wait_for(timeout=1000)
            break
    editor.fill(text)
    page.keyboard.press("Enter")
    settle(page)


def weigh(page, row, weight):
    page.get_by_role("button", name="Expert settings").click()
    settle(page)
    type_into_grid(page, page.get_by_test_id("stPopoverBody").get_by_test_id("stDataFrame"), 35, row, weight)
    page.mouse.click(3, 3)
    settle(page)


def python_code(page):
    open_tab(page, "Download")
    return page.get_by_test_id("stCode")


@pytest.mark.parametrize("device", ["page", "phone"])
def test_a_download_has_the_number_that_was_typed_without_enter(device, request):
    page = request.getfixturevalue(device)
    visit(page, "/som?source=upload&tab=download")
    send(page, customers())
    page.get_by_role("spinbutton").fill("6")
    with page.expect_download() as event:
        button = page.get_by_role("button", name="CSV")
        button.tap() if device == "phone" else button.click()
    assert pd.read_csv(event.value.path())["cluster"].nunique() == 6


def test_one_files_search_and_settings_never_reach_the_next(page):
    visit(page, "/som?source=upload&scaling=robust&k=4")
    send(page, customers())
    enter(page, "Find a row", "00046")
    go_to(page, "Colour map")
    go_to(page, "Cluster a table")
    expect(page.get_by_role("searchbox")).to_have_value("00046")
    expect(page.locator(".st-key-differences")).to_contain_text("Robust")

    page.get_by_role("button", name="Remove").click()
    settle(page)
    send(page, customers(seed=1), "other.csv")
    expect(page.get_by_role("searchbox")).to_have_value("")
    expect(python_code(page)).to_contain_text("find_clusters(table, clusters=3, random_state=0)")


def test_a_weight_can_be_reached_on_a_phone_and_outlasts_a_correction(phone):
    visit(phone, "/som?source=upload")
    send(phone, customers().rename(columns={"income": LONG}))
    weigh(phone, 0, "2")
    phone.get_by_text("300 rows ·").click()
    pick(phone, "Text encoding", "Windows-1252")
    expect(python_code(phone)).to_contain_text("encoding='cp1252'")
    expect(python_code(phone)).to_contain_text(f"weights={{'{LONG}': 2}}")


def test_a_row_is_found_by_the_name_on_its_card(page):
    visit(page, "/som?source=upload")
    send(page, customers().assign(id=range(1, 301)).rename(columns={"id": "CustomerID"}))
    typical = page.locator(".st-key-cards .note").filter(has_text="Typical").first.inner_text()
    enter(page, "Find a row", typical.removeprefix("Typical: ").split(",")[0])
    expect(page.locator(".st-key-map_cells .point[style*='255, 214, 10']")).to_have_count(1)


def test_pasted_cells_download_as_a_real_csv(page):
    visit(page, "/som?source=upload&tab=download")
    page.get_by_role("button", name="Or paste cells").click()
    page.get_by_role("textbox").fill(customers().to_csv(index=False, sep="\t"))
    page.get_by_role("button", name="Read the cells").click()
    settle(page)
    assert list(pd.read_csv(BytesIO(downloaded(page, "CSV"))))[:5] == [*customers(), "cluster"]


def test_after_an_expired_session_the_table_is_asked_for_and_its_choices_return(browser, forgetful_app):  # noqa: F811
    def lose_the_session():
        page.evaluate("socket.close()")
        expect(page.get_by_text("Your session has ended")).to_contain_text("customers.csv")
        settle(page)

    with browser.new_context(base_url=forgetful_app, locale="en-GB") as context:
        page = context.new_page()
        page.add_init_script(OFFLINE_SWITCH)
        visit(page, "/som?source=upload&scaling=range&tab=shape")
        send(page, customers())
        pick(page, "Keep rows by", "income")
        page.get_by_label("From").fill("50")
        page.get_by_role("button", name="Keep these rows").click()
        weigh(page, 1, "3")
        open_tab(page, "Clusters")
        page.get_by_text("Name and order the clusters").click()
        enter(page, "Name of cluster 1", "Savers")
        before = python_code(page).inner_text()
        assert all(choice in before for choice in ("low=50", "'spending': 3", "Savers", "'range'"))

        lose_the_session()
        send(page, customers())
        assert python_code(page).inner_text() == before

        lose_the_session()
        send(page, customers(seed=1))
        expect(python_code(page)).to_contain_text("find_clusters(table, clusters=3, random_state=0)")
