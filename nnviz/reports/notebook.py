"""How a result shows itself in a notebook."""

from nnviz.charts.cluster_text import cluster_cards
from nnviz.charts.html import render
from nnviz.clusters.description.summary import headline
from nnviz.clusters.find import Clustering
from nnviz.reports.figures import scene_of
from nnviz.reports.html_report import picture_address


def as_html(result: Clustering) -> str:
    """The map is a picture, so it shows wherever the notebook is read, with no script."""
    picture, cards = picture_address(scene_of(result, "map")), cluster_cards(result)
    words = {"headline": headline(result), "verdict": str(result.trust.verdict)}
    return str(render("reports/notebook.html", picture=picture, cards=cards, **words))
