"""A map's scene as plotly traces, and the replay of its training."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from nnviz.charts.cells import PICTURE_SIDE, image_trace
from nnviz.charts.maps import Trace, colour_bar, map_layout, markers, replay
from nnviz.charts.plot_scenes import step_name
from nnviz.charts.scenes import Badge, Map
from nnviz.charts.style import DISTANCE_SCALE, INK, PAPER, literal, rgb, shade
from nnviz.clusters.mapping import TrainedMap
from nnviz.som.quality import u_matrix

SIZE = 440
UNITS_TRACE = 1  # Point n of this trace is unit n.
CHOSEN, STAR = "rgb(200,20,60)", "rgb(255,214,10)"

Annotation = dict[str, Any]


def map_traces(cells: Map, size: int) -> list[Trace]:
    traces = [image_trace(cells.lattice, cells.colours, min(PICTURE_SIDE, 2 * size)), _units(cells, size)]
    for colour, wedges in cells.wedges:
        traces.append(_strokes(wedges, colour=rgb(colour), width=0) | {"fill": "toself", "fillcolor": rgb(colour)})
    if cells.borders is not None:
        traces.append(_strokes(cells.borders, colour=rgb(cells.border_colour), width=2.5))
    if cells.path:
        places = cells.lattice.coordinates[[unit for unit, _label in cells.path]]
        arrows = markers(places, symbol="arrow", angleref="previous", size=13, color=CHOSEN, standoff=4)
        traces += [arrows | {"mode": "lines+markers", "line": {"color": CHOSEN}}, markers(places, color=CHOSEN, size=8)]
    if len(cells.starred):
        outline = {"color": INK, "width": 1.5}
        stars = markers(
            cells.lattice.coordinates[list(cells.starred)], symbol="star", size=20, color=STAR, line=outline
        )
        traces.append(stars | {"unselected": {"marker": {"opacity": 1}}})
    if cells.texts:
        traces.append(_texts(cells))
    if bar := cells.bar:
        traces.append(colour_bar(bar.scale, bar.low, bar.high, bar.words))
    return traces


def map_annotations(cells: Map) -> list[Annotation]:
    labels = [_badge(badge) for badge in cells.badges]
    for (x, y), text, is_above in cells.path_labels:
        labels.append(_label(x, y, literal(text), PAPER) | {"yshift": 15 if is_above else -15})
    return labels


def _units(cells: Map, size: int) -> Trace:
    """What the pointer finds. With hits, each is a dot whose area shows its rows, or a small cross if it has none."""
    lattice, hover = cells.lattice, list(map(_hover, cells.notes))
    if cells.hits is None:
        return markers(lattice.coordinates, hover, opacity=0)
    empty, opacity = cells.hits == 0, 0 if cells.texts else 0.4
    cell = min(40, 0.75 * size / max(lattice.rows, lattice.cols))
    sizes = np.where(empty, 0.22 * cell, np.maximum(2, 0.62 * cell * np.sqrt(cells.hits / cells.hits.max())))
    dots = markers(
        lattice.coordinates,
        hover,
        size=sizes.round(1).tolist(),
        symbol=np.where(empty, "x-thin", "circle").tolist(),
        color=INK,
        opacity=opacity,
        line={"color": INK, "width": empty.astype(int).tolist()},
    )
    chosen = {"color": CHOSEN, "opacity": 0.9, "size": max(6, 0.75 * cell)}
    return dots | {"selected": {"marker": chosen}, "unselected": {"marker": {"opacity": opacity / 2}}}


def _hover(note: str) -> str:
    heading, *lines = map(literal, note.split("\n"))
    return "<br>".join([f"<b>{heading}</b>", *lines])


def _strokes(shapes: np.ndarray, *, colour: str, width: float) -> Trace:
    """Many lines as one trace. `shapes` is lines × points × (x, y)."""
    gaps = np.full((len(shapes), 1, 2), np.nan)
    x, y = np.concatenate([shapes, gaps], axis=1).reshape(-1, 2).T.astype("f4")
    line = {"color": colour, "width": width}
    return {"type": "scatter", "mode": "lines", "x": x.copy(), "y": y.copy(), "line": line, "hoverinfo": "skip"}


def _texts(cells: Map) -> Trace:
    """One trace of text is drawn far sooner than as many annotations."""
    units = list(cells.texts)
    colours = [PAPER if dark else INK for dark in cells.is_dark[units]]
    texts = ["<br>".join(map(literal, lines)) for lines in cells.texts.values()]
    look = {"mode": "text", "text": texts, "textfont": {"size": 10 if cells.lattice.cols < 7 else 9, "color": colours}}
    return markers(cells.lattice.coordinates[units]) | look | {"unselected": {"textfont": {"color": INK}}}


def _badge(badge: Badge) -> Annotation:
    text = f"<b>{badge.number}</b> {'<br>'.join(map(literal, badge.lines))}".strip()
    # A bare number may stand on a border or on the U-matrix, so it carries its cluster's colour.
    background = "rgba(255,255,255,0.88)" if badge.lines else rgb(badge.colour)
    frame = {"borderpad": 2, "bordercolor": background if badge.lines else INK, "xanchor": badge.side}
    return _label(badge.x, badge.y, text, background) | frame


def _label(x: float, y: float, text: str, background: str) -> Annotation:
    place, font = {"x": round(float(x), 3), "y": round(float(y), 3)}, {"size": 11, "color": INK}
    return place | {"text": text, "font": font, "bgcolor": background, "showarrow": False}


def training_replay(mapped: TrainedMap) -> go.Figure:
    """The U-matrix at each stage, on the scale of the last."""
    lattice = mapped.lattice
    distances = [u_matrix(snapshot.weights, lattice).ravel() for snapshot in mapped.snapshots]
    limits = (distances[-1].min(), distances[-1].max())
    pictures = [image_trace(lattice, shade(each, DISTANCE_SCALE, limits), SIZE) for each in distances]
    labels = [str(snapshot.step) for snapshot in mapped.snapshots]
    return replay(pictures, labels, step_name(mapped), 280, opening=-1, **map_layout(lattice, SIZE))
