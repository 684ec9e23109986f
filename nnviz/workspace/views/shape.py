"""Choose the columns, keep some rows, or make one row for each name. Each becomes a step above the tabs."""

from typing import Any

import pandas as pd
import streamlit as st

from nnviz.i18n import _
from nnviz.tables.reshape import choose_columns, keep_rows, one_row_per
from nnviz.tables.reshape.dates import date_columns, holds_dates
from nnviz.tables.reshape.step import rows_in_use, written
from nnviz.tables.table import Role, Table
from nnviz.web.widgets import show_error
from nnviz.workspace.inputs import pick, pick_some, showing
from nnviz.workspace.rows import show_frame
from nnviz.workspace.shaping import MOST_STEPS, add_step, repeats_in, stages
from nnviz.workspace.state import Desk

MOST_VALUES = 2_000  # in a menu
MOST_NUMBERS_LISTED = 40  # With more, a column of numbers is cut by a range.


def shape_view(desk: Desk, as_read: Table) -> None:
    taken = stages(desk, as_read)
    table = taken[-1].after if taken else as_read
    if len(taken) >= MOST_STEPS:
        show_error(_("A table can have at most {count} steps. Undo one to add another.").format(count=MOST_STEPS))
    # Choices of columns that follow one another are one step.
    is_amending = bool(taken) and desk.choices.steps[-1][0] == choose_columns.__name__ and not taken[-1].error
    with st.container(border=True, gap="xsmall"):
        _choose_columns(desk, taken[-1].before if is_amending else table, is_amending=is_amending)
    with st.grid(2, min_column_width=320, border=True):
        with st.container(gap="xsmall"):
            _keep_rows(desk, table)
        with st.container(gap="xsmall"):
            _one_row_for_each(desk, table)
    st.subheader(_("The table as it is now"), anchor=False)
    show_frame(table.frame, rows_in_use(table).nonzero()[0])


def _choose_columns(desk: Desk, table: Table, *, is_amending: bool) -> None:
    last = desk.choices.steps[-1][1] if is_amending else {}
    dates = desk.of_table(date_columns, table, part="choose")
    offered = [name for name in table.roles if name in dates or _can_train_on(table, name)]
    trained = [name for name in (*table.features, *last.get("add", ())) if name not in last.get("describe", ())]

    def store(chosen: list[str]) -> None:
        if is_amending:
            desk.choices.steps.pop()
        add, describe = [n for n in chosen if n not in table.features], [n for n in table.features if n not in chosen]
        if add or describe:
            add_step(desk, choose_columns, add=add, describe=describe)

    st.multiselect(
        "**{}**".format(_("Columns to train on")),
        offered,
        placeholder=_("Choose columns"),
        wrap=True,
        **showing(desk, "trained", trained, store),
    )
    st.caption(_("A column that you take out still describes the clusters. A date counts as the days since it."))


def _can_train_on(table: Table, column: str) -> bool:
    role, is_number = table.roles[column], table.frame[column].dtype.kind in "iuf"
    return role in (Role.FEATURE, Role.CATEGORY, Role.LABEL) or is_number


def _keep_rows(desk: Desk, table: Table) -> None:
    st.markdown("**{}**".format(_("Keep only some rows")))
    st.caption(_("Such as one province, or some years. The other rows are set aside, and stay in the export."))
    column = pick(
        desk, "filter", _("Keep rows by"), list(table.roles), placeholder=_("Choose a column"), width="stretch"
    )
    if column is None:
        return
    values = desk.of_table(_values_on_offer, table, column)
    if values is None:
        _keep_range(desk, table, column)
        return
    looks = {"format_func": written, "placeholder": _("Choose values"), "wrap": True, "select_all": False}
    chosen = pick_some(desk, "values", _("Values to keep"), values, **looks)
    if len(values) == MOST_VALUES:
        st.caption(_("These are the {count} commonest values.").format(count=MOST_VALUES))

    def keep() -> None:
        if values := desk.looks.pop("values", None):
            add_step(desk, keep_rows, column=column, values=values)

    st.button(_("Keep these rows"), type="primary", on_click=keep, disabled=not chosen)


def _values_on_offer(table: Table, column: str) -> list[Any] | None:
    """None where a range suits the column better."""
    cells = table.frame[column][rows_in_use(table)]
    counts = cells.value_counts()
    if holds_dates(table, column) or (cells.dtype.kind in "iuf" and len(counts) > MOST_NUMBERS_LISTED):
        return None
    return sorted(counts.index[:MOST_VALUES].tolist(), key=None if cells.dtype.kind in "iuf" else str)


def _keep_range(desk: Desk, table: Table, column: str) -> None:
    cells: pd.Series = table.frame[column]
    keys = {end: f"{end}_{desk.key}_{list(table.roles).index(column)}" for end in ("low", "high")}
    with st.grid(2, min_column_width=130):
        for end, label in (("low", _("From")), ("high", _("Up to"))):
            if not holds_dates(table, column):
                least_or_most = written(float(cells.min() if end == "low" else cells.max()))
                st.number_input(label, value=None, format="%g", placeholder=least_or_most, key=keys[end])
            else:
                st.date_input(label, None, "1800-01-01", "2200-01-01", format="YYYY-MM-DD", key=keys[end])

    def keep() -> None:
        ends = {end: st.session_state[key] for end, key in keys.items() if st.session_state[key] is not None}
        if ends:
            ends = {end: value if isinstance(value, float) else str(value) for end, value in ends.items()}
            add_step(desk, keep_rows, column=column, **ends)

    st.button(_("Keep these rows"), type="primary", on_click=keep)


def _one_row_for_each(desk: Desk, table: Table) -> None:
    st.markdown("**{}**".format(_("One row for each name")))
    st.caption(
        _(
            "Where a customer or district has many rows: their count, sums, means and the days since the last. "
            "Or spread a category or year across columns."
        )
    )
    names = [name for name, role in table.roles.items() if role in (Role.NAME, Role.CATEGORY, Role.LABEL)]
    names += [name for name in table.features if name not in names]
    repeats, wide = repeats_in(desk, table), {"width": "stretch"}
    column = pick(
        desk,
        "per",
        _("One row for each"),
        names,
        repeats.column if repeats else None,
        placeholder=_("Choose a column"),
        **wide,
    )
    if column is None:
        return
    others = [name for name in names if name != column]
    across = pick(desk, "across", _("A column for each value of"), others, placeholder=_("Nothing"), **wide)
    summaries = {"auto": _("Automatic"), "sum": _("Sums"), "mean": _("Means")}
    summary = desk.looks.get("summary", "auto")
    looks = {"required": True, "format_func": summaries.__getitem__, **showing(desk, "summary", summary)}
    st.segmented_control(_("Train on"), list(summaries), **looks)

    def make() -> None:
        add_step(desk, one_row_per, column=column, across=across, summary=None if summary == "auto" else summary)
        for name in ("per", "across", "summary"):
            desk.looks.pop(name, None)

    st.button(_("Make these rows"), type="primary", on_click=make)
