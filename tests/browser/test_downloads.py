"""A download is what the screen shows, also when the last thing typed was never confirmed with Enter."""

import csv

import pytest

from tests.browser.driving import visit


@pytest.fixture(params=["mouse", "slow mouse", "touch"])
def visitor(request):
    """A page, and a function that types into a box and at once presses a download button."""
    page = request.getfixturevalue("phone" if request.param == "touch" else "page")

    def type_and_download(label, text, name):
        page.get_by_label(label).and_(page.locator("input")).fill(text)
        button = page.get_by_role("button", name=name)
        with page.expect_download() as event:
            # While a slow click is held, the box's own rerun has time to finish.
            button.tap() if request.param == "touch" else button.click(delay=700 * (request.param == "slow mouse"))
        return event.value.suggested_filename, event.value.path().read_text("utf-8-sig")

    return page, type_and_download


def test_worksheets_and_their_key_have_the_seed_that_was_typed(visitor):
    page, type_and_download = visitor
    visit(page, "/hebb?tab=worksheets&students=2")
    for seed, button, file in [
        (7, "Worksheets", "worksheets"),
        (8, "Answer key", "answers"),
        (9, "Answer key", "answers"),
    ]:
        name, text = type_and_download("Seed", str(seed), button)
        assert name == f"{file}_{seed}.html" and text.count(f"Seed {seed}<") == 2


def test_the_labelled_table_has_the_clusters_that_were_typed(visitor):
    page, type_and_download = visitor
    visit(page, "/som?source=sample&sample=iris&tab=download")
    _name, text = type_and_download("Clusters", "6", "CSV")
    assert {row["cluster"] for row in csv.DictReader(text.splitlines())} == set("123456")
