"""What the public calls check before they hand their arguments to a kernel."""

from collections.abc import Sequence
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.threads import map_in_threads, pieces

LARGEST_VALUE = 1e100  # Sums of squares must not overflow.
VALUES_PER_SCAN = 2**20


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


def as_data(values: ArrayLike) -> np.ndarray:
    """Return a float64 array of rows × features, in which NaN is a missing value."""
    try:
        data = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(_("A map needs a table of numbers: {reason}").format(reason=error)) from error
    if data.ndim != 2 or data.size == 0:
        raise InputError(
            _("A map needs a table with at least one row and one column, not one of shape {shape}.").format(
                shape=data.shape
            )
        )

    def extremes(part: slice) -> tuple[float, float]:
        return np.fmin.reduce(data[part], axis=None), np.fmax.reduce(data[part], axis=None)

    # Piece by piece, so that the table comes from memory only once.
    parts = pieces(len(data), max(1, VALUES_PER_SCAN // data.shape[1]))
    for extreme in np.ravel(list(map_in_threads(extremes, parts))):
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
