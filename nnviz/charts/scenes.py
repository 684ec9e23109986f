"""What a figure shows, apart from who paints it: plotly on the page, or matplotlib in a file. All text is plain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from nnviz.charts.style import Scale
from nnviz.som.lattice import Lattice

WIDE_RANGE = 20  # Skewed amounts are shown on a log scale if the greatest is this many times the least.
LABEL_ROOM = (0.19, 0.1)  # across and down, as shares of the map's width on a phone

Colour = Sequence[int] | np.ndarray  # red, green and blue, each from 0 to 255
Key = tuple[tuple[str, Colour], ...]


@dataclass(frozen=True)
class ColourBar:
    scale: Scale
    low: float
    high: float
    words: tuple[str, str] = ("", "")  # after the number at each end


@dataclass(frozen=True, eq=False)
class Badge:
    """A cluster's number on the map, with a few words if they fit whole."""

    x: float
    y: float
    number: int
    lines: tuple[str, ...]
    colour: Colour
    side: str  # "left", "center" or "right": which part of it stands at x


@dataclass(frozen=True, eq=False)
class Map:
    lattice: Lattice
    colours: np.ndarray  # units × 3
    notes: Sequence[str]  # what the pointer finds on each unit; the first line is its heading
    title: str = ""
    bar: ColourBar | None = None
    borders: np.ndarray | None = None  # segments × 2 ends × (x, y)
    border_colour: Colour = (20, 24, 34)
    badges: tuple[Badge, ...] = ()
    hits: np.ndarray | None = None  # a dot on each unit shows how many rows it wins
    texts: Mapping[int, Sequence[str]] = field(default_factory=dict)  # lines to write on some units
    wedges: tuple[tuple[Colour, np.ndarray], ...] = ()  # for each column: fans × corners × (x, y)
    path: tuple[tuple[int, str], ...] = ()  # the units that it visits, each with its label
    starred: Sequence[int] = ()

    @property
    def is_dark(self) -> np.ndarray:
        """For each unit, whether text on it must be white."""
        return self.colours @ np.array([0.3, 0.59, 0.11]) < 128

    @property
    def path_labels(self) -> list[tuple[np.ndarray, str, bool]]:
        """The place and text of each label, and whether it stands above. The ends come first, then all that fit."""
        labels: list[tuple[np.ndarray, str, bool]] = []
        room = self.lattice.cols * np.array(LABEL_ROOM)
        middle = np.mean([self.lattice.coordinates[unit, 1] for unit, _text in self.path] or [0])
        for unit, text in dict.fromkeys([*self.path[:1], *self.path[-1:], *self.path]):
            place = self.lattice.coordinates[unit]
            near = [(other[1], above) for other, _text, above in labels if (np.abs(other - place) < room).all()]
            if not near:  # away from the rest of the path
                labels.append((place, text, bool(place[1] < middle)))
            elif len(near) == 1 and (place[1] >= near[0][0] if near[0][1] else place[1] <= near[0][0]):
                labels.append((place, text, not near[0][1]))
        return labels


@dataclass(frozen=True, eq=False)
class Line:
    title: str
    x_title: str
    x: np.ndarray
    y: np.ndarray
    best: int | None = None  # each of these three is a value of x
    suggested: int | None = None
    chosen: int | None = None  # A line that has one is a choice among its points.


@dataclass(frozen=True, eq=False)
class Boxes:
    title: str
    names: Sequence[str]
    colours: np.ndarray
    statistics: pd.DataFrame  # for each box: p5, lower, median, upper, p95 and mean
    logarithmic: bool


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    colours: np.ndarray  # one for each bar
    values: np.ndarray
    texts: Sequence[str]


@dataclass(frozen=True, eq=False)
class Bars:
    """Lying bars: a group for each name, with one bar from each series."""

    names: Sequence[str]
    series: tuple[Series, ...]
    x_title: str
    title: str = ""

    @property
    def x_range(self) -> tuple[float, float]:
        """With room for the text beyond each bar's end."""
        values = np.concatenate([[0], *(each.values for each in self.series)])
        room = 0.22 * np.ptp(values) or 1
        return values.min() - room * (values.min() < 0), values.max() + room


Panel = Map | Line | Boxes | Bars


@dataclass(frozen=True, eq=False)
class Scene:
    """Panels of one kind, `across` to a row."""

    panels: Sequence[Panel]
    across: int = 1
    key: Key = ()
    note: str = ""  # what was left out, if anything was

    @property
    def shape(self) -> tuple[int, int]:
        across = min(self.across, len(self.panels))
        return -(-len(self.panels) // across), across
