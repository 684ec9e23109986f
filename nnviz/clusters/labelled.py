"""Where each row of a table ended up, and the table written out with that beside it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from nnviz.files import write_whole
from nnviz.i18n import Message
from nnviz.tables import formats
from nnviz.tables.table import Table

_DISTANCE_DECIMALS = 4


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """One entry for each row of the table. A row that was set aside has cluster 0, unit −1 and distance NaN."""

    table: Table = field(repr=False)
    labels: np.ndarray
    units: np.ndarray
    distances: np.ndarray
    names: tuple[str, ...] = ()  # of clusters 1, 2, 3…
    warnings: tuple[Message, ...] = ()  # about new rows that are unlike those that the map learned from

    @classmethod
    def of(
        cls, table: Table, positions: np.ndarray, winners: np.ndarray, distances: np.ndarray, unit_labels: np.ndarray
    ) -> Self:
        count = len(table.frame)
        rows = cls(table, np.zeros(count, int), np.full(count, -1), np.full(count, np.nan))
        rows.labels[positions] = unit_labels[winners]
        rows.units[positions] = winners
        rows.distances[positions] = distances
        return rows

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.labels, dtype=dtype, copy=copy)

    def new_columns(self) -> dict[str, Any]:
        aside = self.labels == 0
        named = {"cluster name": pd.array([None, *self.names], dtype="str").take(self.labels)} if self.names else {}
        return {
            "cluster": pd.arrays.IntegerArray(self.labels, aside),
            **named,
            "unit": pd.arrays.IntegerArray(self.units, aside),
            "distance": self.distances.round(_DISTANCE_DECIMALS),
        }

    def write(self, path: str | os.PathLike[str], sheets: Mapping[str, pd.DataFrame] | None = None) -> None:
        """Write the table as it came, with the columns cluster, unit and distance, as CSV or xlsx by the ending."""
        write_whole(path, formats.for_path(Path(path)).pieces(self.table, self.new_columns(), sheets))
