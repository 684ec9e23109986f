"""Choose the columns to train on."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from nnviz.i18n import Message
from nnviz.tables.layout import unique_names
from nnviz.tables.read import as_table
from nnviz.tables.reshape.dates import holds_dates, last_day, to_dates
from nnviz.tables.reshape.step import NO_VALUES, ShapingStep, column_named, given, quoted
from nnviz.tables.table import Role, Table


def choose_columns(
    table: Table | pd.DataFrame,
    only: Iterable[str] | None = None,
    *,
    add: Iterable[str] = (),
    describe: Iterable[str] = (),
    until: str | None = None,
    day_first: bool | None = None,
) -> Table:
    """Train on `only` these columns; or `add` some to the table's features, and let others just `describe` clusters.

    A column of dates is trained on as a new column, the days from each date to the table's latest, or to `until`
    ("2024-12-31") if that is later. `day_first` settles dates such as 03/04/2020 where the column doesn't.
    """
    table = as_table(table)
    add, describe = _named(table, add), _named(table, describe)
    only = None if only is None else _named(table, only)
    options = given(only=only, add=add, describe=describe, day_first=day_first)
    trained = [name for name in [*(table.features if only is None else only), *add] if name not in describe]
    spared = [name for name in table.roles if name in describe or (name in table.features and name not in trained)]

    dated = {name: to_dates(table.frame[name], day_first) for name in trained if holds_dates(table, name)}
    days: dict[str, pd.Series] = {}
    if dated:
        last = last_day([dates for dates, _notes in dated.values()], until)
        options["until"] = last.date().isoformat()
        names = unique_names([f"days since {name}" for name in dated], taken=table.roles)
        days = {name: (last - dates).dt.days for name, (dates, _notes) in zip(names, dated.values(), strict=True)}
    trained = [*dict.fromkeys(name for name in trained if name not in dated), *days]

    added = [name for name in trained if name not in table.features]
    frame = table.frame.assign(**days)
    set_aside = {row: reason for row, reason in table.set_aside.items() if reason != NO_VALUES}
    blank = np.flatnonzero(frame[trained].isna().all(axis=1)).tolist() if trained else []
    return ShapingStep(choose_columns, options, _in_words(added, spared, options.get("until"))).made(
        table,
        frame=frame,
        set_aside=dict.fromkeys(blank, NO_VALUES) | set_aside,
        roles={**table.roles, **dict.fromkeys(spared, Role.CATEGORY), **dict.fromkeys(trained, Role.FEATURE)},
        reasons={
            **table.reasons,
            **dict.fromkeys(spared, Message("only describes the clusters")),
        },
        notes=(*table.notes, *(note for _dates, notes in dated.values() for note in notes)),
        load_cells=partial(_cells_with, table.load_cells, days),
    )


def _named(table: Table, names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(column_named(table, name) for name in ([names] if isinstance(names, str) else names)))


def _cells_with(load_cells: Callable[[], pd.DataFrame], columns: dict[str, Any]) -> pd.DataFrame:
    return load_cells().assign(**columns)


def _in_words(added: list[str], spared: list[str], until: str | None) -> Message:
    also = Message("Also trained on: {columns}.", columns=quoted(added))
    if until:
        also = Message("Also trained on: {columns}, counted up to {day}.", columns=quoted(added), day=until)
    describing = Message("Not trained on, but used to describe the clusters: {columns}.", columns=quoted(spared))
    if added and spared:
        return Message("{first} {second}", first=also, second=describing)
    return also if added else describing if spared else Message("The columns to train on stay as they were.")
