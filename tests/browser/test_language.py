import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import downloaded, enter, go_to, open_tab, settle, upload, visit
from tests.clusters.customers import customers


@pytest.fixture
def indonesian_page(browser, app_url):
    with browser.new_context(base_url=app_url, locale="id-ID") as context:
        yield context.new_page()


def switch_to(page, code):
    page.locator(".st-key-language_switch").get_by_text(code.upper()).click()
    expect(page.locator("html")).to_have_attribute("lang", code)
    settle(page)


def test_the_language_follows_the_browser_until_the_switch_overrides_it(indonesian_page):
    page = indonesian_page
    visit(page, "/hebb")
    expect(page.locator("h1")).to_have_text("Aturan Hebb")
    expect(page.locator("html")).to_have_attribute("lang", "id")
    assert "lang=" not in page.url

    switch_to(page, "en")
    go_to(page, "Other rules")
    expect(page.locator("h1")).to_have_text("Other ways to train")
    assert "lang=en" in page.url
    visit(page, page.url)
    expect(page.locator("h1")).to_have_text("Other ways to train")


def test_a_link_opens_the_same_state_in_either_language(page):
    for code, tab, weights in (
        ("id", "Materi", "Bobot akhir: (0,4; 0,4; 0,4)"),
        ("en", "Lesson", "Trained: (0.4, 0.4, 0.4)"),
    ):
        visit(page, f"/hebb?gate=or&encoding=bipolar&rate=0.2&lang={code}")
        expect(page.get_by_role("tab", selected=True)).to_have_text(tab)
        expect(page.get_by_text(weights)).to_be_visible()


def test_one_visitors_language_never_changes_anothers(page, indonesian_page):
    for visitor in (indonesian_page, page):
        visit(visitor, "/som?source=sample&sample=iris")
    switch_to(page, "id")
    switch_to(indonesian_page, "en")
    open_tab(page, "Mutu")
    open_tab(indonesian_page, "Trust")
    expect(page.get_by_text("Galat kuantisasi 0,")).to_be_visible()
    expect(indonesian_page.get_by_text("The quantization error is 0.")).to_be_visible()


def test_switching_keeps_the_lesson_and_the_students_answers(page):
    visit(page, "/hebb?gate=or")
    page.get_by_role("button", name="Any problem").click()
    enter(page, "Learning rate α", "0,5")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Step back").click()
    position = page.get_by_role("slider", name="Position").input_value()
    switch_to(page, "id")
    expect(page.get_by_role("slider", name="Posisi")).to_have_value(position)
    page.get_by_role("button", name="Maju selangkah").click()
    expect(page.get_by_text("Bobot akhir: (1; 1; 1,5).")).to_be_visible()

    open_tab(page, "Latihan")
    page.get_by_label("Baris 1, Δb").fill("0,5")
    switch_to(page, "en")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Practice")
    expect(page.get_by_label("Row 1, Δb")).to_have_value("0,5")


def test_switching_keeps_an_upload_and_its_clusters_and_the_report_follows(page):
    visit(page, "/som?source=upload")
    upload(page, "customers.csv", customers().to_csv(index=False).encode())
    enter(page, "Clusters (3 suggested)", "4")
    open_tab(page, "Download")
    labelled = downloaded(page, "CSV")

    switch_to(page, "id")
    assert downloaded(page, "CSV") == labelled
    report = downloaded(page, "Laporan (HTML)").decode()
    assert '<html lang="id">' in report and "galat kuantisasi" in report.lower()
    assert "quantization error" not in report.lower()


def test_worksheets_and_their_links_are_indonesian(indonesian_page):
    visit(indonesian_page, "/hebb?tab=worksheets&students=2")
    sheets = downloaded(indonesian_page, "Lembar kerja").decode()
    assert all(
        text in sheets for text in ('<html lang="id">', "Perubahan bobot", "Lalu pilih nilai ambang θ", "lang=id")
    )
    assert "Jawaban lembar 2" in downloaded(indonesian_page, "Kunci jawaban").decode()


@pytest.mark.parametrize(
    ("path", "panel"),
    [("/hebb?rate=0.25", "problem"), ("/som_steps", "numbers"), ("/som_steps?tab=practice", None), ("/som", None)],
)
def test_indonesian_has_one_decimal_mark(indonesian_page, path, panel):
    page = indonesian_page
    visit(page, path)
    if panel:
        page.locator(f".st-key-{panel}_id button:visible").click()
        settle(page)
    shown = " ".join(page.locator("[data-testid=stMain], .lesson").all_inner_texts())
    typed = " ".join(box.input_value() for box in page.locator("input[type=text], input[type=number], textarea").all())
    assert re.search(r"\d,\d", shown)
    assert re.findall(r"\b0\.\d+|\d\.\d\d?\b", f"{shown} {typed}") == []


def test_the_uploader_is_indonesian(indonesian_page):
    visit(indonesian_page, "/hebb?tab=marks")
    uploader = indonesian_page.get_by_test_id("stFileUploaderDropzone")
    expect(uploader.get_by_role("button", name="Pilih berkas")).to_be_visible()
    assert not re.search("Upload|per file", uploader.inner_text())
