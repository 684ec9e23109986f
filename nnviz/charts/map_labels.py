"""What is written on a map: the clusters' borders and badges, and the rows of each unit."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from nnviz.charts.cells import borders
from nnviz.charts.long_names import abbreviated, brief_name
from nnviz.charts.scenes import Badge, Map
from nnviz.charts.style import shortened, tints
from nnviz.clusters.description.columns import trained_columns
from nnviz.clusters.find import Clustering
from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import _, ngettext
from nnviz.som.lattice import Lattice
from nnviz.wording import amount

MOST_NAMED_ROWS = 60
MOST_NAMED_CLUSTERS = 8
BADGE_WIDTH, BADGE_LINES = 18, 3
SHORT_BADGE = 10  # letters
BADGE_ROOM = (0.5, 0.12)  # across and down, as shares of the map's width on a phone
NAMES_IN_NOTES = 1_000  # over the whole map, within 3 to 12 for each unit


def with_borders(cells: Map, result: Clustering, words: list[list[str]] | None = None, *, aside: bool = False) -> Map:
    """With the clusters' borders, and each one's badge near the middle of its region.

    `aside` is for cells that hold something to read: a badge then takes an empty cell if it can, or else a corner.
    """
    badges: list[Badge] = []
    for number in range(1, result.count + 1) if result.count > 1 else ():
        units = np.flatnonzero(result.unit_labels == number)
        is_taken = aside & ((result.mapped.hits[units] > 0) | bool(cells.wedges))
        badges.append(_badge(cells.lattice, units, is_taken, number, tuple(words[number - 1]) if words else (), badges))
    return replace(cells, borders=borders(cells.lattice, result.unit_labels), badges=tuple(badges))


def _badge(
    lattice: Lattice, units: np.ndarray, is_taken: np.ndarray, number: int, lines: tuple[str, ...], others: list[Badge]
) -> Badge:
    places, width = lattice.coordinates[units], lattice.cols
    costs = np.linalg.norm(places - np.median(places, axis=0), axis=1) + 1.1 * is_taken
    for other in others if lines else ():
        costs += width * (np.abs(places - (other.x, other.y)) < width * np.array(BADGE_ROOM)).all(axis=1)
    best = costs.argmin()
    (x, y), side = places[best], "center"
    if sum(map(len, lines)) > SHORT_BADGE or (lines and not 1 <= x <= width - 2):
        in_row = places[places[:, 1] == y, 0]  # Near an edge, words start from there, or they would leave the picture.
        if x < 0.25 * width:
            x, side = in_row.min() - 0.45, "left"
        elif x > 0.75 * width - 1:
            x, side = in_row.max() + 0.45, "right"
    return Badge(x, y - 0.42 * is_taken[best], number, lines, tints(np.array(number - 1)), side)


def badge_words(result: Clustering) -> list[list[str]] | None:
    """Each cluster's name, or its first trait that no other badge has: whole or not at all."""
    if result.count > MOST_NAMED_CLUSTERS:
        return None
    if result.names:
        return [_first_that_fits([name]) for name in result.names]
    words, columns = list[list[str]](), trained_columns(result.mapped)
    for profile in result.profiles:
        phrases = [(trait.phrase(), trait.phrase(brief_name(trait.column, columns))) for trait in profile.traits]
        fitting = [lines for pair in phrases if (lines := _first_that_fits(pair))]
        words.append(min(fitting, key=words.__contains__, default=[]))
    return words


def _first_that_fits(phrases: Sequence[str]) -> list[str]:
    wrappings = (textwrap.wrap(phrase, BADGE_WIDTH, break_long_words=False) for phrase in phrases)
    fitting = (lines for lines in wrappings if len(lines) <= BADGE_LINES)
    return next((lines for lines in fitting if all(len(line) <= 1.5 * BADGE_WIDTH for line in lines)), [])


def names_on_units(mapped: TrainedMap) -> dict[int, list[str]]:
    """A short table's names are written on their units."""
    if len(mapped.winners) > MOST_NAMED_ROWS or mapped.table.name_column is None:
        return {}
    names = pd.Series(map(abbreviated, mapped.table.names_at(mapped.positions))).groupby(mapped.winners).agg(list)
    most = 4 if mapped.lattice.rows > 1 else 8  # lines
    return {
        unit: group if len(group) <= most else [*group[: most - 1], f"+{len(group) - most + 1}"]
        for unit, group in names.items()
    }


def unit_rows(mapped: TrainedMap) -> list[str]:
    """For each unit, how many rows it wins and the names of the first few."""
    most = int(np.clip(NAMES_IN_NOTES // mapped.lattice.units, 3, 12)) if mapped.table.name_column else 0
    by_unit = np.argsort(mapped.winners.astype(np.uint16), kind="stable")
    starts = np.cumsum(mapped.hits) - mapped.hits
    shown = by_unit[np.arange(len(by_unit)) - starts.repeat(mapped.hits) < most]
    names = iter(mapped.table.names_at(mapped.positions[shown]))
    texts = []
    for hits in mapped.hits.tolist():
        count = ngettext("{count} row", "{count} rows", hits).format(count=amount(hits)) if hits else _("No rows")
        lines = [count, *(shortened(next(names), 40) for _name in range(min(hits, most)))]
        texts.append("\n".join(lines + ["…"] * (0 < most < hits)))
    return texts
