"""Any scene as one plotly figure."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nnviz.charts.long_names import wrapped
from nnviz.charts.maps import Trace, map_layout, markers
from nnviz.charts.plotly_maps import SIZE, Annotation, map_annotations, map_traces
from nnviz.charts.scenes import Bars, Boxes, Key, Line, Map, Panel, Scene
from nnviz.charts.style import BLUE, GREY, ORANGE, figure, literal, rgb
from nnviz.wording import amount

PLANE_SIZE = 230
TITLE_LINE, BELOW_PANEL, KEY_LINE = 16, 52, 22  # pixels
GAP = 0.13  # between panels, as a share of the width
TITLE_LETTERS = 52  # across the figure, on a phone


@dataclass(frozen=True)
class _Painted:
    traces: list[Trace]
    x_axis: dict[str, Any]
    y_axis: dict[str, Any]
    height: int
    annotations: list[Annotation] = field(default_factory=list)
    shapes: list[dict[str, Any]] = field(default_factory=list)


def to_plotly(scene: Scene, *, with_key: bool, lasso: bool = False) -> go.Figure:
    first, key = scene.panels[0], scene.key if with_key else ()
    if isinstance(first, Map) and len(scene.panels) == 1:
        size = PLANE_SIZE if scene.across > 1 else SIZE
        traces, layout = map_traces(first, size), map_layout(first.lattice, size)
        if first.wedges:  # A chain is otherwise stretched, which would bend its fans.
            layout["yaxis"]["scaleanchor"] = "x"
        layout |= {"annotations": map_annotations(first), "dragmode": "lasso" if lasso else False}
    else:
        traces, layout = _grid(scene)
    if key:
        traces = [each if each["type"] == "image" else each | {"showlegend": False} for each in traces]
        traces += _key_traces(key)
        room = KEY_LINE * len(key)
        layout["margin"]["b"] += room
        legend = {"x": 0, "y": 0, "yref": "container", "yanchor": "bottom", "itemclick": False}
        layout |= {"height": layout["height"] + room, "showlegend": True, "legend": legend}
    return figure(traces, **layout)


def _key_traces(key: Key) -> list[Trace]:
    swatch = {"type": "scatter", "mode": "markers", "x": [None], "y": [None]}
    return [
        swatch | {"name": literal(name, 90), "marker": {"symbol": "square", "size": 12, "color": rgb(colour)}}
        for name, colour in key
    ]


def _grid(scene: Scene) -> tuple[list[Trace], dict[str, Any]]:
    rows, across = scene.shape
    painted = [_paint(panel) for panel in scene.panels]
    titles = [wrapped(panel.title, TITLE_LETTERS // min(across, 2), 3) for panel in scene.panels]
    above = TITLE_LINE * max(len(lines) for lines in titles) + 8 if scene.panels[0].title else 4
    row_height = above + painted[0].height + BELOW_PANEL
    height, gap = rows * row_height, GAP * 2 / across
    width = (1 - gap * (across - 1)) / across
    traces: list[Trace] = []
    layout: dict[str, Any] = {"annotations": [], "shapes": [], "height": height, "hovermode": "closest"}
    for number, (part, title) in enumerate(zip(painted, titles, strict=True)):
        row, column = divmod(number, across)
        left, top = column * (width + gap), 1 - (row * row_height + above) / height
        bottom, suffix = top - part.height / height, str(number + 1) if number else ""
        x, y, fixed = f"x{suffix}", f"y{suffix}", {"fixedrange": True}
        layout[f"xaxis{suffix}"] = part.x_axis | fixed | {"domain": [left, min(1, left + width)], "anchor": y}
        layout[f"yaxis{suffix}"] = part.y_axis | fixed | {"domain": [bottom, top], "anchor": x}
        if part.y_axis.get("scaleanchor"):
            layout[f"yaxis{suffix}"]["scaleanchor"] = x
        for trace in part.traces:
            if bar := trace.get("marker", {}).get("colorbar"):
                bar |= {"x": left + width / 2, "y": bottom, "len": 0.8 * width}
            traces.append(trace | {"xaxis": x, "yaxis": y})
        heading = {"text": "<br>".join(map(literal, title)), "x": left + width / 2, "y": top, "yshift": 4}
        anchors = {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "bottom", "showarrow": False}
        layout["annotations"] += [heading | anchors, *(each | {"xref": x, "yref": y} for each in part.annotations)]
        layout["shapes"] += [shape | {"xref": x, "yref": f"{y} domain"} for shape in part.shapes]
    return traces, layout | {"margin": {"l": 8, "r": 20, "t": 0, "b": 0}, "hoverdistance": 60, "boxmode": "overlay"}


def _paint(panel: Panel) -> _Painted:
    match panel:
        case Map():
            axes = map_layout(panel.lattice, PLANE_SIZE)
            height = axes["height"] - axes["margin"]["b"]
            return _Painted(map_traces(panel, PLANE_SIZE), axes["xaxis"], axes["yaxis"], height, map_annotations(panel))
        case Line():
            return _line(panel)
        case Boxes():
            return _boxes(panel)
        case Bars():
            return _bars(panel)


def _line(line: Line) -> _Painted:
    hover = [f"{line.x_title}: {x}<br>{amount(y)}" for x, y in zip(line.x.tolist(), line.y.tolist(), strict=True)]
    best = line.x == line.best
    look = {"size": np.where(best, 15, 7).tolist(), "symbol": np.where(best, "star", "circle").tolist(), "opacity": 1}
    points = markers(np.zeros((0, 2)), hover, color=np.where(best, ORANGE, BLUE).tolist(), line={"width": 0}, **look)
    mode = "lines" if line.chosen is None else "lines+markers"
    trace = points | {"x": line.x.tolist(), "y": line.y.tolist(), "mode": mode, "line": {"color": BLUE}}
    trace |= {"cliponaxis": False, "unselected": {"marker": {"opacity": 1}}}
    x_axis: dict[str, Any] = {"title": {"text": line.x_title, "standoff": 2, "font": {"size": 12}}, "showgrid": False}
    shapes, upright = [], {"y0": 0, "y1": 1, "layer": "below"}
    if line.chosen is not None:
        x_axis |= {"dtick": 1 + len(line.x) // 13, "tick0": 2, "tickangle": 0}
        band = {"type": "rect", "fillcolor": BLUE, "opacity": 0.16, "line": {"width": 0}}
        shapes.append(band | upright | {"x0": line.chosen - 0.4, "x1": line.chosen + 0.4})
        dashes = {"type": "line", "line": {"color": GREY, "dash": "dash", "width": 1.5}}
        shapes.append(dashes | upright | {"x0": line.suggested, "x1": line.suggested})
    return _Painted([trace], x_axis, {"automargin": True, "nticks": 4}, 110, shapes=shapes)


def _boxes(boxes: Boxes) -> _Painted:
    parts = {"lowerfence": "p5", "q1": "lower", "median": "median", "q3": "upper", "upperfence": "p95"}
    traces = []
    for place, (colour, (_number, found)) in enumerate(zip(boxes.colours, boxes.statistics.iterrows(), strict=True)):
        if found["count"]:
            look = {"fillcolor": rgb(colour), "line": {"color": GREY, "width": 1.5}, "width": 0.6, "hoverinfo": "y"}
            figures = {part: [found[name]] for part, name in (parts | {"mean": "mean"}).items()}
            traces.append({"type": "box", "x": [place]} | figures | look)
    count = len(boxes.names)
    x_axis = {"tickvals": list(range(count)), "ticktext": list(map(literal, boxes.names)), "range": [-0.6, count - 0.4]}
    y_axis: dict[str, Any] = {
        "type": "log" if boxes.logarithmic else "linear",
        "automargin": True,
        "hoverformat": ",.4~r",
    }
    y_axis |= {"minorloglabels": "complete", "nticks": 6, "exponentformat": "power", "minexponent": 6}
    return _Painted(traces, x_axis | {"zeroline": False}, y_axis, 200)


def _bars(bars: Bars) -> _Painted:
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "x": series.values.round(3).tolist(),
            "y": list(range(len(bars.names))),
            "text": list(series.texts),
            "textposition": "outside",
            "textfont": {"size": 11},
            "constraintext": "none",
            "cliponaxis": False,
            "marker": {"color": list(map(rgb, series.colours))},
            "hovertext": [literal(series.name or name, 120) for name in bars.names],
            "hoverinfo": "text",
        }
        for series in bars.series
    ]
    names = [wrapped(name, 26, 3) for name in bars.names]
    ticks = {"tickvals": list(range(len(names))), "ticktext": ["<br>".join(map(literal, lines)) for lines in names]}
    y_axis = ticks | {"range": [len(names) - 0.5, -0.5], "automargin": True, "showgrid": False, "zeroline": False}
    title = {"text": "<br>".join(wrapped(bars.x_title, 30, 2)), "standoff": 4, "font": {"size": 12}}
    group = max(17 * len(bars.series), 15 * max(map(len, names))) + 12
    return _Painted(
        traces, {"range": list(bars.x_range), "title": title, "automargin": True}, y_axis, group * len(names)
    )
