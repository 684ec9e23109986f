from io import BytesIO

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import downloaded, enter, go_to, open_tab, pick, settle, upload, visit
from tests.clusters.customers import customers
from tests.tables.reshape.test_reshape import purchases

INCOME = "**in** ![x](http://127.0.0.1:9/x) <b>come</b>"
SPENDING = "=SUM(A1) <a href='http://127.0.0.1:9'>%{x}</a> $x$"
STUDENT = "<img src=x> :red[student]"


def awkward_table(seed=0):
    frame = customers(seed).rename(columns={"income": INCOME, "spending": SPENDING}).replace("student", STUDENT)
    return frame.assign(id="=cmd|<i>" + frame["id"])


def the_map(page):
    return page.locator(".st-key-map_cells")


def assert_all_text_is_text(page):
    assert (
        page.locator("[data-testid=stMain]").locator("img:not(.planes img), a[href*=':9'], .card :is(b, i)").count()
        == 0
    )


def test_from_upload_through_selection_and_download_to_new_rows(page, tmp_path):
    visit(page, "/som?source=upload")
    upload(page, "[my](x) *table*.csv", awkward_table().to_csv(index=False).encode())
    expect(page.get_by_text("The 300 rows form 3 clusters.")).to_be_visible()
    expect(page.locator(".st-key-cards").get_by_text(f"low {INCOME}")).to_be_visible()
    expect(page.locator(".st-key-columns_used")).to_contain_text(f"Trained on: “{INCOME}”")

    dot = the_map(page).locator(".scatterlayer .trace").first.locator(".point").first
    dot.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("=cmd|<i>")
    dot.click(force=True)
    expect(page.locator(".st-key-selection")).to_contain_text("elsewhere")
    pick(page, "Colour by", "class")
    expect(page.locator(".st-key-legend")).to_contain_text(STUDENT)
    page.get_by_text("Name and order the clusters").click()
    enter(page, "Name of cluster 3", STUDENT)
    expect(page.locator(".st-key-cards .card").last).to_contain_text(STUDENT)
    for tab in ("Shape the table", "How many?", "Profiles", "Maps", "Trust", "Download"):
        assert_all_text_is_text(page)
        open_tab(page, tab)

    labelled = pd.read_csv(BytesIO(downloaded(page, "CSV")))
    assert labelled["id"].tolist() == ("'" + awkward_table()["id"]).tolist()
    assert labelled.groupby("class")["cluster"].unique().map(list).to_dict() == {
        "saver": [1],
        "spender": [2],
        STUDENT: [3],
    }
    saved_map = downloaded(page, "Map (JSON)")
    (tmp_path / "report.html").write_bytes(downloaded(page, "Report (HTML)"))

    visit(page, "/som?source=upload")
    page.get_by_text("Place new rows with a saved map").click()
    upload(page, "map.json", saved_map, within=".st-key-saved")
    expect(page.locator(".st-key-saved_map")).to_contain_text("map.json")
    expect(page.locator(".st-key-saved_map")).to_contain_text(f"“{INCOME}”")
    expect(page.locator(".st-key-saved_map")).to_contain_text(f"3 {STUDENT}")
    expect(page.get_by_test_id("stFileUploader")).to_have_count(1)
    upload(page, "new.csv", awkward_table(seed=1).to_csv(index=False).encode(), within=".st-key-saved")
    expect(page.get_by_text(f"Rows in each cluster: 1: 150; 2: 100; {STUDENT}: 50.")).to_be_visible()
    assert_all_text_is_text(page)

    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("body")).to_contain_text(STUDENT)
    assert page.locator("img[src=x], [src*=':9/'], a[href*=':9']").count() == 0


def test_lasso_search_and_another_number_of_clusters(page):
    visit(page, "/som?source=sample&sample=countries")
    page.get_by_text("Lasso").click()
    settle(page)
    page.locator("h1").scroll_into_view_if_needed()
    box = the_map(page).locator("image").bounding_box()
    corners = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x in (0.1, 0.6) for y in (0.1, 0.9)]
    page.mouse.move(*corners[0])
    page.mouse.down()
    for index in (1, 3, 2, 0):
        page.mouse.move(*corners[index], steps=5)
    page.mouse.up()
    expect(page.locator(".st-key-selection")).to_contain_text("rows (")

    enter(page, "Find a row", "indonesia")
    expect(the_map(page).locator(".point[style*='255, 214, 10']")).to_have_count(1)  # a yellow star
    page.get_by_role("spinbutton").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-cards .card")).to_have_count(5)
    for tab in ("Trust", "Clusters"):
        open_tab(page, tab)
    expect(page.locator(".st-key-selection")).to_contain_text("rows (")
    expect(the_map(page).locator(".point[style*='200, 20, 60']").first).to_be_visible()  # a selected unit
    expect(page.get_by_role("searchbox")).to_have_value("indonesia")


def test_an_upload_survives_a_page_switch(page):
    visit(page, "/som?source=upload")
    upload(page, "customers.csv", customers().to_csv(index=False).encode())
    for name in ("Hebb", "Cluster a table"):
        go_to(page, name)
    expect(page.get_by_text("The 300 rows form 3 clusters.")).to_be_visible()


def test_a_bad_file_gets_a_sentence(page):
    visit(page, "/som?source=upload")
    upload(page, "header.csv", b"name,age\n")
    expect(page.get_by_text("a header but no rows")).to_be_visible()


def test_each_column_has_a_plane_in_its_own_units(page):
    visit(page, "/som?source=sample&sample=wine&tab=columns")
    expect(page.locator(".planes img")).to_have_count(13)
    low, high = page.locator(".planes figcaption").first.inner_text().split()
    assert 11.03 <= float(low) < float(high) <= 14.83  # the wines' least and greatest alcohol


def test_a_click_on_an_index_sets_the_number_of_clusters(page):
    visit(page, "/som?source=sample&sample=iris&tab=count")
    page.locator(".st-key-indices .scatterlayer .trace").first.locator(".point").nth(3).click(force=True)
    expect(page.get_by_role("spinbutton")).to_have_value("5")
    expect(page.locator(".st-key-rivals")).to_contain_text("Ward")
    page.get_by_text("Each neuron is a cluster").click()
    open_tab(page, "Clusters")
    expect(the_map(page).locator(".scatterlayer .trace").first.locator(".point")).to_have_count(5)


def test_purchases_become_named_customer_segments_in_a_workbook(page):
    frame = purchases()
    visit(page, "/som?source=upload&k=3")
    upload(page, "purchases.csv", frame.to_csv(index=False).encode())
    page.get_by_role("button", name="Make one row for each").click()
    page.get_by_text("The 400 rows become 30").wait_for()
    settle(page)
    page.get_by_text("Name and order the clusters").click()
    pick(page, "Number them from the lowest mean of", "sum of amount")
    for number, name in enumerate(["Low", "Middle", "High"], 1):
        page.get_by_label(f"Name of cluster {number}").fill(name)  # Nobody presses Enter.
    open_tab(page, "Download")
    labelled = pd.read_excel(BytesIO(downloaded(page, "Excel")), engine="calamine")
    assert labelled.set_index("customer_id")["count"].to_dict() == frame["customer_id"].value_counts().to_dict()
    by_spending = labelled.groupby("cluster name")["sum of amount"].mean().sort_values()
    assert by_spending.index.tolist() == ["Low", "Middle", "High"]
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("“customer_id” repeats")).to_be_visible()
