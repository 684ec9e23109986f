"""What the public calls check before they hand their arguments to a kernel."""

from collections.abc import Sequence
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from nnviz.errors import InputError
from nnviz.i18n import _

LARGEST_VALUE = 1e100  # Sums of squares must not overflow.


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if not np.isscalar(value) or value not in choices:
        raise InputError(
            _("{name} must be one of {choices}, not {value}.").format(
                name=name, choices=", ".join(map(repr, choices)), value=repr(value)
            )
        )


def check_count(name: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(
            _("{name} must be a whole number from {low} to {high}, not {value}.").format(
                name=name, low=low, high=high, value=repr(value)
            )
        )


def unmasked(values: ArrayLike) -> ArrayLike:
    """NaN in place of masked values, whose mask numpy and scikit-learn would drop."""
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.nan, values.data)
    return values


def as_data(values: ArrayLike) -> np.ndarray:
    """Return a float64 array of rows × features, in which NaN is a missing value."""
    try:
        data = np.asarray(unmasked(values), dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(_("A map needs a table of numbers: {reason}").format(reason=error)) from error
    if data.ndim != 2 or data.size == 0:
        raise InputError(
            _("A map needs a table with at least one row and one column, not one of shape {shape}.").format(
                shape=data.shape
            )
        )
    for extreme in np.fmin.reduce(data, axis=None), np.fmax.reduce(data, axis=None):
        if abs(extreme) > LARGEST_VALUE:
            raise InputError(_("The value {value} is too large for a map.").format(value=extreme))
    return data


def as_weights(values: ArrayLike, *, units: int | None = None, features: int | None = None) -> np.ndarray:
    """Return a float64 array of units × features with no missing value."""
    weights = as_data(values)
    if np.isnan(weights).any():
        raise InputError(_("A map's weights can't have missing values."))
    if units not in (None, len(weights)):
        raise InputError(
            _("The map has {units} units, but there are weights for {count}.").format(units=units, count=len(weights))
        )
    if features not in (None, weights.shape[1]):
        raise InputError(
            _("The data has {features} columns, but the map's weights have {count}.").format(
                features=features, count=weights.shape[1]
            )
        )
    return weights
