"""Painting takes most of a report's time, so tests of its words and tables do without."""

from io import BytesIO

import pytest
from PIL import Image


@pytest.fixture
def blank_pictures(monkeypatch):
    png = BytesIO()
    Image.new("1", (8, 8)).save(png, "PNG")
    files = {"png": png.getvalue(), "svg": b"<svg/>"}
    for module in ("word", "html_report", "painting"):
        monkeypatch.setattr(
            f"nnviz.reports.{module}.paint", lambda _scene, kinds: {kind: files[kind] for kind in kinds}
        )
