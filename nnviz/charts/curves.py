"""Small line charts of what changes during training. They are SVG, which a browser draws far sooner than plotly."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from nnviz.charts.html import render

WIDTH, HEIGHT = 290, 100  # of the plotted area, in the units of curves.html


def curves(steps: Sequence[int], histories: Mapping[str, Sequence[float]], step_name: str) -> Markup:
    charts = []
    for title, values in histories.items():
        top = max(values) or 1
        points = [
            (WIDTH * step / steps[-1], HEIGHT * (1 - value / top)) for step, value in zip(steps, values, strict=True)
        ]
        line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        charts.append({"title": title, "line": line, "top": top, "first": values[0], "last": values[-1]})
    return render("charts/curves.html", charts=charts, steps=steps[-1], step_name=step_name, width=WIDTH, height=HEIGHT)
