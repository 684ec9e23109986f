"""Columns as the map sees them: numbers on one scale, and a 0/1 input for each value of a category."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from nnviz.clusters.balance import balancing_weights
from nnviz.clusters.categories import category_codes, plain_spelling, plainly_spelt
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.checks import check_choice
from nnviz.wording import amount

SCALINGS = ("auto", "standard", "range", "robust", "log", "none")
MAX_CATEGORIES = 30
MAX_WEIGHT = 100
SKEWED = 1.0  # Past this skewness, a few large amounts would decide every distance.
OUTLYING = 4  # standard deviations
ROWS_FOR_BALANCE = 2_000


@dataclass(frozen=True)
class Feature:
    """One input of the map: (x − centre) / spread, where x is the column's value unless a field below is set."""

    column: str
    centre: float = 0.0
    spread: float = 1.0
    knee: float | None = None  # x = asinh(value / knee): a logarithm far above the knee, and defined at 0 and below.
    category: str | None = None  # x = 1 where the column holds this text, else 0.
    fences: tuple[float, float] | None = None  # A value beyond one of these counts as lying on it.
    sizes: tuple[float, float, float] | None = None  # a small, a usual and a large value, to hold new rows against
    undetected: float | None = None  # what BDL stood for in the table that was learned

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
    def treatment(self) -> str:
        """What is done to a value before it is centred and divided, in words."""
        steps = []
        if self.category is not None:
            steps.append(_("1 for this value, else 0"))
        if self.fences is not None:
            steps.append(
                _("kept between {low} and {high}").format(low=amount(self.fences[0], 4), high=amount(self.fences[1], 4))
            )
        if self.knee is not None:
            steps.append(f"asinh(x / {amount(self.knee, 4)})")
        return "; ".join(steps) or _("as it is")

    @property
    def name(self) -> str:
        return self.column if self.category is None else f"{self.column} = {self.category}"


def choose_features(frame: pd.DataFrame, scaling: str, weights: Mapping[str, float]) -> tuple[Feature, ...]:
    """Measure each column of `frame`. A weight multiplies a column's part in every distance; 0 leaves it out."""
    check_choice("scaling", scaling, SCALINGS)
    _check_weights(weights, list(frame))
    features = []
    for name, column in frame.items():
        if weights.get(name, 1) and column.notna().any():
            features += [_measured(column, scaling)] if pd.api.types.is_numeric_dtype(column) else _categories(column)
    if huge := [feature.column for feature in features if not np.isfinite(feature.spread)]:
        raise InputError(_("The numbers in “{column}” are too large to compute with.").format(column=huge[0]))
    if not features:
        raise InputError(_("No column is left to train on. Make at least one a feature, with a weight above 0."))
    factors = np.ones(len(features))
    if scaling == "auto":
        head, columns = frame.head(ROWS_FOR_BALANCE), [feature.column for feature in features]
        is_flag = np.array([each.category is not None or head[each.column].nunique() <= 2 for each in features])
        factors = balancing_weights(feature_matrix(head, features), columns, is_flag)
    return tuple(
        replace(feature, spread=feature.spread / factor / weights.get(feature.column, 1))
        for feature, factor in zip(features, factors.tolist(), strict=True)
    )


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
    values = column.dropna().to_numpy(float)
    sizes = np.quantile(np.abs(values[values != 0]), [0.05, 0.5, 0.95]).tolist() if values.any() else None
    feature = Feature(str(column.name), sizes=sizes and tuple(sizes))
    if scaling == "none":
        return feature
    if scaling == "auto":
        return _suited(feature, values)
    if scaling == "log" and sizes:
        feature, values = replace(feature, knee=sizes[0]), np.arcsinh(values / sizes[0])
    if scaling == "range":
        centre, spread = values.min(), np.ptp(values)
    elif scaling == "robust":
        low, centre, high = np.quantile(values, [0.25, 0.5, 0.75])
        spread = high - low or values.std()
    else:
        centre, spread = values.mean(), values.std()
    return replace(feature, centre=float(centre), spread=float(spread) if np.ptp(values) else 1.0)


def _suited(feature: Feature, values: np.ndarray) -> Feature:
    """Standard scores, except where those would let a few rows decide every distance."""
    least, most = float(values.min()), float(values.max())
    if feature.sizes is None or np.isin(values, [least, most]).all():
        # A flag's two values lie √2 apart, as two categories do, however rare one of them is.
        return replace(feature, centre=float(values.mean()), spread=(most - least) / 2**0.5 or 1.0)
    tame = values[~is_wild(values)]
    if least >= 0 and pd.Series(tame).skew() > SKEWED:
        median = feature.sizes[1]
        feature, tame = replace(feature, knee=median), np.arcsinh(values / median)
    feature = replace(feature, centre=float(tame.mean()), spread=float(tame.std()))
    low, high = feature.unscaled(np.array([-OUTLYING, OUTLYING])).tolist()
    return replace(feature, fences=(low, high)) if least < low or most > high else feature


def is_wild(values: np.ndarray) -> np.ndarray:
    """Values as far from all others as a slip of the pen would be: three times the range of the middle 98%."""
    spared = max(1, len(values) // 100)
    low, high = np.partition(values, [spared, -1 - spared])[[spared, -1 - spared]] if len(values) >= 20 else (0, 0)
    reach = 3 * (high - low) or np.inf
    return (values < low - reach) | (values > high + reach)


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
