"""A map's scene, painted by matplotlib."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.path import Path

from nnviz.charts.cells import HEX_RADIUS, extent
from nnviz.charts.scenes import Colour, ColourBar, Map
from nnviz.reports.plain import printable
from nnviz.som.lattice import Lattice
from nnviz.wording import amount

INK, PATH, STAR = "#141822", "#c8143c", "#ffd60a"
THINNEST_MAP, TALLEST_MAP, LARGEST_CELL, BAR_HEIGHT = 0.7, 3.9, 0.62, 0.36  # inches
POINTS_PER_INCH = 72


def shares(colours: Any) -> np.ndarray:
    """From bytes to matplotlib's 0 to 1."""
    return np.asarray(colours) / 255


def map_height(cells: Map, width: float, across: int) -> float:
    wide, high = np.subtract(*extent(cells.lattice)[::-1])
    holds_names = bool(cells.texts) and cells.hits is not None
    tallest = min(TALLEST_MAP, np.inf if holds_names else LARGEST_CELL * max(high, 2.5)) if across == 1 else 0.8 * width
    return float(max(THINNEST_MAP, min(width * high / wide, tallest))) + 0.1 + BAR_HEIGHT * bool(cells.bar)


def paint_map(axes: Axes, cells: Map, width: float, height: float) -> None:
    """`width` and `height` are the inches that it may take."""
    lattice, (low, high) = cells.lattice, extent(cells.lattice)
    size = (high - low) * (scale := min(np.array([width, height - BAR_HEIGHT * bool(cells.bar)]) / (high - low)))
    cell, is_band = POINTS_PER_INCH * scale, lattice.rows == 1 and size[1] < THINNEST_MAP / 3
    axes.set(xlim=(low[0], high[0]), ylim=(high[1], low[1]), aspect="auto" if is_band else "equal")
    axes.set_axis_off()
    palette, shade_of = np.unique(cells.colours, axis=0, return_inverse=True)
    corners, seams = _cell_corners(lattice), "white" if cell > 8 else "face"
    shapes = [(colour, corners[shade_of == place]) for place, colour in enumerate(palette)]
    _fill(axes, shapes, edgecolors=seams, linewidths=min(0.8, 0.2 + cell / 60))
    if cells.hits is not None and not cells.texts:
        _dots(axes, lattice, cells.hits, cell)
    if cells.wedges:
        _fill(axes, cells.wedges, edgecolors="none")
    if cells.borders is not None:
        look = {"linewidth": np.clip(cell / 12, 1, 2), "capstyle": "round", "clip_on": False, "zorder": 2}
        axes.add_collection(LineCollection(list(cells.borders), color=shares(cells.border_colour), **look))
    _write(axes, cells, cell)
    _path(axes, cells)
    x, y = lattice.coordinates[list(cells.starred)].T
    axes.plot(x, y, "*", markersize=14, color=STAR, markeredgecolor=INK)
    if cells.bar:
        _colour_bar(axes, cells.bar, np.array([width, THINNEST_MAP]) if is_band else size, width)


def _cell_corners(lattice: Lattice) -> np.ndarray:
    """units × corners × (x, y)."""
    sides, radius = (6, HEX_RADIUS) if lattice.kind == "hex" else (4, 0.5**0.5)
    angles = 2 * np.pi * (np.arange(sides) + 0.5) / sides
    return lattice.coordinates[:, None] + radius * np.column_stack([np.cos(angles), np.sin(angles)])


def _fill(axes: Axes, shapes: Sequence[tuple[Colour, np.ndarray]], **look: Any) -> None:
    """Each colour comes with its polygons. One path for them all keeps a large map's SVG small."""
    paths = [Path.make_compound_path_from_polys(polygons) for _colour, polygons in shapes]
    colours = shares([colour for colour, _polygons in shapes])
    axes.add_collection(
        PathCollection(paths, facecolors=colours, clip_on=False, in_layout=False, **look), autolim=False
    )


def _dots(axes: Axes, lattice: Lattice, hits: np.ndarray, cell: float) -> None:
    (x, y), won, cell = lattice.coordinates.T, hits > 0, min(cell, 40)
    diameters = np.maximum(1, 0.55 * cell * np.sqrt(hits[won] / hits.max()))
    axes.scatter(x[won], y[won], diameters**2, color=INK, alpha=0.4, linewidths=0)
    axes.scatter(x[~won], y[~won], (0.18 * cell) ** 2, color=INK, alpha=0.4, marker="x", linewidths=0.6)


def _write(axes: Axes, cells: Map, cell: float) -> None:
    longest = max((len(line) for lines in cells.texts.values() for line in lines), default=1)
    size, is_dark = float(np.clip(1.7 * cell / longest, 5.5, 8)), cells.is_dark
    centred: dict[str, Any] = {"va": "center", "in_layout": False}
    for unit, lines in cells.texts.items():
        text, colour = printable("\n".join(lines)), "white" if is_dark[unit] else INK
        x, y = cells.lattice.coordinates[unit]
        axes.text(x, y, text, size=size, color=colour, ha="center", **centred)
    for badge in cells.badges:
        text = printable(f"{badge.number} " + "\n".join(badge.lines)).strip()
        background = "white" if badge.lines else shares(badge.colour)
        box = {"boxstyle": "round,pad=0.25", "facecolor": background, "edgecolor": INK, "linewidth": 0.6}
        look: dict[str, Any] = {"color": INK, "size": 8, "multialignment": "center", "bbox": box}
        axes.text(badge.x, badge.y, text, ha=badge.side, **look, **centred)


def _path(axes: Axes, cells: Map) -> None:
    places = cells.lattice.coordinates[[unit for unit, _label in cells.path]]
    axes.plot(*places.T, "o", color=PATH, markersize=4)
    for start, end in pairwise(places):
        arrow = {"arrowstyle": "-|>", "color": PATH, "linewidth": 1.1, "mutation_scale": 11, "shrinkB": 2.5}
        axes.annotate("", end, start, arrowprops=arrow)
    for place, text, is_above in cells.path_labels:
        box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": "none", "alpha": 0.85}
        look: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center", "size": 7, "bbox": box}
        axes.annotate(printable(text), tuple(place), (0, 9 if is_above else -9), **look)


def _colour_bar(axes: Axes, bar: ColourBar, size: np.ndarray, room: float) -> None:
    """`size` is the map's own width and height, and `room` the width of its place, all in inches."""
    length = min(2.6, 0.72 * room) / size[0]
    place = axes.inset_axes((0.5 - length / 2, -0.15 / size[1], length, 0.08 / size[1]))
    colours = LinearSegmentedColormap.from_list("", shares(bar.scale))
    scale = axes.figure.colorbar(ScalarMappable(Normalize(bar.low, bar.high), colours), place, orientation="horizontal")
    scale.outline.set_visible(False)
    ends = [f"{amount(end)} {word}".strip() for end, word in zip((bar.low, bar.high), bar.words, strict=True)]
    scale.set_ticks([bar.low, bar.high], labels=ends)
    place.tick_params(length=2, labelsize=7)
