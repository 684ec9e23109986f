"""Clusters explained in HTML, for the page and the report alike."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.charts.style import EMPTY, rgb, tints
from nnviz.clusters.find import Clustering
from nnviz.clusters.profiles import Profile
from nnviz.clusters.summary import agreements, wild_value_notes
from nnviz.i18n import _
from nnviz.tables.table import Table
from nnviz.wording import amount, percent

MOST_COMPARED = 20


def _colours(count: int) -> list[str]:
    return [rgb(colour) for colour in tints(np.arange(count))]


def cluster_cards(clusters: Clustering) -> Markup:
    cards = zip(range(1, clusters.count + 1), _colours(clusters.count), clusters.profiles, strict=True)
    return render("charts/cards.html", cards=list(cards), table=clusters.mapped.table)


def region_card(profile: Profile, table: Table) -> Markup:
    return render("charts/cards.html", cards=[(None, None, profile)], table=table)


def legend(values: Sequence[str]) -> Markup:
    entries = [*zip(values, _colours(len(values)), strict=True), (_("Other, or no rows"), rgb(EMPTY))]
    return render("charts/legend.html", entries=entries)


def comparison(clusters: Clustering) -> Markup:
    """A bar for each cluster and column: how far its mean lies from the overall mean. The widest spreads come first."""
    totals, features = clusters.totals, clusters.mapped.features
    overall, overall_standard = totals.means(clusters.unit_labels > 0)
    regions = (totals.means(clusters.unit_labels == number) for number in range(1, clusters.count + 1))
    means, standard = map(np.array, zip(*regions, strict=True))
    # The bar points the way that the quoted mean does, though a logarithm may have measured its length.
    gaps = np.nan_to_num(np.copysign(standard - overall_standard, means - overall))
    shares = np.array([profile.share for profile in clusters.profiles])
    longest = max(1.0, min(2.5, np.abs(gaps).max()))
    rows = []
    for index in np.argsort(-shares @ gaps**2, kind="stable")[:MOST_COMPARED]:
        text = amount if features[index].category is None else percent
        bars = np.clip(gaps[:, index] / longest, -1, 1).round(2).tolist()
        rows.append((features[index].name, text(overall[index]), zip(map(text, means[:, index]), bars, strict=True)))
    return render("charts/comparison.html", rows=rows, colours=_colours(clusters.count), features=len(features))


def trust_text(clusters: Clustering) -> Markup:
    return render(
        "charts/trust.html",
        verdict=str(clusters.trust.verdict),
        reasons=[*map(str, clusters.trust.reasons), *wild_value_notes(clusters.mapped)],
        agreements=agreements(clusters) if clusters.count > 1 else [],
        colours=_colours(clusters.count),
    )
