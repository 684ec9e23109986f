"""Kohonen's online algorithm, one row at a time: W(t+1) = W(t) + Θ(v,t)·α(t)·(D(t) − W(t)).

This is steps 4 to 7 of `learn/kohonen.py`, compiled for large maps. Read that file to learn the algorithm.
"""

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.checks import check_choice
from nnviz.som.lattice import ROUNDING, Lattice
from nnviz.som.settings import NEIGHBORHOODS

PRECISIONS = (np.float32, np.float64)
CUT_OFF = 3.5  # Farther than this many σ along either axis, the Gaussian (0.002 there) counts as 0.
CACHE_LINE = 64  # bytes


def train_online(
    weights: np.ndarray,
    data: ArrayLike,
    order: ArrayLike,
    rates: ArrayLike,
    radii: ArrayLike,
    lattice: Lattice,
    neighborhood: str,
) -> None:
    """Train `weights` (units × features; float64, or float32 for speed) in place.

    Step t shows the map the row `data[order[t]]`, with the learning rate `rates[t]` and the radius `radii[t]`.
    """
    check_choice("neighborhood", neighborhood, NEIGHBORHOODS)
    inputs = np.ascontiguousarray(np.asarray(data).take(np.asarray(order, dtype=np.intp), axis=0), weights.dtype)
    rates, radii = np.array(rates, dtype=np.float64), np.array(radii, dtype=np.float64)
    # Compiled code doesn't check its indices.
    if inputs.ndim != 2 or weights.shape != (lattice.units, inputs.shape[1]) or weights.dtype not in PRECISIONS:
        raise InputError(_("The weights must be floats, with a row for each unit and a column for each input."))
    if not rates.shape == radii.shape == (len(inputs),):
        raise InputError(_("Each step needs one row, one learning rate and one radius."))
    # Stored feature by feature, the processor can work on several units at once.
    by_feature = _aligned(weights.shape[1], lattice.units, weights.dtype)
    by_feature[:, : lattice.units] = weights.T
    distance_bits = _aligned(1, lattice.units, np.dtype(f"i{weights.itemsize}"))[0, : lattice.units]
    gaussian = neighborhood == "gaussian"
    _learn(by_feature, inputs, rates, radii, lattice.squared_dy, lattice.squared_dx, gaussian, distance_bits)
    weights[:] = by_feature[:, : lattice.units].T


def _aligned(rows: int, least_length: int, dtype: np.dtype) -> np.ndarray:
    """An empty array whose rows each begin a line of the processor's cache, so that no load straddles two lines."""
    row_bytes = -(-least_length * dtype.itemsize // CACHE_LINE) * CACHE_LINE
    memory = np.empty(rows * row_bytes + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :][: rows * row_bytes].view(dtype).reshape(rows, -1)


def warm_up() -> None:
    """Compile the kernel, or load it from numba's cache, so that the first training doesn't wait."""
    for precision in PRECISIONS:
        train_online(np.zeros((4, 1), precision), [[0.0]], [0], [1.0], [1.0], Lattice(2, 2), "gaussian")


@njit(cache=True, nogil=True)
def _learn(
    weights: np.ndarray,
    inputs: np.ndarray,
    rates: np.ndarray,
    radii: np.ndarray,
    squared_dy: np.ndarray,
    squared_dx: np.ndarray,
    gaussian: bool,
    distance_bits: np.ndarray,
) -> None:
    period, cols = squared_dx.shape[:2]
    squared_distances = distance_bits.view(weights.dtype)
    pulls, bell = np.empty_like(squared_distances), np.empty((period, cols), weights.dtype)

    # Step 4: for each input …
    for step in range(len(inputs)):
        # Step 5: its Euclidean distance to every unit. The squares rank the units just as well.
        _measure(weights, inputs[step], squared_distances)

        # Step 6: the winner is the nearest unit.
        winner = _first_minimum(distance_bits)

        # Step 7: pull the winner and its neighbours towards the input, each by Θ·α.
        row, col = divmod(winner, cols)
        dy, dx = squared_dy[row], squared_dx[row % period, col]
        if gaussian and radii[step] ** 2 > 0:
            reach = _gaussian_pulls(dy, dx, radii[step], rates[step], bell, pulls)
        else:
            reach = _bubble_pulls(dy, dx, radii[step], rates[step], pulls)
        _update(weights, inputs[step], pulls, dy, reach)


@njit(inline="always")
def _measure(weights: np.ndarray, values: np.ndarray, squared_distances: np.ndarray) -> None:
    squared_distances[:] = 0
    for feature in range(len(values)):
        value = values[feature]
        if not np.isnan(value):
            for unit in range(len(squared_distances)):
                squared_distances[unit] += (value - weights[feature, unit]) ** 2


@njit(inline="always")
def _first_minimum(bits: np.ndarray) -> np.intp:
    # Floats that aren't negative sort as their bits do, and a minimum of integers compiles to vector instructions.
    lowest = bits[0]
    for unit in range(len(bits)):
        lowest = min(lowest, bits[unit])
    first = last = np.int32(len(bits) - 1)
    for unit in range(len(bits)):
        first = min(first, np.int32(unit) if bits[unit] == lowest else last)
    return np.intp(first)


@njit(inline="always")
def _gaussian_pulls(
    dy: np.ndarray, dx: np.ndarray, sigma: float, rate: float, bell: np.ndarray, pulls: np.ndarray
) -> float:
    """Θ = exp(−d²/2σ²) = exp(−dy²/2σ²)·exp(−dx²/2σ²), so one bell curve serves every row. Returns the squared reach."""
    period, cols = dx.shape
    reach, spread = (CUT_OFF * sigma) ** 2 * ROUNDING, 2 * sigma**2
    for phase in range(period):
        for col in range(cols):
            bell[phase, col] = np.exp(-dx[phase, col] / spread) if dx[phase, col] <= reach else 0.0
    for row in range(len(dy)):
        if dy[row] <= reach:
            height, phase = pulls.dtype.type(rate * np.exp(-dy[row] / spread)), row % period
            for col in range(cols):
                pulls[np.uintp(row * cols + col)] = height * bell[phase, col]
    return reach


@njit(inline="always")
def _bubble_pulls(dy: np.ndarray, dx: np.ndarray, radius: float, rate: float, pulls: np.ndarray) -> float:
    """Θ = 1 within the radius and 0 beyond it. Returns the squared reach."""
    period, cols = dx.shape
    reach = radius**2 * ROUNDING
    for row in range(len(dy)):
        if dy[row] <= reach:
            phase = row % period
            for col in range(cols):
                pulls[np.uintp(row * cols + col)] = rate if dy[row] + dx[phase, col] <= reach else 0.0
    return reach


@njit(inline="always")
def _update(weights: np.ndarray, values: np.ndarray, pulls: np.ndarray, dy: np.ndarray, reach: float) -> None:
    """W += Θ·α·(D − W), over each unbroken band of rows within reach. A torus can have two."""
    cols = len(pulls) // len(dy)
    top = 0
    for row in range(len(dy) + 1):
        if row < len(dy) and dy[row] <= reach:
            continue
        if top < row:
            for feature in range(len(values)):
                value = values[feature]
                if not np.isnan(value):
                    # Unsigned indices can't count from the end, which lets the loop compile to vector instructions.
                    for unit in range(np.uintp(top * cols), np.uintp(row * cols)):
                        weights[feature, unit] += pulls[unit] * (value - weights[feature, unit])
        top = row + 1
