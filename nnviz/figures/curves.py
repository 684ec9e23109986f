"""A small line chart of something that changes during training."""

from collections.abc import Sequence

import plotly.graph_objects as go

from nnviz.figures.style import BLUE, figure


def curve(steps: Sequence[float], values: Sequence[float], title: str, step_name: str) -> go.Figure:
    line = {
        "type": "scatter",
        "mode": "lines",
        "x": list(steps),
        "y": list(values),
        "line": {"color": BLUE, "width": 2.5},
        "hovertemplate": f"{step_name} %{{x}}: %{{y:.3g}}<extra></extra>",
    }
    return figure(
        [line],
        title={"text": title, "font": {"size": 14}, "x": 0, "y": 0.97},
        xaxis={"title": {"text": step_name, "standoff": 4}, "fixedrange": True},
        yaxis={"rangemode": "tozero", "fixedrange": True},
        margin={"l": 0, "r": 10, "t": 30, "b": 0},
        height=190,
        hovermode="x",
    )
