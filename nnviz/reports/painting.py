"""Any scene as a picture for print, painted by matplotlib with no browser."""

import threading
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from io import BytesIO

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from nnviz.charts.long_names import wrapped
from nnviz.charts.scenes import Bars, Boxes, Line, Map, Panel, Scene
from nnviz.reports.painted_maps import INK, map_height, paint_map, shares
from nnviz.reports.plain import printable
from nnviz.wording import amount

WIDTH, TALLEST = 6.1, 8.0  # inches: what an A4 page leaves between its margins, with room for a caption
DOTS_PER_INCH = 300
LETTERS_ACROSS = 96
BLUE, ORANGE, GREY = "#2457c5", "#d9670f", "#687084"
# For scripts that matplotlib's own font lacks, if the computer has one of these.
WIDER_FONTS = (
    "Noto Sans CJK SC",
    "Microsoft YaHei",
    "Malgun Gothic",
    "PingFang SC",
    "Droid Sans Fallback",
    "Nirmala UI",
)
STYLE = {
    "text.parse_math": False,  # Users' text stays text, dollar signs and all.
    "text.hinting": "none",
    "svg.fonttype": "none",
    "svg.hashsalt": "nnviz",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "grid.color": "#e2e5ec",
    "xtick.labelsize": 7.5,
    "ytick.labelsize": 7.5,
    "legend.frameon": False,
}

_one_at_a_time = threading.Lock()  # matplotlib's settings belong to the whole process.


def paint(scene: Scene, kinds: Sequence[str]) -> dict[str, bytes]:
    """The picture as each kind of file: "png" or "svg"."""
    files = {}
    with _one_at_a_time, matplotlib.style.context(["default", STYLE, _fonts()]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = _figure(scene)
        canvas = FigureCanvasAgg(figure)
        figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
        figure.set_layout_engine(None)  # or each file would lay it out again
        for kind in kinds:
            file = BytesIO()
            figure.savefig(file, format=kind, dpi=DOTS_PER_INCH, metadata={"Date": None} if kind == "svg" else None)
            files[kind] = file.getvalue()
            if kind == "png":  # A figure refers to itself, so its pixels, up to 18 MB, would outlast the next few.
                vars(canvas.renderer).clear()
    return files


@cache
def _fonts() -> dict[str, list[str]]:
    return {"font.family": ["sans-serif", *sorted(set(WIDER_FONTS) & set(get_font_names()))]}


def _figure(scene: Scene) -> Figure:
    first = scene.panels[0]
    rows, across = (
        replace(scene, across=4) if isinstance(first, Line) else scene
    ).shape  # Paper is wider than a phone.
    letters = LETTERS_ACROSS // across - (3 if isinstance(first, Map) else 6)
    titles = [_lines(panel.title, letters, max(3, across)) for panel in scene.panels]
    key = [_lines(name, LETTERS_ACROSS - 4, 2) for name, _colour in scene.key]
    key_across = max(1, min(len(key), LETTERS_ACROSS // (8 + max(map(len, key), default=0))))
    above = 0.14 * max(title.count("\n") + 1 if title else 0 for title in titles)
    below = 0.19 * -(-len(key) // key_across)
    height = min(TALLEST, rows * (_height(first, across) + above) + below)
    figure = Figure((WIDTH, height), layout="constrained")
    for place, (panel, title) in enumerate(zip(scene.panels, titles, strict=True), 1):
        axes = figure.add_subplot(rows, across, place)
        axes.set_title(title)
        _paint_panel(axes, panel, WIDTH / across, (height - below) / rows - above)
    if key:
        swatches = [Patch(facecolor=tuple(shares(colour))) for _name, colour in scene.key]
        legend = figure.legend(swatches, ["-"] * len(key), loc="outside lower center", ncols=key_across, handlelength=1)
        for text, name in zip(legend.texts, key, strict=True):
            text.set_text(name)  # Given at first, a name that starts with _ would be hidden.
    return figure


def _lines(text: str, width: int, most: int) -> str:
    capitals = sum(map(str.isupper, text)) / max(1, len(text))  # which are wider than other letters
    return "\n".join(wrapped(printable(text), round(width * (1 - capitals / 6)), most))


def _height(panel: Panel, across: int) -> float:
    match panel:
        case Map():
            return map_height(panel, WIDTH / across, across)
        case Bars():
            lines = max(_bar_name(name).count("\n") + 1 for name in panel.names)
            return 0.6 + len(panel.names) * (max(0.125 * len(panel.series), 0.11 * lines) + 0.08)
        case Line():
            return 1.35 if panel.chosen else 1.7
        case _:
            return 1.3 if across > 2 else 1.9


def _paint_panel(axes: Axes, panel: Panel, width: float, height: float) -> None:
    match panel:
        case Map():
            paint_map(axes, panel, width, height)
        case Line():
            _line(axes, panel)
        case Boxes():
            _boxes(axes, panel)
        case Bars():
            _bars(axes, panel)


def _line(axes: Axes, line: Line) -> None:
    axes.plot(line.x, line.y, color=BLUE, linewidth=1.3, marker="" if line.chosen is None else "o", markersize=3)
    best = line.x == line.best
    axes.plot(line.x[best], line.y[best], "*", color=ORANGE, markersize=11, clip_on=False, in_layout=False)
    if line.chosen is not None and line.suggested is not None:
        axes.axvspan(line.chosen - 0.4, line.chosen + 0.4, color=BLUE, alpha=0.13, linewidth=0)
        axes.axvline(line.suggested, color=GREY, linestyle="--", linewidth=0.9, zorder=1)
    else:
        axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(_tick_text)
    axes.set_xlabel(line.x_title, labelpad=2)
    _value_axis(axes)


def _boxes(axes: Axes, boxes: Boxes) -> None:
    parts = {"p5": "whislo", "lower": "q1", "median": "med", "upper": "q3", "p95": "whishi"}
    thin = {"color": INK, "linewidth": 0.8}
    drawn = axes.bxp(
        boxes.statistics.rename(columns=parts).to_dict("records"),
        widths=0.6,
        patch_artist=True,
        showfliers=False,
        showmeans=True,
        meanline=True,
        medianprops=thin | {"linewidth": 1.3},
        meanprops=thin | {"linestyle": (0, (2, 1.5))},
        whiskerprops=thin,
        capprops=thin,
    )
    for box, colour in zip(drawn["boxes"], boxes.colours, strict=True):
        box.set(facecolor=shares(colour), edgecolor=INK, linewidth=0.8)
    axes.set_xticks(np.arange(len(boxes.names)) + 1, list(map(printable, boxes.names)))
    axes.set_yscale("log" if boxes.logarithmic else "linear")
    _value_axis(axes)
    if boxes.logarithmic:
        is_narrow = boxes.statistics["p95"].max() < 100 * boxes.statistics["p5"].min()
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if is_narrow else (1,), numticks=6))
        axes.yaxis.set_minor_formatter(NullFormatter())


def _value_axis(axes: Axes) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    axes.yaxis.set_major_formatter(_tick_text)
    axes.grid(axis="y")


def _bars(axes: Axes, bars: Bars) -> None:
    places, thickness = np.arange(len(bars.names)), 0.8 / len(bars.series)
    for number, series in enumerate(bars.series):
        middles = places - 0.4 + (number + 0.5) * thickness
        drawn = axes.barh(middles, series.values, min(thickness, 0.6), color=shares(series.colours))
        axes.bar_label(drawn, list(series.texts), padding=2, fontsize=7)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.hlines(places[1:] - 0.5, *bars.x_range, color="#e2e5ec", linewidth=0.8 * (len(bars.series) > 1))
    axes.set_yticks(places, list(map(_bar_name, bars.names)))
    axes.set(xlim=bars.x_range, ylim=(len(places) - 0.5, -0.5), xlabel=bars.x_title)
    axes.xaxis.set_major_formatter(_tick_text)
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)


def _tick_text(value: float, _place: float) -> str:
    return amount(value, 8 if abs(value) < 1e15 else 3)


def _bar_name(name: str) -> str:
    return _lines(name, 42, 3)
