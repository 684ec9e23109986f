"""Time in Chromium from an action to its painted result, beside a bare Streamlit page with one chart."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from playwright.sync_api import Browser, Page, sync_playwright
from sklearn.datasets import make_blobs

from tests.browser.driving import free_port, launch_browser, running, settle, visit

PROJECT = Path(__file__).parents[1]
BARE, APP = PROJECT / "benchmarks" / "bare_page.py", PROJECT / "app.py"
REPEATS, COLD_STARTS = 11, 5

# The clock runs in the page. It starts at the user's input, and stops on the frame after every watched thing changed.
STOPWATCH = """(selectors) => {
  const inside = (selector) => selector.split(" >> ").reduce(
    (parent, part) => parent && (part ? parent.querySelector(part) : [...parent.querySelectorAll("*")]
      .find((element) => element.shadowRoot)?.shadowRoot), document);
  const look = () => selectors.map((selector) => inside(selector)?.innerHTML);
  const before = look();
  window.elapsed = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`No change in ${selectors}`)), 20000);
    const begin = () => {
      const start = performance.now();
      const check = () => look().every((now, index) => now && now !== before[index])
        ? setTimeout(() => resolve((performance.now() - start) / 1000)) : requestAnimationFrame(check);
      requestAnimationFrame(check);
    };
    for (const type of ["keydown", "pointerdown", "change"]) addEventListener(type, begin, {capture: true, once: true});
  });
}"""
# From a click until the page has finished, or says that it is working.
UNTIL_ANSWERED = """() => {
  const running = () => document.querySelector("[data-test-script-state]").dataset.testScriptState !== "notRunning";
  const working = () => document.querySelector("[data-testid=stSpinner], [data-testid=stProgress]");
  window.elapsed = new Promise((resolve) => addEventListener("pointerdown", () => {
    const start = performance.now();
    let begun = false;
    const check = () => {
      begun ||= running();
      if (working() || (begun && !running())) setTimeout(() => resolve((performance.now() - start) / 1000));
      else requestAnimationFrame(check);
    };
    requestAnimationFrame(check);
  }, {capture: true, once: true}));
}"""
CLICKS = {
    "Shape the table": (),
    "How many?": (),
    "Profiles": ("Statistics", "Spread", "Members"),
    "Maps": ("Fans", "U-matrix and counts", "Training"),
    "Trust": (),
    "Download": ("CSV", "Excel", "Report (Word)", "Report (HTML)", "Figures (ZIP)", "Map (JSON)"),
}
MAP = "[class*=st-key-map_]"


def lesson(key: str) -> str:
    return f".st-key-{key} >>  >> .stage"


@contextmanager
def served(script: Path, browser: Browser) -> Iterator[Page]:
    port = free_port()
    arguments = ["-m", "streamlit", "run", str(script), f"--server.port={port}", "--server.headless=true"]
    arguments += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.fileWatcherType=none"]
    with tempfile.TemporaryDirectory() as folder, running(arguments, port, Path(folder)):
        page = browser.new_page(base_url=f"http://127.0.0.1:{port}", viewport={"width": 1366, "height": 900})
        yield page
        page.close()


def median_wait(
    page: Page, watched: list[str], act: Callable[[int], object], reset: Callable[[], object] = str
) -> float:
    """The first round warms up, and doesn't count."""
    times = []
    for turn in range(REPEATS + 1):
        page.evaluate(STOPWATCH, watched)
        act(turn)
        times.append(page.evaluate("window.elapsed"))
        settle(page)
        reset()
    return statistics.median(times[1:])


def nudge(page: Page, name: str) -> Callable[[int], object]:
    return lambda turn: page.get_by_role("slider", name=name).press("ArrowLeft" if turn % 2 else "ArrowRight")


def cold_start(script: Path, path: str, painted: str, browser: Browser) -> float:
    start = time.perf_counter()
    with served(script, browser) as page:
        page.goto(path)
        page.locator(painted).first.wait_for()
        return time.perf_counter() - start


def cold_starts(browser: Browser, *targets: tuple[Path, str, str]) -> tuple[float, float]:
    rounds = [[cold_start(*target, browser) for target in targets] for _round in range(COLD_STARTS)]
    ours, yardstick = map(statistics.median, zip(*rounds, strict=True))
    return ours, yardstick


def table_file(seed: int) -> bytes:
    data = make_blobs(10_000, 20, centers=5, cluster_std=3, random_state=seed)[0]
    return pd.DataFrame(data).add_prefix("measure ").round(3).to_csv(index=False).encode()


def app_waits(page: Page) -> Iterator[tuple[str, float, float]]:
    """Each action's name, its time, and the most that it may take as a multiple of the bare page's."""
    visit(page, "/hebb")
    page.wait_for_timeout(6000)  # The kernel warms up in the background after the first page.
    yield "Move θ", median_wait(page, [lesson("test"), lesson("lesson")], nudge(page, "Threshold θ")), 2

    visit(page, "/som")
    yield "Retrain the colours", median_wait(page, [lesson("replay")], nudge(page, "Learning rate")), 3

    def upload(turn: int) -> None:
        file = {"name": "table.csv", "mimeType": "text/csv", "buffer": table_file(turn)}
        page.locator("input[type=file]").first.set_input_files(file)  # type: ignore[arg-type]

    def remove() -> None:
        page.get_by_role("button", name="Remove").click()
        settle(page)

    visit(page, "/som?source=upload")
    result = [f"{MAP} .im", lesson("cards")]
    yield "Upload 10,000 × 20 to clusters", median_wait(page, result, upload, remove), 5

    upload(0)
    page.locator(f"{MAP} image").wait_for()
    settle(page)

    def change_count(turn: int) -> None:
        page.get_by_test_id("stNumberInputStepUp" if turn % 8 < 4 else "stNumberInputStepDown").click()

    def select(turn: int) -> None:
        page.locator(f"{MAP} .scatterlayer .point[d*=A]").nth(3 * turn).click(force=True)  # A dot, not a cross.

    yield "Select a unit", median_wait(page, [lesson("selection")], select), 1.5
    yield "Change the number of clusters", median_wait(page, result, change_count), 2
    seconds, name = max(unexplained_waits(page))
    yield f"The longest click with no sign of progress: {name}", seconds, 10


def unexplained_waits(page: Page) -> Iterator[tuple[float, str]]:
    for tab, buttons in CLICKS.items():
        for name in (tab, *buttons):
            page.evaluate(UNTIL_ANSWERED)
            if name == tab:
                page.get_by_role("tab", name=tab).click()
            else:
                page.get_by_role("tabpanel").get_by_text(name, exact=True).first.click()
            yield page.evaluate("window.elapsed"), name
            settle(page)


def main(case: str = "") -> None:
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        with served(BARE, browser) as page:
            visit(page, "/")
            bare = median_wait(page, [".g-gtitle"], nudge(page, "Value"))
        with served(APP, browser) as page:
            rows = [(name, seconds, bare, goal) for name, seconds, goal in app_waits(page)]
        hebb, chart = (APP, "/hebb", ".lesson table"), (BARE, "/", ".g-gtitle")
        rows.append(("Cold start to the Hebb table", *cold_starts(browser, hebb, chart), 1.5))
        letters, steps = (
            (APP, "/letters", ".st-key-neurons .stage > :not(style)"),
            (APP, "/som_steps", ".stage > :not(style)"),
        )
        rows.append(("Cold start to /letters, against /som_steps", *cold_starts(browser, letters, steps), 1.5))

    print("| Action | nnviz | Yardstick | Ratio | Goal |\n|---|---|---|---|---|")
    for name, seconds, yardstick, goal in (row for row in rows if case in row[0]):
        verdict = "met" if seconds <= goal * yardstick else "missed"
        print(f"| {name} | {seconds:.2f} s | {yardstick:.2f} s | {seconds / yardstick:.1f}× | {goal}×, {verdict} |")
