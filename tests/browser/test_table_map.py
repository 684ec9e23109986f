import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import settle, upload, visit


def test_an_upload_gives_a_map_and_survives_a_page_switch(page):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(60, 3)).round(2), columns=["height", "width", "depth"])
    visit(page, "/som?source=upload")
    upload(page, "boxes.csv", frame.to_csv(index=False).encode())
    expect(page.locator(".st-key-u_matrix image")).to_be_visible()
    for name in ("Hebb", "SOM"):
        page.locator(".st-key-navigation").get_by_role("link", name=name, exact=True).click()
        settle(page)
    expect(page.locator(".st-key-u_matrix image")).to_be_visible()
