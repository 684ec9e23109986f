"""How each library is asked for a square map. Each function prepares the call that is timed, which returns weights."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

import numpy as np

EPOCHS, STEPS = 10, 20_000
Fit = Callable[[], np.ndarray]


def batch_radius(side: int, epoch: int) -> float:
    """From side/4 in the first epoch to 1 in the last."""
    return (side / 4) ** (1 - epoch / (EPOCHS - 1))


def nnviz_batch(data: np.ndarray, side: int, start: np.ndarray, **options: Any) -> Fit:
    import nnviz

    options = {"lattice": "rect", "epochs": EPOCHS, "radius": (side / 4, 1), "init": start} | options
    return lambda: nnviz.SOM(side, side, **options).fit(data).weights_


def fastersom_batch(data: np.ndarray, side: int, start: np.ndarray) -> Fit:
    import fastersom

    data = data.astype(np.float32)
    # Its final radius is that of the epoch after the last.
    radii = batch_radius(side, 0), batch_radius(side, EPOCHS)
    return lambda: fastersom.SOM(side, side, EPOCHS, *radii, init=start, device="cpu").fit(data).weights_


def python_som_batch(data: np.ndarray, side: int, start: np.ndarray) -> Fit:
    import python_som

    def fit() -> np.ndarray:
        som = python_som.SOM(
            side, side, data.shape[1], neighborhood_radius_decay=lambda _first, epoch, _all: batch_radius(side, epoch)
        )
        som.get_weights()[:] = start.reshape(side, side, -1)
        som.train(data, EPOCHS, mode="batch")
        return som.get_weights()

    return fit


def nnviz_online(data: np.ndarray, side: int, start: np.ndarray, **options: Any) -> Fit:
    import nnviz

    options = {"lattice": "rect", "algorithm": "online", "steps": STEPS, "init": start} | options
    return lambda: nnviz.SOM(side, side, **options).fit(data).weights_


def numbasom_online(data: np.ndarray, side: int, start: np.ndarray) -> Fit:
    """It takes no start or schedule. Its own start is uniform from 0 to 1, as `start` is."""
    import numba
    import numbasom

    seed = numba.njit(lambda: np.random.seed(0))

    def fit() -> np.ndarray:
        seed()
        with redirect_stdout(io.StringIO()):
            return numbasom.SOM((side, side)).train(data, STEPS)

    return fit


def minisom_online(data: np.ndarray, side: int, start: np.ndarray) -> Fit:
    from minisom import MiniSom

    def fit() -> np.ndarray:
        som = MiniSom(side, side, data.shape[1], side / 4, sigma_decay_function="inverse_decay_to_one", random_seed=0)
        som.get_weights()[:] = start.reshape(side, side, -1)
        som.train(data, STEPS, random_order=True)
        return som.get_weights()

    return fit


PEERS = {
    "batch": {"fastersom": fastersom_batch, "python-som": python_som_batch},
    "online": {"numbasom": numbasom_online, "MiniSom": minisom_online},
}
NNVIZ: dict[str, Callable[..., Fit]] = {"batch": nnviz_batch, "online": nnviz_online}
