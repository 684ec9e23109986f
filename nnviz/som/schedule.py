"""How long training runs, and how the radius and the learning rate fall along the way."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.lattice import Lattice
from nnviz.som.settings import MAX_STEPS, Settings

DEFAULT_EPOCHS = 20
DEFAULT_RATE = (0.5, 0.05)


@dataclass(frozen=True)
class Schedule:
    """`total` epochs (batch) or steps (online), with the first and last radius and rate."""

    total: int
    radius: tuple[float, float]
    rate: tuple[float, float]

    def radius_at(self, index: ArrayLike) -> np.ndarray:
        return self._decay(*self.radius, index)

    def rate_at(self, index: ArrayLike) -> np.ndarray:
        return self._decay(*self.rate, index)

    def _decay(self, start: float, end: float, index: ArrayLike) -> np.ndarray:
        """Fall by the same factor at every step; or by the same amount, since no factor reaches 0."""
        progress = np.asarray(index) / max(self.total - 1, 1)
        if start == 0 or end == 0:
            return start + (end - start) * progress
        return start * (end / start) ** progress


def make_schedule(row_count: int, lattice: Lattice, settings: Settings) -> Schedule:
    radius = _default_radius(lattice, settings) if settings.radius is None else settings.radius
    rate = DEFAULT_RATE if settings.learning_rate is None else settings.learning_rate
    total = _length(row_count, lattice, settings)
    return Schedule(total, (float(radius[0]), float(radius[1])), (float(rate[0]), float(rate[1])))


def _length(row_count: int, lattice: Lattice, settings: Settings) -> int:
    if settings.algorithm == "batch":
        return int(settings.epochs or DEFAULT_EPOCHS)
    if settings.steps is not None:
        return int(settings.steps)
    if settings.epochs is None:
        return max(5_000, 50 * lattice.units)
    steps = int(settings.epochs) * row_count
    if steps > MAX_STEPS:
        raise InputError(
            _("Online training can take at most {limit} steps, but these epochs need {steps}.").format(
                limit=MAX_STEPS, steps=steps
            )
        )
    return steps


def _default_radius(lattice: Lattice, settings: Settings) -> tuple[float, float]:
    """Wide enough at first to order the map, and narrow enough at last to let a small one reach its data."""
    side = max(lattice.rows, lattice.cols)
    end = float(np.clip(lattice.units**0.5 / 15, 0.4, 1.0))
    if settings.neighborhood == "bubble":
        return max(side / 2, 1.0), 1.5 * end
    if settings.algorithm == "online":
        return max(side / 4, 1.0), min(end, 0.6)  # Its last steps are small, so the map lags behind the radius.
    # A batch run has only a few epochs in which to untangle a scrambled start.
    scrambled = isinstance(settings.init, str) and settings.init != "pca"
    return max(side / (2 if scrambled else 4), 1.0), end
