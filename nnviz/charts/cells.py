"""A lattice as a picture with a colour for each cell. One image has no gaps at any zoom, as markers would."""

from functools import lru_cache
from typing import Any

import numpy as np

from nnviz.charts.style import data_uri
from nnviz.som.lattice import Lattice

HEX_RADIUS = 3**-0.5
PICTURE_SIDE = 640
SEAM_OPACITY = 190
PIXELS_FOR_SEAMS = 16


def extent(lattice: Lattice) -> tuple[np.ndarray, np.ndarray]:
    """The (x, y) corners of the box around all cells."""
    reach = np.array([0.5, HEX_RADIUS if lattice.kind == "hex" else 0.5])
    return -reach, lattice.coordinates.max(axis=0) + reach


def borders(lattice: Lattice, labels: np.ndarray) -> np.ndarray:
    """The sides that cells with different labels share: segments × 2 ends × (x, y)."""
    first, second = lattice.edges[labels[lattice.edges[:, 0]] != labels[lattice.edges[:, 1]]].T
    start, step = lattice.coordinates[first], lattice.coordinates[second] - lattice.coordinates[first]
    middle, across = start + step / 2, step[:, ::-1] * [-1, 1] * (HEX_RADIUS if lattice.kind == "hex" else 1) / 2
    around_the_torus = np.linalg.norm(step, axis=1) > 1.01
    return np.stack([middle - across, middle + across], axis=1)[~around_the_torus]


def image_trace(lattice: Lattice, colours: np.ndarray, side: int = PICTURE_SIDE) -> dict[str, Any]:
    """`colours` holds three bytes for each unit."""
    index = _unit_at_each_pixel(lattice, side)
    palette = np.zeros((2, lattice.units + 1, 4), np.uint8)
    palette[:, :-1, :3], palette[:, :-1, 3] = colours, [[255], [SEAM_OPACITY]]
    pixels = palette.view(np.uint32).ravel().take(index).view(np.uint8).reshape(*index.shape, 4)
    low, high = extent(lattice)
    dx, dy = (high - low) / index.shape[::-1]
    return {
        "type": "image",
        "source": data_uri(pixels),
        "x0": low[0] + dx / 2,
        "y0": low[1] + dy / 2,
        "dx": dx,
        "dy": dy,
        "zsmooth": "fast" if lattice.kind == "hex" else False,
        "hoverinfo": "skip",
    }


@lru_cache(maxsize=4)
def _unit_at_each_pixel(lattice: Lattice, side: int) -> np.ndarray:
    """Indices into a palette: the units, then "outside", then the same again for seams. A square needs one pixel."""
    if lattice.kind == "rect":
        return np.arange(lattice.units).reshape(lattice.rows, lattice.cols)
    low, high = extent(lattice)
    width, height = np.ceil((high - low) * max(4, side / max(high - low))).astype(int)
    x = low[0] + (np.arange(width) + 0.5) * (high[0] - low[0]) / width
    y = low[1] + (np.arange(height) + 0.5) * (high[1] - low[1]) / height
    index = np.full((height, width), lattice.units, np.int32)
    for row, (row_x, row_y) in enumerate(lattice.coordinates[:: lattice.cols]):
        col = np.floor(x - row_x + 0.5).astype(int)
        band = np.abs(y - row_y) <= HEX_RADIUS
        half_height = HEX_RADIUS * (1 - np.abs(x - row_x - col)) + 1e-9
        inside = (np.abs(y[band, None] - row_y) <= half_height) & (col >= 0) & (col < lattice.cols)
        index[band] = np.where(inside, row * lattice.cols + col, index[band])
    if width / lattice.cols >= PIXELS_FOR_SEAMS:
        seams = (index != np.roll(index, 1, axis=0)) | (index != np.roll(index, 1, axis=1))
        index[seams] += lattice.units + 1
    return index
