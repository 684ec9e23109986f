"""A table as it was read: its values, what each column is for, and how the reading was chosen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from nnviz.i18n import Message, _

# Corrections that cut the table anew, and those that count rows and so no longer hold.
OUTDATES = {
    "sheet": ("table", "header", "set_aside"),
    "table": ("header", "set_aside"),
    "header": ("set_aside",),
    "separator": ("set_aside",),
    "encoding": (),
}


class Role(StrEnum):
    FEATURE = "feature"  # the map is trained on it
    NAME = "name"  # names rows: names, IDs, codes, dates
    CATEGORY = "category"  # describes clusters
    LABEL = "label"  # a known class to compare clusters with
    IGNORED = "ignored"


@dataclass(frozen=True)
class Reading:
    """What was chosen, by the rules or by the caller."""

    format: str  # "text", "xlsx", "xlsb", "xls", "ods", "parquet" or "frame"
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None  # " " stands for any run of spaces and tabs
    header: tuple[int, ...] = ()  # rows of the file, counted from 1
    footnote: str = ""  # the first text that was left out below the table
    decimal: Mapping[str, str] = field(default_factory=dict)  # "." or "," for each column of numbers written as text
    usual_decimal: str = "."
    ambiguous: tuple[str, ...] = ()  # columns whose own cells allow either decimal mark
    percent: tuple[str, ...] = ()  # columns written as percentages; 90% is 90
    not_detected: bool | None = None  # whether ND was read as "not detected"; None if no cell says ND
    table: int = 1  # which of the sheet's tables was read
    tables: tuple[str, ...] = ()  # the first text of each, if there are several
    file: str | None = None  # the path as it was given
    notes: tuple[Message, ...] = ()  # about the file and its format
    # A workbook's number format for each cell of the grid, read when an export asks for it.
    load_formats: Callable[[], np.ndarray | None] | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame = field(repr=False)  # every data row, in order
    roles: Mapping[str, Role]
    set_aside: Mapping[int, Message]  # row position: why it stays out of training
    notes: tuple[Message, ...]
    reading: Reading
    corrections: Mapping[str, Any]  # the keyword arguments that make `read_table` read it this way again
    load_cells: Callable[[], pd.DataFrame] = field(repr=False)
    reader: Callable[..., "Table"] = field(repr=False)
    reasons: Mapping[str, Message] = field(default_factory=dict, repr=False)  # why each column has its role
    scales: Mapping[str, Mapping[str, float]] = field(default_factory=dict, repr=False)  # column: {word: number}
    interpreted: frozenset[str] = frozenset()  # columns with cells that stand for another value, as <0.5 and -999 do
    undetected: Mapping[str, Sequence[int]] = field(default_factory=dict, repr=False)  # the rows that say BDL or ND
    source_rows: np.ndarray | None = field(default=None, repr=False)  # positions in the file's grid of cells
    source_columns: np.ndarray | None = field(default=None, repr=False)
    steps: tuple[Any, ...] = ()  # how it was shaped after reading: each a `reshape.ShapingStep`

    @property
    def left_out(self) -> dict[str, Message]:
        """Why each column that is no feature isn't trained on, as a short phrase."""
        chosen = Message("your choice")
        return {name: self.reasons.get(name, chosen) for name, role in self.roles.items() if role is not Role.FEATURE}

    @property
    def features(self) -> list[str]:
        """The columns to train on: numbers, and any text categories that are switched on."""
        return self.columns_with(Role.FEATURE)

    def columns_with(self, role: Role) -> list[str]:
        return [name for name, given in self.roles.items() if given is role]

    def cells(self) -> pd.DataFrame:
        """Every data row and cell as the user had it, under the names of `frame`. Each call reads them again."""
        return self.load_cells()

    @cached_property
    def name_column(self) -> str | None:
        """The column that names rows best: words before codes, then the one that tells most rows apart."""

        def merit(name: str) -> tuple[bool, int]:
            sample = _as_text(self.frame[name].head(1000)).dropna()
            return bool(sample.str.contains(r"^(?:\D{3}|\D+$)").sum() > len(sample) / 2), sample.nunique()

        return max(self.columns_with(Role.NAME), key=merit, default=None)

    def names_at(self, positions: ArrayLike) -> list[str]:
        """A readable name for each of these rows: "row 17", counted from 1, where the table gives none."""
        rows, numbered = np.asarray(positions, dtype=int), _("row {number}")
        given = [""] * len(rows)
        if self.name_column:
            cells = self.frame[self.name_column].iloc[rows]
            # A bare number would pass for a row number or a measurement.
            prefix = f"{self.name_column} " if cells.dtype.kind in "iuf" else ""
            given = (prefix + _as_text(cells)).fillna("").tolist()
        return [name or numbered.format(number=row + 1) for row, name in zip(rows.tolist(), given, strict=True)]

    def read_again(self, **corrections: Any) -> "Table":
        """The same source, with these corrections in place of the earlier ones of their kind. None removes one.

        Where the table is cut anew, what was said about a column holds if the column is still there.
        """
        earlier = dict(self.corrections)
        changed = {kind for kind, value in corrections.items() if value != earlier.get(kind)}
        for kind, stale in OUTDATES.items():
            if kind in changed:
                earlier = {other: value for other, value in earlier.items() if other not in stale}
        given = {kind: value for kind, value in (earlier | corrections).items() if value is not None}
        return self.reader(**given, forgiving=bool(changed & OUTDATES.keys()))


def _as_text(column: pd.Series) -> pd.Series:
    text = column.astype("str")
    return text.str.removesuffix(".0") if pd.api.types.is_float_dtype(column) else text
