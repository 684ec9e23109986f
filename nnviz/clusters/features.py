"""Columns as the map sees them: numbers on one scale, and a 0/1 input for each value of a category."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from nnviz.clusters.categories import category_codes, plain_spelling, plainly_spelt
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.checks import check_choice

SCALINGS = ("auto", "standard", "range", "robust", "log", "none")
MAX_CATEGORIES = 30
MAX_WEIGHT = 100
SKEWED = 2.0  # Past this skewness, a few large amounts would decide every distance.
ROWS_FOR_SHAPE = 20_000
FENCE_WIDTHS, FEWEST_FOR_FENCES = 3, 20


@dataclass(frozen=True)
class Feature:
    """One input of the map: (x − centre) / spread, where x is the column's value unless a field below is set."""

    column: str
    centre: float = 0.0
    spread: float = 1.0
    knee: float | None = None  # x = asinh(value / knee): a logarithm far above the knee, and defined at 0 and below.
    category: str | None = None  # x = 1 where the column holds this text, else 0.
    fences: tuple[float, float] | None = None  # A value beyond one of these counts as lying on it.

    def scaled(self, column: pd.Series) -> np.ndarray:
        """A column of categories must come plainly spelt."""
        if self.category is not None:
            x = np.where(column.isna(), np.nan, column == plain_spelling(self.category))
        else:
            x = column.to_numpy(float, na_value=np.nan)
            x = x if self.fences is None else x.clip(*self.fences)
            x = x if self.knee is None else np.arcsinh(x / self.knee)
        return (x - self.centre) / self.spread

    def unscaled(self, values: np.ndarray) -> np.ndarray:
        """Back to the column's own units, or to the share of rows in the category."""
        x = values * self.spread + self.centre
        return x if self.knee is None else np.sinh(x) * self.knee

    @property
    def name(self) -> str:
        return self.column if self.category is None else f"{self.column} = {self.category}"


def choose_features(frame: pd.DataFrame, scaling: str, weights: Mapping[str, float]) -> tuple[Feature, ...]:
    """Measure each column of `frame`. A weight multiplies a column's part in every distance; 0 leaves it out."""
    check_choice("scaling", scaling, SCALINGS)
    _check_weights(weights, list(frame))
    features = []
    for name, column in frame.items():
        weight = weights.get(name, 1)
        if weight and column.notna().any():
            numeric = pd.api.types.is_numeric_dtype(column)
            inputs = [_measured(column, scaling)] if numeric else _categories(column)
            features += [replace(feature, spread=feature.spread / weight) for feature in inputs]
    if not features:
        raise InputError(_("No column is left to train on. Make at least one a feature, with a weight above 0."))
    return tuple(features)


def input_count(column: pd.Series) -> int:
    return 1 if pd.api.types.is_numeric_dtype(column) else min(column.nunique(), MAX_CATEGORIES)


def feature_matrix(frame: pd.DataFrame, features: Sequence[Feature]) -> np.ndarray:
    """rows × features, with NaN for blanks."""
    matrix = np.empty((len(features), len(frame)))
    categories = {feature.column for feature in features if feature.category is not None}
    spelt = {name: plainly_spelt(frame[name]) for name in categories}
    for values, feature in zip(matrix, features, strict=True):
        values[:] = feature.scaled(frame[feature.column] if feature.category is None else spelt[feature.column])
    return matrix.T


def _measured(column: pd.Series, scaling: str) -> Feature:
    feature = Feature(str(column.name))
    if scaling == "none":
        return feature
    column = column.dropna()
    if scaling in ("log", "auto"):
        sample = column.sample(ROWS_FOR_SHAPE, random_state=0) if len(column) > ROWS_FOR_SHAPE else column
        values = sample.to_numpy(float)
        low, high = _fences(values)
        if values.any() and (scaling == "log" or _is_skewed_amount(values[(low <= values) & (values <= high)], values)):
            feature = replace(feature, knee=float(np.quantile(np.abs(values[values != 0]), 0.1)))
        elif column.min() < low or column.max() > high:
            feature, column = replace(feature, fences=(low, high)), column[column.between(low, high)]
    x = feature.scaled(column)
    if scaling == "range":
        centre, spread = x.min(), np.ptp(x)
    elif scaling == "robust":
        low, centre, high = np.quantile(x, [0.25, 0.5, 0.75])
        spread = high - low or x.std()
    else:
        centre, spread = x.mean(), x.std()
    if not np.isfinite(spread):
        raise InputError(_("The numbers in “{column}” are too large to compute with.").format(column=column.name))
    return replace(feature, centre=float(centre), spread=float(spread) if x.max() > x.min() else 1.0)


def _fences(values: np.ndarray) -> tuple[float, float]:
    """Beyond these a value is wild, as a slip or a code such as 9999 is. One such would flatten the whole column."""
    spared = max(1, len(values) // 50)
    low, high = np.sort(values)[[spared, -1 - spared]] if len(values) >= FEWEST_FOR_FENCES else (0, 0)
    reach = FENCE_WIDTHS * (float(high) - float(low)) or np.inf
    return float(low) - reach, float(high) + reach


def _is_skewed_amount(tame: np.ndarray, values: np.ndarray) -> bool:
    """A long tail, and not just a few wild values: the column leans the same way without them."""
    return bool(values.min() >= 0 and pd.Series(values).skew() > SKEWED and pd.Series(tame).skew() > SKEWED / 2)


def _categories(column: pd.Series) -> list[Feature]:
    """Two rows that differ here are √2 apart, as two random rows are in a standardised column."""
    return [Feature(str(column.name), category=name) for name in sorted(category_codes(column)[1][:MAX_CATEGORIES])]


def _check_weights(weights: Mapping[str, float], columns: list[str]) -> None:
    for name, weight in weights.items():
        if name not in columns:
            raise InputError(_("“{column}” has a weight, but is not a feature of this table.").format(column=name))
        if not (weight == 0 or 1 / MAX_WEIGHT <= weight <= MAX_WEIGHT):
            message = _("The weight of “{column}” must be 0, or from {low} to {high}, not {weight}.")
            raise InputError(message.format(column=name, low=1 / MAX_WEIGHT, high=MAX_WEIGHT, weight=weight))
