"""The figures of a map that was trained on colours."""

from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from nnviz.charts.cells import image_trace
from nnviz.charts.curves import curves
from nnviz.charts.maps import Trace, colour_map, map_layout, markers, replay, u_matrix_map
from nnviz.charts.style import INK, PAPER, rgb
from nnviz.i18n import _
from nnviz.lessons.colours.training import ColourRun
from nnviz.som.winners import find_winners

SIZE = 330


@dataclass(frozen=True)
class ColourFigures:
    replay: go.Figure
    finished: go.Figure
    u_matrix: go.Figure
    curves: str


def colour_figures(run: ColourRun) -> ColourFigures:
    lattice, weights = run.final.lattice, run.final.weights
    steps = [snapshot.step for snapshot in run.snapshots]
    pictures = [image_trace(lattice, _bytes(snapshot.weights), SIZE) for snapshot in run.snapshots]
    marks = _winner_marks(run)
    histories = {
        _("Learning rate α"): [snapshot.rate or 0 for snapshot in run.snapshots],
        _("Neighbourhood radius σ"): [snapshot.radius for snapshot in run.snapshots],
        _("Error: mean distance to the winner"): run.errors,
    }
    return ColourFigures(
        replay(pictures, list(map(str, steps)), _("Iteration"), 130, **map_layout(lattice, SIZE)),
        colour_map(lattice, _bytes(weights), _codes(weights), marks, SIZE),
        u_matrix_map(lattice, weights, marks, SIZE),
        curves(steps, histories, _("Iteration")),
    )


def _bytes(points: np.ndarray) -> np.ndarray:
    return np.rint(255 * points.clip(0, 1)).astype(np.uint8)


def _codes(points: np.ndarray) -> list[str]:
    return [f"#{colour.tobytes().hex()}" for colour in _bytes(points)]


def _winner_marks(run: ColourRun) -> list[Trace]:
    """A dot in each input's colour on its winner, ringed in black and white to show on any background."""
    winners = find_winners(run.colours, run.final.weights)
    sharing_before = np.array([np.sum(winners[:index] == unit) for index, unit in enumerate(winners)])
    places = run.final.lattice.coordinates[winners] + np.outer(sharing_before, [0.15, 0])
    hover = [_("{colour} wins here").format(colour=code) for code in _codes(run.colours)]
    dots = markers(places, hover, size=15, color=list(map(rgb, _bytes(run.colours))), line={"color": PAPER, "width": 2})
    return [markers(places, size=20, color=INK) | {"cliponaxis": False}, dots | {"cliponaxis": False}]
