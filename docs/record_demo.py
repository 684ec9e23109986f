"""Record demo.gif from the real app: python -m docs.record_demo"""

import tempfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.driving import free_port, launch_browser, running, visit

SCREEN, SCALE = {"width": 1280, "height": 690}, 0.75


def scenes(page: Page) -> Iterator[int]:
    """Bring the page to each picture in turn, and yield how many milliseconds it stays."""
    visit(page, "/hebb?gate=or&encoding=bipolar")
    yield 1200
    page.locator(".st-key-lesson .player").evaluate("player => player.player.jump(0)")
    for _row in range(4):
        page.get_by_role("button", name="Step forward").click()
        page.wait_for_timeout(600)
        yield 900

    visit(page, "/som")
    yield 800
    for frame in range(2, 41, 3):
        page.locator(".st-key-replay .player").evaluate("(player, frame) => player.player.jump(frame)", frame)
        page.wait_for_timeout(150)
        yield 180

    for path in ("/som?source=sample", "/backpropagation", "/letters"):
        visit(page, path)
        page.wait_for_timeout(500)
        yield 2200


def main() -> None:
    port, pictures, durations = free_port(), [], []
    command = ["-m", "nnviz", "--no-browser", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder, running(command, port, Path(folder)), sync_playwright() as playwright:
        page = launch_browser(playwright).new_page(base_url=f"http://127.0.0.1:{port}", viewport=SCREEN, locale="en")
        for milliseconds in scenes(page):
            picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
            size = round(SCALE * picture.width), round(SCALE * picture.height)
            pictures.append(picture.resize(size, Image.Resampling.LANCZOS).quantize(255, Image.Quantize.FASTOCTREE))
            durations.append(milliseconds)
    pictures[0].save(Path(__file__).with_name("demo.gif"), append_images=pictures[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()
