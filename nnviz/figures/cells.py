"""A lattice as a picture with a colour for each cell. One image has no gaps at any zoom, as markers would."""

import base64
from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image

from nnviz.som.lattice import Lattice

HEX_RADIUS = 3**-0.5
PICTURE_SIDE = 640


def extent(lattice: Lattice) -> tuple[np.ndarray, np.ndarray]:
    """The (x, y) corners of the box around all cells."""
    reach = np.array([0.5, HEX_RADIUS if lattice.kind == "hex" else 0.5])
    return -reach, lattice.coordinates.max(axis=0) + reach


def image_trace(lattice: Lattice, colours: np.ndarray, side: int = PICTURE_SIDE) -> dict[str, Any]:
    """`colours` holds three bytes for each unit."""
    index = _unit_at_each_pixel(lattice, side)
    palette = np.zeros((lattice.units + 1, 4), np.uint8)
    palette[:-1, :3], palette[:-1, 3] = colours, 255
    pixels = palette.view(np.uint32).ravel().take(index).view(np.uint8).reshape(*index.shape, 4)
    encoded = BytesIO()
    Image.fromarray(pixels).save(encoded, "WEBP", lossless=True, method=0, quality=0)
    low, high = extent(lattice)
    dx, dy = (high - low) / index.shape[::-1]
    return {
        "type": "image",
        "source": f"data:image/webp;base64,{base64.b64encode(encoded.getvalue()).decode()}",
        "x0": low[0] + dx / 2,
        "y0": low[1] + dy / 2,
        "dx": dx,
        "dy": dy,
        "zsmooth": "fast" if lattice.kind == "hex" else False,
        "hoverinfo": "skip",
    }


@lru_cache(maxsize=8)
def _unit_at_each_pixel(lattice: Lattice, side: int) -> np.ndarray:
    """Pixels outside every cell get the index after the last unit. Square cells need only one pixel each."""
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
    return index
