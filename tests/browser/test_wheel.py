import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from nnviz.course import LESSONS
from nnviz.i18n import _, language, languages
from tests.browser.driving import free_port, running, visit
from tests.clusters.customers import customers


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """A folder that holds the wheel's contents. Python started there imports that copy, not the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(Path(__file__).parents[2])).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def test_the_wheel_carries_the_app_and_its_safe_settings(unpacked):
    script = "from nnviz.hosting.server import app_script; print(app_script())"
    site = Path(subprocess.check_output([sys.executable, "-c", script], cwd=unpacked, text=True).strip()).parent
    assert site.samefile(unpacked / "nnviz" / "site")
    settings = tomllib.loads((site / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert settings["server"]["address"] == "127.0.0.1"
    assert not settings["server"]["showEmailPrompt"]
    assert not settings["browser"]["gatherUsageStats"]


def test_it_clusters_a_file(unpacked):
    customers().to_csv(unpacked / "in.csv", index=False)
    command = [sys.executable, "-m", "nnviz", "cluster", "in.csv", "--report", "report.html"]
    assert "3 clusters" in subprocess.check_output(command, cwd=unpacked, text=True, errors="replace")


def test_it_serves_every_page_in_every_language(browser, unpacked):
    port = free_port()
    with running(["-m", "nnviz", "--no-browser", "--port", str(port)], port, unpacked):
        page = browser.new_page(base_url=f"http://127.0.0.1:{port}")
        for code in languages():
            token = language.set(code)
            titles = {f"/{each.page}?source={''.join(each.sources[:1])}&": _(each.title) for each in LESSONS}
            titles["/?"] = _("See how a neural network learns")
            language.reset(token)
            for link, title in titles.items():
                visit(page, f"{link.replace('source=&', '')}lang={code}")
                assert page.locator("h1").inner_text() == title
                assert page.locator("[data-testid=stException], .st-key-failure").count() == 0
        page.close()
