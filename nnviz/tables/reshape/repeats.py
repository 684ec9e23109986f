"""Notice that a table has several rows for each customer, district or country."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnviz.i18n import _
from nnviz.tables.reshape.dates import holds_dates
from nnviz.tables.reshape.step import rows_in_use
from nnviz.tables.table import Role, Table
from nnviz.wording import amount

FEWEST_NAMES = 10  # Fewer would make a poor table, and are kinds rather than names.
_NAMING = re.compile(r"(?i:(?<![a-z])(id|name|nama|code|kode)(?![a-z]))|(?<=[a-z])(ID|Id|Name)$")


@dataclass(frozen=True)
class Repeats:
    column: str
    count: int  # of different names
    rows: int
    period: str | None  # a column of years, in each of which a name appears once

    @property
    def sentence(self) -> str:
        return _("“{column}” repeats: the {rows} rows have {count} different values in it.").format(
            column=self.column, rows=amount(self.rows), count=amount(self.count)
        )


def find_repeats(table: Table) -> Repeats | None:
    """The column whose names recur, unless another one gives each row a name of its own, in words."""
    frame = table.frame[rows_in_use(table)] if table.set_aside else table.frame
    found = []
    for name, role in table.roles.items():
        if role not in (Role.NAME, Role.CATEGORY) or holds_dates(table, name) or holds_years(frame[name]):
            continue
        counts, is_text = frame[name].value_counts(), frame[name].dtype.kind not in "iuf"
        in_words = is_text and pd.Series(counts.index[:200], dtype="str").str.contains(r"\d").mean() < 0.5
        if in_words and len(counts) > 0.9 * len(frame):
            return None
        equally_often = is_text and (counts == counts.median()).mean() > 0.5
        is_name = bool(_NAMING.search(name)) or equally_often or (is_text and role is Role.NAME)
        if is_name and FEWEST_NAMES <= len(counts) <= len(frame) / 2:
            found.append((bool(_NAMING.search(name)), len(counts), in_words, name))
    if not found:
        return None
    _named, count, _in_words, column = max(found, key=lambda merit: merit[:3])
    twins = [name for *_merit, other, words, name in found if other == count and words]
    column = next((name for name in twins if frame.groupby(column)[name].nunique().max() == 1), column)
    return Repeats(column, count, len(frame), period_of(frame, table, column))


def period_of(frame: pd.DataFrame, table: Table, column: str) -> str | None:
    for name in (*table.columns_with(Role.CATEGORY), *table.columns_with(Role.NAME)):
        if name != column and holds_years(frame[name]) and not frame.duplicated([column, name]).any():
            return name
    return None


def holds_years(column: pd.Series) -> bool:
    if column.dtype.kind not in "iuf":
        return False
    values = column.to_numpy(float, na_value=np.nan)
    values = values[~np.isnan(values)]
    return bool(len(values) and 1800 <= values.min() < values.max() <= 2100 and not (values % 1).any())
