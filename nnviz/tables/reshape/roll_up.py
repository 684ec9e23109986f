"""One row for each customer, district or country, from a table that has many."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from nnviz.errors import InputError
from nnviz.i18n import Message, _
from nnviz.tables.layout import unique_names
from nnviz.tables.read import as_table
from nnviz.tables.reshape.dates import date_columns, last_day, to_dates
from nnviz.tables.reshape.repeats import period_of
from nnviz.tables.reshape.step import ShapingStep, column_named, given, quoted, rows_in_use, written
from nnviz.tables.table import Reading, Role, Table
from nnviz.wording import Amount

MOST_SPREAD_COLUMNS, MOST_SPREAD_CELLS = 500, 20_000_000


def one_row_per(
    table: Table | pd.DataFrame,
    column: str,
    *,
    across: str | None = None,
    summary: str | None = None,
    until: str | None = None,
    day_first: bool | None = None,
) -> Table:
    """Sum up the rows that share a value of `column`. Rows that are set aside don't count.

    Each new row has their count, the sum and mean of every numeric feature, and the days since the last date in every
    column of dates. Columns that never differ within a name, such as a district's province, are carried over.

    across: a column whose values become columns instead, each holding the summary of a feature.
    summary: "sum" or "mean": which one is trained on. By default sums, but means where the rows are years.
    until: count days up to this one ("2024-12-31"), if it is later than the table's latest.
    day_first: settles dates such as 03/04/2020 where the column doesn't.
    """
    table = as_table(table)
    column, across = column_named(table, column), across and column_named(table, across)
    if summary not in (None, "sum", "mean"):
        raise InputError(_("The summary must be “sum” or “mean”, not “{summary}”.").format(summary=summary))
    if column == across:
        raise InputError(_("“{column}” can't be both the rows and the columns.").format(column=column))
    options = given(column=column, across=across, summary=summary, day_first=day_first)
    group, names = pd.factorize(table.frame[column])
    in_use = rows_in_use(table)
    used = in_use & (group >= 0)
    if not used.any():
        raise InputError(_("No row in use has a value in “{column}”.").format(column=column))
    frame, keys, notes = table.frame[used], group[used], list(table.notes)
    if blank := int((in_use & ~used).sum()):
        notes.append(Message("Rows with no “{column}” are left out: {count}.", column=column, count=Amount(blank)))

    # A name's first row in use stands for it. A name with no row in use stays, set aside, with its first row.
    in_use_first = np.concatenate([np.flatnonzero(used), np.flatnonzero(~in_use & (group >= 0))])
    first = in_use_first[np.unique(group[in_use_first], return_index=True)[1]]
    dates = [name for name in date_columns(table) if name not in (column, across)]
    constant = [name for name in frame if name != across and _is_constant(frame[name], keys)]
    measures = [name for name in table.features if frame[name].dtype.kind in "iuf" and name not in (column, across)]
    measures = [name for name in measures if name not in constant] or measures
    carried = [name for name in constant if name not in measures]
    summary = summary or ("mean" if frame[column].duplicated().any() and period_of(frame, table, column) else "sum")

    if across:
        options["summary"] = summary  # The columns' names don't say which it is, and new rows must get the same.
        made, spared = _spread(frame, keys, measures, across, summary, notes), list[str]()
        how = Message(
            "a column for each value of “{across}”, holding {summary}", across=across, summary=_of(measures, summary)
        )
    else:
        made, spared = _summed(frame, keys, measures, summary)
        how = Message("the count of its rows")
        if measures:
            how = Message("the count of its rows and the sum and mean of {columns}", columns=quoted(measures))
        if dates:
            dated = {name: to_dates(frame[name], day_first) for name in dates}
            last = last_day([days for days, _notes in dated.values()], until)
            options["until"] = last.date().isoformat()
            for name, (days, date_notes) in dated.items():
                made[f"days since last {name}"] = (last - days.groupby(keys).max()).dt.days
                notes += date_notes
            how = Message("{summaries}, and the days from its last date to {day}", summaries=how, day=options["until"])
    if lost := [name for name in frame if name not in (*carried, *measures, across, *([] if across else dates))]:
        notes.append(
            Message("Left out, as they differ within one “{column}”: {names}.", column=column, names=quoted(lost))
        )

    new_names = dict(zip(made, unique_names(made, taken=carried), strict=True))
    summaries = pd.DataFrame(made).reindex(range(len(names))).astype(float).rename(columns=new_names)
    reasons = {name: table.reasons[name] for name in carried if name in table.reasons}
    reasons |= {new_names[name]: Message("only describes the clusters") for name in spared}
    alike = summaries.columns[summaries.min() == summaries.max()] if len(summaries) > 1 else []
    reasons |= dict.fromkeys(alike, Message("the same in every row")) | {column: Message("names the rows")}
    roles = {name: table.roles[name] for name in carried}
    roles |= {name: Role.NAME for name in carried if name == column or _tells_apart(table, name, first)}
    roles |= {
        name: Role.IGNORED if name in alike else Role.CATEGORY if name in reasons else Role.FEATURE
        for name in summaries
    }
    words = Message(
        "The {rows} rows become {count}, one for each “{column}”, with {summaries}.",
        rows=Amount(len(frame)),
        count=Amount(int(used[first].sum())),
        column=column,
        summaries=how,
    )
    return ShapingStep(one_row_per, options, words).made(
        table,
        frame=_beside(table.frame, first, carried, summaries),
        roles=roles,
        reasons=reasons,
        set_aside={row: table.set_aside[first[row]] for row in np.flatnonzero(~used[first]).tolist()},
        notes=tuple(notes),
        reading=_reading_of(table.reading, carried),
        load_cells=partial(_cells, table.load_cells, first, carried, summaries),
        scales={name: scale for name, scale in table.scales.items() if name in carried},
        interpreted=table.interpreted & set(carried),
        undetected={},
        source_rows=None,
        source_columns=None,
    )


def _is_constant(values: pd.Series, keys: np.ndarray) -> bool:
    """Whether each name has one value throughout."""
    codes = pd.factorize(values)[0]
    any_one = np.zeros(keys.max() + 1, codes.dtype)
    any_one[keys] = codes
    return bool((any_one[keys] == codes).all())


def _tells_apart(table: Table, name: str, rows: np.ndarray) -> bool:
    """A district's code repeated as its name did, and now names rows too."""
    return table.roles[name] is Role.CATEGORY and len(rows) > 1 and table.frame[name].iloc[rows].is_unique


def _summed(
    frame: pd.DataFrame, keys: np.ndarray, measures: list[str], summary: str
) -> tuple[dict[str, Any], list[str]]:
    """The new columns, and those of them that say nothing more than the others, and so only describe."""
    groups = frame[measures].groupby(keys)
    both = {"sum": groups.sum(min_count=1), "mean": groups.mean()}
    made = {"count": groups.size()} | {f"{kind} of {name}": both[kind][name] for name in measures for kind in both}
    spared = [f"{kind} of {name}" for name in measures for kind in both if kind != summary]
    return made, [*spared, "count"] if summary == "mean" and measures else spared


def _spread(
    frame: pd.DataFrame, keys: np.ndarray, measures: list[str], across: str, summary: str, notes: list[Message]
) -> dict[str, Any]:
    kinds, values = pd.factorize(frame[across], sort=True)
    width = len(values) * max(1, len(measures))
    if not 0 < width <= MOST_SPREAD_COLUMNS or width * (keys.max() + 1) > MOST_SPREAD_CELLS:
        message = _(
            "Spreading “{across}” would make {count:,} columns. The limits are {most} columns and {cells:,} cells."
        )
        raise InputError(message.format(across=across, count=width, most=MOST_SPREAD_COLUMNS, cells=MOST_SPREAD_CELLS))
    if blank := int((kinds < 0).sum()):
        notes.append(Message("Rows with no “{column}” are left out: {count}.", column=across, count=Amount(blank)))
    known = kinds >= 0
    groups = frame.loc[known, measures].groupby([keys[known], kinds[known]])
    counts = groups.size()
    if not measures:
        cells, absent = counts.to_frame("count"), 0.0
    else:
        cells = groups.sum(min_count=1) if summary == "sum" else groups.mean()
        # Where rows are added up, no row means nothing bought. Where each is a figure of its own, that one is unknown.
        absent = 0.0 if summary == "sum" and counts.max() > 1 else np.nan
    wide = cells.unstack(fill_value=absent)
    # A bare year or code would say too little as a column's name.
    bare = len(cells.columns) == 1 and values.dtype.kind not in "iuf"
    return {str(values[kind]) if bare else f"{name} {written(values[kind])}": wide[name, kind] for name, kind in wide}


def _of(measures: list[str], summary: str) -> Message:
    if not measures:
        return Message("the count of its rows")
    if summary == "sum":
        return Message("the sum of {columns}", columns=quoted(measures))
    return Message("the mean of {columns}", columns=quoted(measures))


def _reading_of(reading: Reading, carried: list[str]) -> Reading:
    return replace(
        reading,
        decimal={name: mark for name, mark in reading.decimal.items() if name in carried},
        ambiguous=tuple(name for name in reading.ambiguous if name in carried),
        percent=tuple(name for name in reading.percent if name in carried),
    )


def _beside(source: pd.DataFrame, rows: np.ndarray, carried: list[str], summaries: pd.DataFrame) -> pd.DataFrame:
    return source[carried].iloc[rows].reset_index(drop=True).join(summaries)


def _cells(load_cells: Callable[[], pd.DataFrame], *parts: Any) -> pd.DataFrame:
    return _beside(load_cells(), *parts)
