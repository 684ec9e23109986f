import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

import nnviz
from nnviz.charts.cells import borders
from nnviz.charts.cluster_map import UNITS_TRACE, cluster_figure, colouring, outlined_u_matrix
from nnviz.charts.table_map import feature_plane, training_curves, training_replay
from nnviz.reports.report import report
from nnviz.som.lattice import Lattice
from tests.clusters.customers import customers


@pytest.mark.parametrize("shape", [{"rows": 10, "cols": 10}, {"rows": 1, "cols": 30}, {"rows": 6, "toroidal": True}])
def test_every_plot_draws_with_more_units_than_rows_and_marks_the_empty_ones(shape):
    result = nnviz.find_clusters(customers().head(20), clusters=3, **shape)
    mapped = result.mapped
    maps = [cluster_figure(result, colouring(result, column), [0]) for column in (None, "income", "class")]
    others = [
        outlined_u_matrix(result),
        feature_plane(mapped, 0, 200),
        training_replay(mapped),
    ]
    for figure in maps + others:
        assert go.Figure(figure.to_dict()).data
    assert training_curves(mapped).count("<polyline") == 2
    crossed = np.array(maps[0].to_dict()["data"][UNITS_TRACE]["marker"]["symbol"]) == "x-thin"
    assert set(np.flatnonzero(~crossed)) == set(result.placement.units)


def test_a_lone_cell_is_outlined_by_its_hexagon():
    lattice = Lattice(3, 3)
    segments = borders(lattice, np.arange(9) == 4)
    assert len(segments) == 6
    assert np.linalg.norm(segments - lattice.coordinates[4], axis=-1) == pytest.approx(3**-0.5)


def test_the_figure_does_not_grow_with_the_rows():
    def size(copies):
        result = nnviz.find_clusters(pd.concat([customers(seed) for seed in range(copies)]), rows=8, cols=8, clusters=3)
        return len(cluster_figure(result, colouring(result, None)).to_json())

    assert size(60) < 1.2 * size(6)


def test_the_report_keeps_users_text_as_text():
    attack = "</script><img src=x onerror=alert(1)>"
    frame = customers().head(40).rename(columns={"income": attack})
    frame["id"] = [f"{attack} {number}" for number in range(40)]
    assert "<img src=x" not in report(nnviz.find_clusters(frame, clusters=2), attack, attack)
