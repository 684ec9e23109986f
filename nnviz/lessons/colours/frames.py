"""The frames of a map that learns colours. They are plain pictures, which a browser draws far sooner than plotly."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from nnviz.charts.cells import extent, image_trace
from nnviz.charts.curves import curves
from nnviz.charts.html import render
from nnviz.charts.style import DISTANCE_SCALE, SHADES, rgb, shade
from nnviz.i18n import _, language
from nnviz.lessons.colours.training import ColourRun
from nnviz.som.lattice import Lattice
from nnviz.som.quality import u_matrix

SIZE, PASSING_SIZE = 330, 220  # pixels of a map of hexagons: at rest, and in the frames on the way
FLATTEST = 4  # A chain is stretched into a band, as its cells would be too thin to see
SHIFT = 2  # percent of the width, between the dots of colours that share a winner


@dataclass(frozen=True)
class ColourPictures:
    start: Markup
    frames: list[Markup]
    curves: Markup


def colour_pictures(run: ColourRun, progress: Callable[[float], object] = float) -> ColourPictures:
    lattice, snapshots = run.final.lattice, run.snapshots
    low, high = extent(lattice)
    aspect = float(np.clip(np.divide(*(high - low)), 1 / FLATTEST, FLATTEST))
    shape = {"aspect": round(max(aspect, 1), 3), "width": round(100 * min(aspect, 1), 1), "kind": lattice.kind}
    places = 100 * (lattice.coordinates - low) / (high - low)
    codes = [f"#{colour.tobytes().hex()}" for colour in _bytes(run.colours)]

    def frame(index: int) -> Markup:
        progress(index / len(snapshots))
        weights, winners = snapshots[index].weights, run.winners[index]
        size = SIZE if snapshots[index] is run.final else PASSING_SIZE
        distances = u_matrix(weights, lattice).ravel()
        sharing_before = [winners[:number].count(unit) for number, unit in enumerate(winners)]
        dots = places[winners] + np.outer(sharing_before, [SHIFT, 0])
        return render(
            "colours/frame.html",
            step=snapshots[index].step,
            colours=_picture(lattice, _bytes(weights), size),
            borders=_picture(lattice, shade(distances, DISTANCE_SCALE), size),
            dots=list(zip(codes, dots.clip(0, 100).round(1).tolist(), strict=True)),
            scale=list(map(rgb, DISTANCE_SCALE)),
            limits=np.round([distances.min(), distances.max()], 4).tolist(),
            shape=shape,
        )

    histories = {
        _("Learning rate α"): [snapshot.rate or 0 for snapshot in snapshots],
        _("Neighbourhood radius σ"): [snapshot.radius for snapshot in snapshots],
        _("Error: mean distance to the winner"): run.errors,
    }
    return ColourPictures(
        render("colours/start.html", colours=_picture(lattice, _bytes(snapshots[0].weights)), shape=shape),
        list(map(frame, range(len(snapshots)))),
        curves([snapshot.step for snapshot in snapshots], histories, _("Iteration")),
    )


def probe_data() -> dict[str, object]:
    """What static/probe.js needs to turn a pixel back into its numbers."""
    return {
        "hint": _("Point at a cell, or tap it, to see its weights and its value in the U-matrix."),
        "channels": [_("red"), _("green"), _("blue")],
        "shades": shade(np.arange(SHADES + 1), DISTANCE_SCALE).tolist(),
        "language": language.get(),
    }


def _picture(lattice: Lattice, colours: np.ndarray, size: int = SIZE) -> str:
    return image_trace(lattice, colours, size)["source"]


def _bytes(points: np.ndarray) -> np.ndarray:
    return np.rint(255 * points.clip(0, 1)).astype(np.uint8)
