"""A report as one HTML file that opens offline and runs no script."""

from base64 import b64encode

from nnviz.charts.html import render
from nnviz.charts.scenes import Scene
from nnviz.reports.document import Document
from nnviz.reports.painting import paint


def to_html(document: Document) -> bytes:
    blocks = [(type(block).__name__, block) for block in document.blocks]
    page = render("reports/document.html", document=document, blocks=blocks, picture=picture_address)
    return page.strip().encode(errors="replace")


def picture_address(scene: Scene) -> str:
    return "data:image/svg+xml;base64," + b64encode(paint(scene, ["svg"])["svg"]).decode()
