"""The replay of a chain or a net that spreads itself over a flat shape."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from nnviz.charts.maps import FOOT, Trace, markers, replay
from nnviz.charts.style import BLUE, GREY
from nnviz.i18n import _
from nnviz.som.training import Snapshot

SIZE = 440


def unfolding(points: np.ndarray, snapshots: Sequence[Snapshot]) -> go.Figure:
    axis = {"visible": False, "fixedrange": True, "range": [-0.03, 1.03], "constrain": "domain"}
    return replay(
        list(map(_net, snapshots)),
        [str(snapshot.step) for snapshot in snapshots],
        _("Iteration"),
        110,
        opening=-1,
        backdrop=[markers(points, size=4, color=GREY, opacity=0.4)],
        xaxis=axis,
        yaxis=axis | {"scaleanchor": "x"},
        height=SIZE + FOOT,
        margin={"l": 0, "r": 0, "t": 0, "b": FOOT, "autoexpand": False},
        meta={"aspect": 1},
    )


def _net(snapshot: Snapshot) -> Trace:
    """One line along each row of neurons and one along each column, with a break after each."""
    grid = snapshot.weights.round(3).reshape(snapshot.lattice.rows, snapshot.lattice.cols, 2)
    threads = [*grid, *grid.swapaxes(0, 1)] if len(grid) > 1 else grid
    x, y = ([value for thread in threads for value in (*thread[:, axis].tolist(), None)] for axis in (0, 1))
    looks = {"line": {"color": BLUE, "width": 1.5}, "marker": {"size": 6, "color": BLUE}}
    return {"type": "scatter", "mode": "lines+markers", "x": x, "y": y, "hoverinfo": "skip"} | looks
