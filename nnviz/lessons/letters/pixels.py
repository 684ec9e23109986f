"""From pen strokes to the network's inputs. Every letter takes this way, in training and in use."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

Strokes = Sequence[np.ndarray]  # Each is points × 2: x to the right, y down.

SIDE = 16
FULL_INK = 15

_FINE = 4  # Strokes are drawn this many times larger, and averaged down to shades of grey.
_PEN = 5
_LEAST_WIDTH = 0.4  # As a share of the longer side. Stretched further, the tremor in an I would fill the square.
_SPREAD, _LEAST_SPREAD = 4.2, 3.0
_BLUR = 1.0
_AT_ONCE = 100  # Straightening needs about 25 kB for each image.

_Y, _X = np.indices((SIDE, SIDE)) - (SIDE - 1) / 2
# Blurring and resampling are written out here, as importing scipy.ndimage would take a fifth of the first visit.
_BELL = np.exp(-((_X - _Y) ** 2) / (2 * _BLUR**2)) * (abs(_X - _Y) <= 4 * _BLUR)


def rasterise(strokes: Strokes) -> np.ndarray:
    """Crop to the ink, stretch it over the square and reduce it to SIDE × SIDE pixels from 0 to FULL_INK."""
    points = np.vstack(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    extent = np.maximum(high - low, _LEAST_WIDTH * (high - low).max() or 1)
    size = SIDE * _FINE
    paper = Image.new("L", (size, size))
    pen = ImageDraw.Draw(paper)
    for stroke in strokes:
        placed = (stroke - (low + high) / 2) / extent * (size - _PEN - 1) + (size - 1) / 2
        path = placed.round().ravel().tolist()
        pen.line(path, 255, _PEN)
        for end in path[:2], path[-2:]:
            pen.circle(end, _PEN // 2, 255)
    return np.round(np.asarray(paper.reduce(_FINE)) * (FULL_INK / 255)).astype(np.uint8)


def as_inputs(images: np.ndarray) -> np.ndarray:
    """Letters × SIDE² inputs. Blur lets nearby strokes overlap, and length 1 evens out thick and thin pens."""
    if len(images) > _AT_ONCE:
        return np.vstack([as_inputs(images[start : start + _AT_ONCE]) for start in range(0, len(images), _AT_ONCE)])
    blurred = _BELL @ straightened(images) @ _BELL
    inputs = blurred.reshape(len(images), -1) ** 0.8  # A power below 1 tones down places where the pen went twice.
    return inputs / np.linalg.norm(inputs, axis=1, keepdims=True)


def straightened(images: np.ndarray) -> np.ndarray:
    """Put each letter's centre of ink in the middle, take out its slant, and give its ink a standard spread."""
    shares = images / images.sum(axis=(1, 2), keepdims=True)

    def mean(values: np.ndarray) -> np.ndarray:
        return (shares * values).sum(axis=(1, 2), keepdims=True)

    centre_x, centre_y = mean(_X), mean(_Y)
    x, y = _X - centre_x, _Y - centre_y
    height = np.maximum(np.sqrt(mean(y**2)), _LEAST_SPREAD)
    slant = mean(x * y) / height**2
    width = np.maximum(np.sqrt(mean((x - slant * y) ** 2)), _LEAST_SPREAD)
    from_y = _Y * height / _SPREAD
    return _resampled(images, centre_x + _X * width / _SPREAD + slant * from_y, centre_y + from_y)


def bent(points: np.ndarray, amount: float, random: np.random.Generator) -> np.ndarray:
    """Move points (… × 2, about a unit across) along three slow waves, as a hand that never writes the same twice."""
    waves = np.sin(points @ random.normal(0, 2.8, (2, 3)) + random.uniform(0, 2 * np.pi, 3))
    return points + waves @ random.normal(0, amount, (3, 2))


def bent_images(images: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A slightly different copy of each image, a little smaller so that its ink stays in the square."""
    places = np.stack([_X, _Y], axis=-1) / SIDE
    sources = 1.12 * SIDE * np.array([bent(places, 0.035, random) for _image in images])
    copies = _resampled(images, sources[..., 0], sources[..., 1])
    return np.where(copies.sum(axis=(1, 2), keepdims=True) >= 1, copies, images)  # A speck can slip off the edge.


def _resampled(images: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each image's ink at the places x and y, which are measured from its middle and can lie between pixels."""
    paper, image = np.pad(images, [(0, 0), (1, 2), (1, 2)]), np.arange(len(images))[:, None, None]
    (down, top), (across, left) = (np.modf((place + (SIDE + 1) / 2).clip(0, SIDE + 1)) for place in (y, x))
    row, col = top.astype(int), left.astype(int)
    upper, lower = (paper[image, r, col] * (1 - across) + paper[image, r, col + 1] * across for r in (row, row + 1))
    return upper * (1 - down) + lower * down
