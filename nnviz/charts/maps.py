"""Parts of a map's plotly figure: its axes, points, colour bar, and the replay of training."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nnviz.charts.cells import extent
from nnviz.charts.style import GREY, INK, PAPER, Scale, figure, rgb
from nnviz.i18n import _
from nnviz.som.lattice import Lattice
from nnviz.wording import amount

Trace = dict[str, Any]
FOOT = 56  # Pixels kept free below every map, so that maps with a colour bar or a slider line up with the rest.


def map_layout(lattice: Lattice, size: int) -> dict[str, Any]:
    """Axes that fit the cells into about `size` pixels each way."""
    low, high = extent(lattice)
    width, height = high - low
    axis = {"visible": False, "fixedrange": True, "constrain": "domain"}
    # A chain is stretched into a band, as its cells would be too thin to see.
    proportions = {"scaleanchor": "x" if lattice.rows > 1 else False, "constraintoward": "top"}
    return {
        "xaxis": axis | {"range": [low[0], high[0]]},
        "yaxis": axis | proportions | {"range": [high[1], low[1]]},
        "height": FOOT + int(size * np.clip(1.25 * height / width, 0.3, 1)),
        "margin": {"l": 6, "r": 6, "t": 6, "b": FOOT, "autoexpand": False},
        "meta": {"aspect": round(height / width, 3) if lattice.rows > 1 else 0.25},
        "hovermode": "closest",
        "hoverdistance": 40,
        "hoverlabel": {"align": "left"},
    }


def markers(positions: np.ndarray, hover: Sequence[str] | None = None, **marker: Any) -> Trace:
    """Points on a map, with no hover text unless it is given."""
    x, y = np.round(positions, 3).T.tolist()
    hovering = {"hoverinfo": "skip"} if hover is None else {"hovertext": list(hover), "hoverinfo": "text"}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": marker} | hovering


def colour_bar(scale: Scale, low: float, high: float, words: tuple[str, str] = ("", "")) -> Trace:
    ends = [f"{amount(value)} {word}".strip() for value, word in zip((low, high), words, strict=True)]
    bar = {"orientation": "h", "y": 0, "yanchor": "top", "thickness": 9, "len": 0.62, "outlinewidth": 0, "ypad": 8}
    marker = {
        "colorscale": [[stop / (len(scale) - 1), rgb(colour)] for stop, colour in enumerate(scale)],
        "colorbar": bar | {"tickvals": [0, 1], "ticktext": ends, "tickangle": 0},
        "color": [0, 1],
        "showscale": True,
    }
    return {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "hoverinfo": "skip", "marker": marker}


def replay(
    pictures: Sequence[Trace],
    labels: Sequence[str],
    prefix: str,
    milliseconds: int,
    *,
    opening: int = 0,
    backdrop: Sequence[Trace] = (),
    **layout: Any,
) -> go.Figure:
    """Play or scrub through pictures, each of which replaces the figure's last trace."""

    def animate(frames: list[str | None] | None, duration: int) -> dict[str, Any]:
        timing = {"frame": {"duration": duration, "redraw": True}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [frames, timing | {"mode": "immediate", "fromcurrent": True}]}

    # Plotly lightens a button under the pointer whatever the theme, so buttons are always dark on light.
    buttons = {
        "type": "buttons",
        "buttons": [{"label": "▶ " + _("Play")} | animate(None, milliseconds), {"label": "❚❚"} | animate([None], 0)],
        "direction": "right",
        "showactive": False,
        "bgcolor": PAPER,
        "bordercolor": GREY,
        "font": {"color": INK, "size": 13},
        "pad": {"t": 12},
    }
    slider = {
        "steps": [{"label": label} | animate([str(number)], 0) for number, label in enumerate(labels)],
        "active": opening % len(pictures),
        "currentvalue": {"prefix": f"{prefix} ", "xanchor": "right", "offset": 2, "font": {"size": 12, "color": GREY}},
        "font": {"color": "rgba(0,0,0,0)", "size": 1},
        "bgcolor": "rgb(170,180,200)",
        "borderwidth": 0,
        "ticklen": 0,
        "minorticklen": 0,
        "pad": {"t": 2, "l": 122, "r": 8},
    }
    below = {"x": 0, "y": 0, "xanchor": "left", "yanchor": "top"}
    frames = [
        {"name": str(number), "data": [picture], "traces": [len(backdrop)]} for number, picture in enumerate(pictures)
    ]
    return figure(
        [*backdrop, pictures[opening]], frames, updatemenus=[buttons | below], sliders=[slider | below], **layout
    )
