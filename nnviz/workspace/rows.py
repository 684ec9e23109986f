"""Scrolling tables. Their size is capped, so what goes to the browser doesn't grow with the user's table."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from nnviz.clusters.labelled import LabelledRows
from nnviz.i18n import _
from nnviz.tables.grid import cell_text
from nnviz.tables.layout import unique_names
from nnviz.wording import amount, local, number_marks

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 200, 100, 20_000
MOST_LINES_OF_NUMBERS = 3_000


def show_rows(placed: LabelledRows, positions: np.ndarray, if_none: str = "", most: int = MOST_ROWS) -> None:
    """Rows with their clusters."""
    if not len(positions):
        st.caption(if_none)
        return
    most = min(most, max(MOST_ROWS, MOST_CELLS // placed.table.frame.shape[1]))
    shown, table = positions[:most], placed.table
    titles = np.array([None, *(placed.names or map(str, range(1, placed.labels.max() + 1)))])
    front = {_("Cluster"): titles[placed.labels[shown]], _("Distance"): placed.distances[shown].round(2)}
    # On a phone only the first few columns show, and the row's name must be among them.
    show_frame(table.frame, positions, most, front, table.name_column)


def show_frame(
    frame: pd.DataFrame,
    positions: np.ndarray,
    most: int = MOST_ROWS,
    front: dict[str, Any] | None = None,
    first: str | None = None,
) -> None:
    shown = positions[:most]
    values, front = frame.iloc[shown, :MOST_COLUMNS].reset_index(drop=True), {_("Row"): shown + 1} | (front or {})
    leading = pd.DataFrame(dict(zip(unique_names(front, taken=values.columns), front.values(), strict=True)))
    values = leading.join(values)
    if first in values:
        values = values[list(dict.fromkeys([values.columns[0], first, *values]))]
    _scrolling(with_local_mark(values), 300, len(values))
    if len(shown) < len(positions):
        st.caption(
            _("The first {shown} of {count} rows.").format(shown=amount(len(shown)), count=amount(len(positions)))
        )


def show_numbers(frame: pd.DataFrame) -> None:
    """A table of measured figures, written as in the cards and sorted as numbers."""
    shown = frame.head(MOST_LINES_OF_NUMBERS)
    _scrolling(shown.style.format(lambda value: amount(value, 4), list(shown.select_dtypes("number"))), 460, len(shown))
    if len(shown) < len(frame):
        st.caption(_("The first {shown} of {count} rows.").format(shown=amount(len(shown)), count=amount(len(frame))))


def with_local_mark(frame: pd.DataFrame) -> Any:
    """The grid writes a decimal point in any language, unless it is given each cell's text."""
    fractional = [name for name, column in frame.select_dtypes("floating").items() if (column % 1 > 0).any()]
    if number_marks()[0] == "." or not fractional:
        return frame
    texts = frame.style.format(cell_text, na_rep="")
    return texts.format(lambda value: local(f"{value:.10g}"), fractional, na_rep="")


def _scrolling(table: Any, height: int, rows: int) -> None:
    st.dataframe(table, hide_index=True, height="content" if 35 * (1 + rows) < height else height, placeholder="")
