"""Training from start to finish, as a series of snapshots. To stop early, leave the loop."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from nnviz.som.checks import as_data
from nnviz.som.lattice import Lattice
from nnviz.som.schedule import Schedule, make_schedule
from nnviz.som.settings import Settings
from nnviz.som.start import Summary, choose_lattice, first_weights, principal_plane

__all__ = ["Settings", "Snapshot", "train"]

# Online training reports at least once for this many comparisons of a weight with a value: well under a second.
WORK_PER_SNAPSHOT = 2**29
LEAST_FLOAT32_WORK = 2**25  # Shorter runs are quick anyway, and keep every digit.


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The map after `step` of `total` epochs (batch) or steps (online), with the rate and radius last used."""

    lattice: Lattice
    weights: np.ndarray
    step: int
    total: int
    rate: float | None
    radius: float


def train(data: ArrayLike, settings: Settings, *, frames: int = 40) -> Iterator[Snapshot]:
    """Yield the start, then every batch epoch or about `frames` online stages. `frames` doesn't change the map."""
    table = as_data(data)
    summary_rng, start_rng, training_rng = np.random.default_rng(settings.random_state).spawn(3)
    summary = Summary(table, summary_rng)
    lattice = choose_lattice(len(table), summary, settings)
    schedule = make_schedule(len(table), lattice, settings)
    weights = first_weights(table, summary, lattice, settings, start_rng)

    def snapshot(step: int, weights: np.ndarray) -> Snapshot:
        last = max(step - 1, 0)
        rate = float(schedule.rate_at(last)) if settings.algorithm == "online" else None
        return Snapshot(lattice, weights.copy(), step, schedule.total, rate, float(schedule.radius_at(last)))

    yield snapshot(0, weights)
    if settings.algorithm == "batch":
        stages = _batch_stages(weights, table, summary, lattice, schedule, settings, training_rng)
    else:
        stages = _online_stages(weights, table, summary, lattice, schedule, settings, training_rng, frames)
    for step, trained in stages:
        yield snapshot(step, trained)


def _batch_stages(
    weights: np.ndarray,
    data: np.ndarray,
    summary: Summary,
    lattice: Lattice,
    schedule: Schedule,
    settings: Settings,
    rng: np.random.Generator,
) -> Iterator[tuple[int, np.ndarray]]:
    from nnviz.som.batch import batch_epoch, rows_needed  # scipy is slow to import, and the lessons train online.

    for epoch in range(1, schedule.total + 1):
        radius = float(schedule.radius_at(epoch - 1))
        needed = rows_needed(lattice, radius, settings.neighborhood)
        chosen = None
        if settings.sample_rows and epoch < schedule.total and needed < len(data):
            chosen = rng.choice(len(data), int(needed), replace=False, shuffle=False)
        weights = batch_epoch(weights, data, radius, lattice, settings.neighborhood, chosen)
        yield epoch, weights
        if _has_collapsed(weights, data[:100] if chosen is None else data[chosen[:100]]):
            weights = principal_plane(summary, lattice)


def _has_collapsed(weights: np.ndarray, rows: np.ndarray) -> bool:
    """A radius that spans the map, or one unit winning every row, puts all units on the mean, never to part again."""
    tiny = 1e-9 * np.fmax.reduce(np.abs(rows - weights[0]), axis=None)
    return bool(np.abs(weights[-1] - weights[0]).max() < tiny and np.ptp(weights, axis=0).max() < tiny)


def _online_stages(
    weights: np.ndarray,
    data: np.ndarray,
    summary: Summary,
    lattice: Lattice,
    schedule: Schedule,
    settings: Settings,
    rng: np.random.Generator,
    frames: int,
) -> Iterator[tuple[int, np.ndarray]]:
    from nnviz.som.online import train_online  # numba is slow to import, and batch training has no use for it.

    order = _row_order(len(data), schedule.total, rng if settings.shuffle else None)
    longest_stage = max(1, WORK_PER_SNAPSHOT // ((lattice.units + 100) * (data.shape[1] + 4)))
    centre = np.zeros(data.shape[1])
    if schedule.total * weights.size >= LEAST_FLOAT32_WORK and _float32_suffices(weights, data, summary):
        centre = summary.mean
        weights, data = (weights - centre).astype(np.float32), (data - centre).astype(np.float32)
    for start, stop in pairwise(_stops(schedule.total, frames, longest_stage)):
        steps = np.arange(start, stop)
        rates, radii = schedule.rate_at(steps), schedule.radius_at(steps)
        train_online(weights, data, order[start:stop], rates, radii, lattice, settings.neighborhood)
        yield stop, weights + centre


def _float32_suffices(weights: np.ndarray, data: np.ndarray, summary: Summary) -> bool:
    """float32 is twice as fast, but an outlier or an unscaled column can leave it no digits for the detail."""
    extent = max(np.fmax.reduce(np.abs(values - summary.mean), axis=None) for values in (weights, data))
    return bool(1e-6 < extent < 1e12 and extent < 1e5 * summary.finest_detail)


def _row_order(row_count: int, steps: int, rng: np.random.Generator | None) -> np.ndarray:
    """Every row once in each pass. Shuffling comes before the cut, so a short run draws on the whole table."""
    passes = np.tile(np.arange(row_count), (-(-steps // row_count), 1))
    if rng is not None:
        rng.permuted(passes, axis=1, out=passes)
    return passes.ravel()[:steps]


def _stops(total: int, frames: int, longest_stage: int) -> list[int]:
    """Steps from 0 to `total`, spaced geometrically because a map changes most at first."""
    stops = [0]
    for frames_left in range(min(frames, total), 1, -1):
        factor = (total / max(stops[-1], 1)) ** (1 / frames_left)
        stops.append(max(stops[-1] + 1, round(stops[-1] * factor)))
    return sorted({*stops, *range(0, total, longest_stage), total})
