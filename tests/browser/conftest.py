import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import free_port, launch_browser, running

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        found = launch_browser(playwright)
        if found is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium, Chrome or Edge is installed")
        yield found
        found.close()


@pytest.fixture(scope="session")
def app_url(browser, tmp_path_factory):
    port = free_port()
    with running(["-m", "nnviz", "--no-browser", "--port", str(port)], port, tmp_path_factory.mktemp("elsewhere")):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def page(browser, app_url):
    yield from _visitor(browser, app_url, viewport={"width": 1366, "height": 900})


@pytest.fixture
def phone(browser, app_url):
    if browser.browser_type.name == "firefox":
        pytest.skip("through WebDriver BiDi, a tap makes no click")
    yield from _visitor(browser, app_url, viewport={"width": 390, "height": 750}, has_touch=True)


def _visitor(browser, app_url, **device):
    """A fresh visitor. The test fails if the page shows an exception or asks anything of another host."""
    context = browser.new_context(base_url=app_url, locale="en-GB", **device)
    requested = []
    context.on("request", lambda request: requested.append(request.url))
    visitor = context.new_page()
    yield visitor
    exceptions = visitor.locator("[data-testid=stException], .st-key-failure").count()
    context.close()
    assert exceptions == 0
    assert [url for url in requested if not url.startswith((app_url, "data:", "blob:", "file:"))] == []
