"""Which of a table's columns trained the map, which only describe its clusters, and why the others are left out."""

from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import _
from nnviz.tables.reshape.repeats import holds_years
from nnviz.tables.table import Role
from nnviz.wording import amount, number_marks

MOST_CATEGORY_COLUMNS = 20
MOST_PERIODS = 25
DUST = 1e-12  # × a column's largest value: what adding up its floats can leave of a true 0


def trained_columns(mapped: TrainedMap) -> list[str]:
    return list(dict.fromkeys(feature.column for feature in mapped.features))


def left_out(mapped: TrainedMap) -> dict[str, list[str]]:
    """For each reason, the columns that it kept out of training."""
    trained, reasons = set(trained_columns(mapped)), mapped.table.left_out
    grouped: dict[str, list[str]] = {}
    for name in mapped.table.roles:
        if name in reasons:
            grouped.setdefault(str(reasons[name]), []).append(name)
        elif name not in trained:
            grouped.setdefault(_why_unused(mapped, name), []).append(name)
    return grouped


def _why_unused(mapped: TrainedMap, feature: str) -> str:
    if mapped.recipe.weights.get(feature) == 0:
        return _("a weight of 0")
    return _("the same in every row") if mapped.frame[feature].notna().any() else _("blank in every row")


def numeric_columns(mapped: TrainedMap) -> list[str]:
    """The columns that have a mean in each cluster, trained on or not."""
    roles, describing = mapped.table.roles, (Role.FEATURE, Role.CATEGORY)
    numeric = (name for name, kind in mapped.frame.dtypes.items() if pd.api.types.is_numeric_dtype(kind))
    return [name for name in numeric if roles[name] in describing and not _is_period(mapped, name)]


def _is_period(mapped: TrainedMap, name: str) -> bool:
    """The few years in which rows were recorded are categories, unlike the many in which customers were born."""
    column = mapped.frame[name]
    return mapped.table.roles[name] is Role.CATEGORY and holds_years(column) and column.nunique() <= MOST_PERIODS


def written(value: float, digits: int = 3, *, is_year: bool) -> str:
    """A year has no mark between its thousands."""
    return amount(value, digits).replace(number_marks()[1], "") if is_year else amount(value, digits)


def describing_categories(mapped: TrainedMap) -> list[str]:
    """The columns of categories that didn't train the map but describe its clusters: the first few."""
    table, numeric = mapped.table, set(numeric_columns(mapped))
    columns = table.columns_with(Role.LABEL) + table.columns_with(Role.CATEGORY)
    varied = (name for name in columns if name not in numeric and _varies(mapped.frame[name]))
    return list(islice(varied, MOST_CATEGORY_COLUMNS))


def _varies(column: pd.Series) -> bool:
    """Such as the province doesn't, once the table is down to one."""
    return column.head(100).nunique(dropna=False) > 1 or column.nunique(dropna=False) > 1


def numbers_of(mapped: TrainedMap, column: str) -> np.ndarray:
    return mapped.frame[column].to_numpy(float, na_value=np.nan)


def without_dust(values: ArrayLike, largest: ArrayLike) -> np.ndarray:
    """Make 0 of a mean such as −2.3e−17, unless the column's own values are that small."""
    return np.where(np.abs(values) <= DUST * np.abs(largest), 0.0, values)
