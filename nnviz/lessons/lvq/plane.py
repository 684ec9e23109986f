"""Where inputs and prototypes stand on the page, and the region that each prototype wins."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nnviz.som.pca import principal_axes

HALF_SIDE, FILLED = 120, 98  # of the square in plane.svg, and of the part that the points fill
PROTOTYPES_FIRST = 100


@dataclass(frozen=True, eq=False)
class Plane:
    """Both directions have one scale, so distances keep their order if there are at most two dimensions."""

    axes: np.ndarray
    middle: np.ndarray
    scale: float

    @classmethod
    def around(cls, prototypes: np.ndarray, others: np.ndarray) -> Self:
        """A flat view runs through the prototypes as far as it can, so that the nearest one also looks nearest."""
        points, width = np.vstack([prototypes, others]), prototypes.shape[1]
        spread = np.vstack([PROTOTYPES_FIRST * (prototypes - prototypes.mean(axis=0)), points - points.mean(axis=0)])
        axes = np.eye(width, 2) if width <= 2 else principal_axes(spread, 2)[1].T
        flat = points @ axes
        return cls(axes, (flat.min(axis=0) + flat.max(axis=0)) / 2, 2 * FILLED / (np.ptp(flat, axis=0).max() or 1))

    def place(self, points: np.ndarray) -> np.ndarray:
        return ((points @ self.axes - self.middle) * [self.scale, -self.scale]).round(1)


def region(unit: int, places: np.ndarray) -> list[np.ndarray]:
    """The corners of the part of the square that is nearest to this prototype. A tie goes to the first."""
    corners = list(HALF_SIDE * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))
    for other, rival in enumerate(places):
        direction = rival - places[unit]
        if direction.any():
            corners = _cut(corners, direction, direction @ (rival + places[unit]) / 2)
        elif other < unit:
            return []
    return corners


def _cut(corners: list[np.ndarray], direction: np.ndarray, limit: float) -> list[np.ndarray]:
    """Keep the side of a polygon on which point·direction ≤ limit."""
    kept = []
    for here, following in zip(corners, corners[1:] + corners[:1], strict=True):
        over, next_over = here @ direction - limit, following @ direction - limit
        if over <= 0:
            kept.append(here)
        if over * next_over < 0:
            kept.append(here + (following - here) * over / (over - next_over))
    return kept
