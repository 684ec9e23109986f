"""The replay of a chain or a net that spreads itself over a flat shape."""

import numpy as np
import plotly.graph_objects as go

from nnviz.charts.maps import FOOT, Trace, markers, replay
from nnviz.charts.style import BLUE, GREY
from nnviz.i18n import _
from nnviz.som.training import Settings, Snapshot, train

SIZE, POINTS = 440, 600
MAPS = {"net": (10, 10), "chain": (1, 60)}


def _shape_points(shape: str, rng: np.random.Generator) -> np.ndarray:
    if shape == "ring":
        angle, radius = rng.uniform(0, 2 * np.pi, POINTS), np.sqrt(rng.uniform(0.3**2, 0.5**2, POINTS))
        return 0.5 + radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    if shape == "blobs":
        centres = np.array([[0.22, 0.25], [0.78, 0.3], [0.48, 0.78]])
        return rng.normal(centres[np.arange(POINTS) % len(centres)], 0.065).clip(0, 1)
    return rng.random((POINTS, 2))


def unfolding(shape: str, kind: str, seed: int) -> go.Figure:
    """The map starts crumpled in the middle of the unit square, which holds the shape."""
    rng, (rows, cols) = np.random.default_rng(seed), MAPS[kind]
    points, start = _shape_points(shape, rng), rng.uniform(0.42, 0.58, (rows * cols, 2))
    settings = Settings(rows, cols, "rect", algorithm="online", radius=(cols / 2, 0.5), steps=8000, init=start)
    snapshots = list(train(points, settings, frames=60))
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
