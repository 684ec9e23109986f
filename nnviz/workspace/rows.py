"""A list of rows with their clusters. Its length is capped, so what goes to the browser doesn't grow with the table."""

import numpy as np
import pandas as pd
import streamlit as st

from nnviz.clusters.labelled import LabelledRows
from nnviz.i18n import _
from nnviz.tables.layout import unique_names
from nnviz.wording import amount

MOST_ROWS, MOST_COLUMNS = 200, 100


def show_rows(placement: LabelledRows, positions: np.ndarray, if_none: str = "") -> None:
    if not len(positions):
        st.caption(if_none)
        return
    shown = positions[:MOST_ROWS]
    values = placement.table.frame.iloc[shown, :MOST_COLUMNS].reset_index(drop=True)
    row, cluster, distance = unique_names([_("Row"), _("Cluster"), _("Distance")], taken=values.columns)
    labels = pd.arrays.IntegerArray(placement.labels[shown], placement.labels[shown] == 0)
    front = pd.DataFrame({row: shown + 1, cluster: labels, distance: placement.distances[shown].round(2)})
    st.dataframe(front.join(values), hide_index=True, height=300 if len(shown) > 7 else "auto", placeholder="")
    if len(shown) < len(positions):
        st.caption(_("The first {shown} of {count} rows.").format(shown=len(shown), count=amount(len(positions))))
