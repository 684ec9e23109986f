"""Clusters explained in HTML, for the page and for notebooks."""

from functools import partial

import numpy as np
from markupsafe import Markup

from nnviz.charts.curves import curves
from nnviz.charts.html import render
from nnviz.charts.plot_scenes import training_lines
from nnviz.charts.scenes import Scene
from nnviz.charts.style import rgb, tints
from nnviz.clusters.description.columns import left_out, trained_columns
from nnviz.clusters.description.moves import Panel, row_names
from nnviz.clusters.description.profiles import Profile
from nnviz.clusters.description.statistics import compared_means
from nnviz.clusters.description.summary import agreements, listed, selection_note, wild_value_notes
from nnviz.clusters.description.tables import rivals_table
from nnviz.clusters.find import Clustering
from nnviz.clusters.mapping import TrainedMap
from nnviz.tables.table import Table

MOST_COMPARED = 20

Badge = tuple[int, str, str]  # a cluster's number, its colour, and its name or ""


def _badges(result: Clustering) -> list[Badge]:
    colours, names = map(rgb, tints(np.arange(result.count))), result.names or [""] * result.count
    return list(zip(range(1, result.count + 1), colours, names, strict=True))


def cluster_cards(result: Clustering) -> Markup:
    cards = list(zip(_badges(result), result.profiles, strict=True))
    return render("charts/cards.html", cards=cards, names=partial(row_names, result.mapped.table))


def region_card(profile: Profile, table: Table) -> Markup:
    return render("charts/cards.html", cards=[(None, profile)], names=partial(row_names, table))


def key_text(scene: Scene) -> Markup:
    if not (scene.key or scene.note):
        return Markup()
    return render("charts/legend.html", entries=[(name, rgb(colour)) for name, colour in scene.key], note=scene.note)


def comparison(result: Clustering) -> Markup:
    """A bar for each cluster and column: how far its mean lies from the overall mean. The widest spreads come first."""
    measures = result.totals.measures
    shown, means, gaps = compared_means(result, MOST_COMPARED)
    lengths = np.clip(gaps / np.clip(np.abs(gaps).max(), 1, 2.5), -1, 1).round(2)
    rows = []
    for index, column_means, bars in zip(shown, means.T.tolist(), lengths.T.tolist(), strict=True):
        overall, *texts = result.totals.texts(index, column_means)
        rows.append((measures[index].name, overall, zip(texts, bars, strict=True)))
    note = selection_note(len(shown), len(measures))
    return render("charts/comparison.html", rows=rows, badges=_badges(result), note=note)


def columns_text(result: Clustering) -> Markup:
    reasons = {reason: listed(names) for reason, names in left_out(result.mapped).items()}
    return render("charts/columns.html", trained=listed(trained_columns(result.mapped)), left_out=reasons)


def trust_text(result: Clustering) -> Markup:
    return render(
        "charts/trust.html",
        verdict=str(result.trust.verdict),
        reasons=[*map(str, result.trust.reasons), *wild_value_notes(result.mapped)],
        agreements=agreements(result),
        badges=_badges(result),
    )


def rivals_text(result: Clustering) -> Markup:
    return render("charts/rivals.html", table=rivals_table(result))


def moves_text(result: Clustering, panel: Panel) -> Markup:
    return render("charts/moves.html", counts=panel.moves(result).to_numpy().tolist(), badges=_badges(result))


def training_curves(mapped: TrainedMap) -> Markup:
    lines = training_lines(mapped)
    return curves(lines[0].x.tolist(), {line.title: line.y.tolist() for line in lines}, lines[0].x_title)
