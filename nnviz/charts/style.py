"""Colours and layout that all plotly figures share. They read on a light page and on a dark one."""

import base64
import html
from io import BytesIO
from typing import Any

import numpy as np
import plotly.graph_objects as go
from PIL import Image

from nnviz.wording import number_marks

BLUE, ORANGE, GREY = "rgb(66,122,232)", "rgb(226,120,32)", "rgb(128,136,152)"
INK, PAPER = "rgb(20,24,34)", "rgb(255,255,255)"

# Both scales rise evenly in lightness, so they survive colour blindness and a black-and-white print.
VALUE_SCALE = ((68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37))
DISTANCE_SCALE = ((244, 246, 251), (176, 194, 224), (100, 128, 180), (44, 60, 108))

SHADES = 100  # With under 256 colours, seams included, a picture compresses several times better.

EMPTY = (205, 209, 218)
# Paul Tol's "light" scheme, which is made for colour-blind readers, with four more colours after it.
_TINTS = "77aadd ee8866 eedd88 44bb99 ffaabb 99ddff bbcc33 aaaa00 c9b8f0 f6d5b0 bfe8d0 b9a08c"

Scale = tuple[tuple[int, int, int], ...]


def figure(traces: list[dict[str, Any]], frames: list[dict[str, Any]] | None = None, **layout: Any) -> go.Figure:
    shared = {"margin": {"l": 0, "r": 0, "t": 0, "b": 0}, "showlegend": False, "dragmode": False}
    shared["separators"] = number_marks()
    # Checking every property would take longer than all the rest of a page; the tests do it instead.
    return go.Figure({"data": traces, "layout": shared | layout, "frames": frames or []}, _validate=False)


def data_uri(pixels: np.ndarray) -> str:
    """A picture, given as rows × columns × (red, green, blue, opacity) bytes, as text that a browser can show."""
    encoded = BytesIO()
    Image.fromarray(pixels).save(encoded, "WEBP", lossless=True, method=0, quality=0)
    return f"data:image/webp;base64,{base64.b64encode(encoded.getvalue()).decode()}"


def rgb(colour: Any) -> str:
    """Streamlit swaps some #hex colours for its theme's, but leaves rgb() alone."""
    return "rgb({},{},{})".format(*(int(channel) for channel in colour))


def shade(values: np.ndarray, scale: Scale, limits: tuple[float, float] | None = None) -> np.ndarray:
    """Give each value its colour, as a row of three bytes."""
    low, high = limits or (values.min(), values.max())
    steps, stops = np.rint(SHADES * (values - low) / (high - low or 1)), np.linspace(0, SHADES, len(scale))
    return np.stack([np.interp(steps, stops, channel) for channel in zip(*scale, strict=True)], axis=-1).astype("u1")


def tints(numbers: np.ndarray) -> np.ndarray:
    """A colour for each group, counted from 0. Dark text reads on all of them."""
    return np.frombuffer(bytes.fromhex(_TINTS), np.uint8).reshape(-1, 3).take(numbers, axis=0, mode="wrap")


def shortened(text: object, longest: int) -> str:
    line = " ".join(str(text).split())
    return line if len(line) <= longest else f"{line[: longest - 1].rstrip()}…"


def literal(text: object, longest: int = 60) -> str:
    """Users' text for a label. Plotly would otherwise read tags, %{…} templates and $…$ maths in it."""
    return html.escape(shortened(text, longest), quote=False).replace("%", "&#37;").replace("$", "&#36;")
