"""Where each row of a table ended up, and the table written out with that beside it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from nnviz.errors import InputError
from nnviz.files import write_whole
from nnviz.i18n import _
from nnviz.tables.table import Table
from nnviz.tables.write import table_pieces

FileKind = Literal["csv", "xlsx"]
_DISTANCE_DECIMALS = 4


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """One entry for each row of the table. A row that was set aside has cluster 0, unit −1 and distance NaN."""

    table: Table = field(repr=False)
    labels: np.ndarray
    units: np.ndarray
    distances: np.ndarray
    map_width: float = np.inf  # A row that is farther than this from its winner is unlike anything on the map.

    @classmethod
    def of(
        cls, table: Table, positions: np.ndarray, winners: np.ndarray, distances: np.ndarray, unit_labels: np.ndarray
    ) -> Self:
        count = len(table.frame)
        placement = cls(table, np.zeros(count, int), np.full(count, -1), np.full(count, np.nan))
        placement.labels[positions] = unit_labels[winners]
        placement.units[positions] = winners
        placement.distances[positions] = distances
        return placement

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.labels, dtype=dtype, copy=copy)

    def new_columns(self) -> dict[str, Any]:
        aside = self.labels == 0
        return {
            "cluster": pd.arrays.IntegerArray(self.labels, aside),
            "unit": pd.arrays.IntegerArray(self.units, aside),
            "distance": self.distances.round(_DISTANCE_DECIMALS),
        }

    def to_bytes(self, kind: FileKind) -> bytes:
        return b"".join(self.pieces(kind))

    def pieces(self, kind: FileKind) -> Iterable[bytes]:
        return table_pieces(self.table, self.new_columns(), kind)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the table as it came, with the columns cluster, unit and distance, as CSV or xlsx by the ending."""
        write_whole(path, self.pieces(kind_of_file(Path(path))))


def kind_of_file(path: Path) -> FileKind:
    match path.suffix.lower():
        case ".csv":
            return "csv"
        case ".xlsx":
            return "xlsx"
    raise InputError(_("“{path}” must end in .csv or .xlsx.").format(path=path))
