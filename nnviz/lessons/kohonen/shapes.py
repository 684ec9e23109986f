"""Flat shapes for a chain or a net to unfold over, all within the unit square."""

import numpy as np

from nnviz.som.training import Settings, Snapshot, train

POINTS = 600
MAPS = {"net": (10, 10), "chain": (1, 60)}


def shape_points(shape: str, rng: np.random.Generator) -> np.ndarray:
    if shape == "ring":
        angle, radius = rng.uniform(0, 2 * np.pi, POINTS), np.sqrt(rng.uniform(0.3**2, 0.5**2, POINTS))
        return 0.5 + radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    if shape == "blobs":
        centres = np.array([[0.22, 0.25], [0.78, 0.3], [0.48, 0.78]])
        return rng.normal(centres[np.arange(POINTS) % len(centres)], 0.065).clip(0, 1)
    return rng.random((POINTS, 2))


def unfold(shape: str, kind: str, seed: int) -> tuple[np.ndarray, list[Snapshot]]:
    """The points, and the stages of a map that starts crumpled in their middle."""
    rng, (rows, cols) = np.random.default_rng(seed), MAPS[kind]
    points, start = shape_points(shape, rng), rng.uniform(0.42, 0.58, (rows * cols, 2))
    settings = Settings(rows, cols, "rect", algorithm="online", radius=(cols / 2, 0.5), steps=8000, init=start)
    return points, list(train(points, settings, frames=60))
