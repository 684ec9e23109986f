"""Where the same names recur over the years: each name's path across the map, and the moves between clusters."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from nnviz.clusters.description.statistics import row_clusters
from nnviz.clusters.find import Clustering
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.reshape import find_repeats
from nnviz.tables.table import Table


@dataclass(frozen=True)
class Panel:
    """The two columns of a table that has one row for each name and period."""

    name: str
    period: str

    def visits(self, result: Clustering) -> pd.DataFrame:
        """The name, period, unit and cluster of each row on the map, each name's rows in the order of time."""
        frame = result.mapped.frame
        columns = {"name": _text(frame[self.name]), "period": _text(frame[self.period])}
        visits = pd.DataFrame(columns).assign(unit=result.mapped.winners, cluster=row_clusters(result))
        visits["time"] = pd.factorize(frame[self.period], sort=True)[0]
        return visits.dropna().sort_values(["name", "time"], ignore_index=True)

    def names(self, result: Clustering) -> list[str]:
        return sorted(_text(result.mapped.frame[self.name].dropna().drop_duplicates()))

    def path(self, result: Clustering, name: str) -> pd.DataFrame:
        visits = self.visits(result)
        if not (own := visits["name"] == name).any():
            raise InputError(_("No row on the map has “{name}” in “{column}”.").format(name=name, column=self.name))
        return visits[own]

    def steps(self, result: Clustering) -> pd.DataFrame:
        """Each visit but a name's first, with the cluster of the visit `before` it."""
        visits = self.visits(result)
        steps = visits.assign(before=visits["cluster"].shift(fill_value=0))
        return steps[visits["name"] == visits["name"].shift()]

    def moves(self, result: Clustering) -> pd.DataFrame:
        """from × to: how often a name went from one cluster to another, or stayed, by its next period."""
        steps, numbers = self.steps(result), range(1, result.count + 1)
        return pd.crosstab(steps["before"], steps["cluster"]).reindex(index=numbers, columns=numbers, fill_value=0)


_panels: WeakKeyDictionary[Table, Panel | None] = WeakKeyDictionary()  # An entry goes when its table does.


def find_panel(table: Table) -> Panel | None:
    if table not in _panels:
        repeats = find_repeats(table)
        _panels[table] = Panel(repeats.column, repeats.period) if repeats and repeats.period else None
    return _panels[table]


def row_names(table: Table, positions: ArrayLike) -> list[str]:
    """A name that recurs over the years is given with its year."""
    if (panel := find_panel(table)) is None:
        return table.names_at(positions)
    names, periods = (
        _text(table.frame[column].take(np.asarray(positions, int))).fillna("–") for column in (panel.name, panel.period)
    )
    return (names + " " + periods).tolist()


def _text(column: pd.Series) -> pd.Series:
    codes, values = pd.factorize(column)
    texts = pd.array(values.astype("str").str.removesuffix(".0"), dtype="str")
    return pd.Series(texts.take(codes, allow_fill=True))
