"""Start the app and a browser, and wait for Streamlit."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import Error


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(arguments, port, folder, python=sys.executable):
    """Run Python with these arguments until the block ends. Its output goes to server.log in the folder."""
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen([python, *arguments], cwd=folder, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 90
        while not _listens(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)
        yield server
    finally:
        server.kill()
        server.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def launch_browser(playwright):
    """NNVIZ_BROWSER=firefox takes the installed Firefox, which Playwright drives through WebDriver BiDi."""
    if os.environ.get("NNVIZ_BROWSER") == "firefox":
        path = shutil.which("firefox-esr") or shutil.which("firefox")
        no_panel = {"browser.download.alwaysOpenPanel": False}  # It would keep the focus from the page.
        return playwright.firefox.launch(channel="moz-firefox", executable_path=path, firefox_user_prefs=no_panel)
    on_path = [{"executable_path": path} for path in map(shutil.which, ["chromium", "chromium-browser"]) if path]
    for choice in [*on_path, {"channel": "chrome"}, {"channel": "msedge"}]:
        with suppress(Error):
            return playwright.chromium.launch(**choice)
    return None


def settle(page):
    """Wait until the script has run and everything is drawn."""
    page.locator("h1, .js-plotly-plot").first.wait_for()
    for _ in range(2):
        page.wait_for_timeout(250)
        page.locator("[data-testid=stApp][data-test-script-state=notRunning]").wait_for(timeout=90_000)
    page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")


def visit(page, path):
    page.goto(path)
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def pick(page, label, option):
    """Choose from a select box."""
    box = page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()  # Scrolling closes an open list, so it has to be over first.
    settle(page)
    box.click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def enter(page, label, text):
    box = page.get_by_label(label, exact=True).and_(page.locator("input"))
    box.fill(text)
    box.press("Enter")
    settle(page)


def downloaded(page, label):
    with page.expect_download() as event:
        page.get_by_role("button", name=label).click()
    return event.value.path().read_bytes()


def go_to(page, name):
    page.locator(".st-key-navigation").get_by_role("link", name=name, exact=True).click()
    settle(page)


def upload(page, name, data, within="body"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator(within).locator("input[type=file]").first.set_input_files(file)
    page.wait_for_timeout(500)
    settle(page)
