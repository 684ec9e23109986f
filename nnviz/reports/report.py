"""One HTML file that holds a whole result and opens offline."""

import plotly.io
from markupsafe import Markup
from plotly.graph_objects import Figure

from nnviz.charts.cluster_map import cluster_figure, colouring, outlined_u_matrix
from nnviz.charts.cluster_text import cluster_cards, comparison, trust_text
from nnviz.charts.html import render
from nnviz.charts.table_map import feature_plane
from nnviz.clusters.find import Clustering
from nnviz.clusters.profiles import worst_fitting
from nnviz.clusters.summary import headline, reading_notes

MOST_PLANES = 24
WORST_ROWS = 10


def report(clusters: Clustering, title: str, code: str) -> str:
    mapped, placement = clusters.mapped, clusters.placement
    worst = worst_fitting(mapped, WORST_ROWS)
    planes = list(enumerate(mapped.features))[:MOST_PLANES]
    return render(
        "reports/report.html",
        title=title,
        headline=headline(clusters),
        clusters=clusters,
        map=_embedded(cluster_figure(clusters, colouring(clusters, None)), with_library=True),
        u_matrix=_embedded(outlined_u_matrix(clusters)),
        cards=cluster_cards(clusters),
        comparison=comparison(clusters),
        trust=trust_text(clusters),
        planes=[(feature.name, _embedded(feature_plane(mapped, index, 200))) for index, feature in planes],
        worst=zip(mapped.table.names_at(worst), placement.labels[worst], placement.distances[worst], strict=True),
        notes=reading_notes(mapped.table),
        code=code,
    )


def _embedded(figure: Figure, *, with_library: bool = False) -> Markup:
    plain = figure.to_dict()
    plain["layout"]["template"] = {}  # Streamlit's template holds placeholder colours that only its page fills in.
    options = {"config": {"displayModeBar": False}, "full_html": False, "validate": False}
    return Markup(plotly.io.to_html(plain, include_plotlyjs=with_library, **options))
