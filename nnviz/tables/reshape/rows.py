"""Keep only some rows. The others are set aside, so they stay in the export."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from nnviz.errors import InputError
from nnviz.i18n import Message, _
from nnviz.tables.read import as_table
from nnviz.tables.reshape.dates import holds_dates, to_dates
from nnviz.tables.reshape.step import ShapingStep, column_named, given, loosely, nearest, quoted, rows_in_use, written
from nnviz.tables.table import Table
from nnviz.wording import Amount

_MOST_SUGGESTED = 2_000


def keep_rows(
    table: Table | pd.DataFrame,
    column: str,
    values: Iterable[str | float] | str | float | None = None,
    *,
    low: float | str | None = None,
    high: float | str | None = None,
) -> Table:
    """Train only on the rows whose `column` holds one of `values`, or lies from `low` to `high`, both included.

    Letter case and spacing don't matter in `values`. The ends of a range of dates are written as "2024-12-31".
    """
    table = as_table(table)
    column = column_named(table, column)
    cells, notes = table.frame[column], list[Message]()
    if (values is None) == (low is None and high is None):
        raise InputError(_("Give either the values of “{column}” to keep, or a range.").format(column=column))
    if values is not None:
        values = [values] if np.isscalar(values) else list(values)  # type: ignore[arg-type, list-item]
        values = _matched(table, column, values)
        wanted, condition = cells.isin(values), Message("“{column}” is {values}", column=column, values=quoted(values))
    else:
        if holds_dates(table, column):
            cells, notes = to_dates(cells)
        elif cells.dtype.kind not in "iuf":
            raise InputError(_("“{column}” holds text, so it has no range. Choose its values.").format(column=column))
        low, high = _end(cells, column, low), _end(cells, column, high)
        wanted = cells.between(cells.min() if low is None else low, cells.max() if high is None else high)
        condition = _range_in_words(column, low, high)

    in_use = rows_in_use(table)
    others = np.flatnonzero(in_use & ~wanted.to_numpy())
    if len(others) == in_use.sum():
        raise InputError(_("No row is left in which {condition}.").format(condition=condition))
    words = Message(
        "Only the rows in which {condition} are kept: {kept} of {count}.",
        condition=condition,
        kept=Amount(in_use.sum() - len(others)),
        count=Amount(in_use.sum()),
    )
    step = ShapingStep(keep_rows, given(column=column, values=values, low=low, high=high), words)
    reason = Message("Only the rows in which {condition} are kept.", condition=condition)
    set_aside = {**table.set_aside, **dict.fromkeys(others.tolist(), reason)}
    return step.made(table, set_aside=set_aside, notes=(*table.notes, *notes))


def _matched(table: Table, column: str, values: list[Any]) -> list[Any]:
    """The values as the column has them. One that it lacks is a slip, which would leave rows out unnoticed."""
    cells, found = table.frame[column], []
    spellings: dict[str, list[Any]] = {}
    for own in cells.dropna().unique().tolist():
        spellings.setdefault(loosely(written(own)), []).append(own if cells.dtype.kind in "iuf" else str(own))
    scale = {loosely(word): number for word, number in table.scales.get(column, {}).items()}
    for value in values:
        text = loosely(written(scale.get(loosely(value), value) if cells.dtype.kind in "iuf" else value))
        if text not in spellings and cells.dtype.kind in "iuf":
            text = written(float(pd.to_numeric(text.replace(",", "."), errors="coerce")))
        if text not in spellings:
            message = _("No row has “{value}” in “{column}”. The nearest values are {values}.")
            choices = [own[0] for own in spellings.values()][:_MOST_SUGGESTED]
            raise InputError(message.format(value=written(value), column=column, values=nearest(value, choices)))
        found += spellings[text]
    return list(dict.fromkeys(found))


def _end(cells: pd.Series, column: str, end: Any) -> Any:
    try:
        if end is None:
            return None
        return pd.to_datetime(end, format="%Y-%m-%d").date().isoformat() if cells.dtype.kind == "M" else float(end)
    except (TypeError, ValueError):
        raise InputError(
            _("“{end}” can't be the end of a range of “{column}”.").format(end=end, column=column)
        ) from None


def _range_in_words(column: str, low: object, high: object) -> Message:
    if high is None:
        return Message("“{column}” is at least {low}", column=column, low=written(low))
    if low is None:
        return Message("“{column}” is at most {high}", column=column, high=written(high))
    return Message("“{column}” is from {low} to {high}", column=column, low=written(low), high=written(high))
