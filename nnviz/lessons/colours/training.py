"""The classic demonstration: a map that sorts colours, each a point (red, green, blue) in the unit cube."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nnviz.som.training import Settings, Snapshot, train
from nnviz.som.winners import distances

MAX_COLOURS = 24
PASSES_BEFORE_STOPPING = 10
PRESETS = {
    "classic": ("ff0000", "008040", "0000ff", "00ff00", "000080", "ffff33", "ff6640", "ff00ff"),
    "primaries": ("ff0000", "00ff00", "0000ff"),
    "rainbow": ("e8202a", "f58220", "ffe100", "2fb344", "00b7c3", "1f5fd6", "7a2fbf"),
    "batik": ("2b1a10", "6b3e1e", "b5762f", "e8d3a2", "faf3e0", "1c2f5e", "8c1c1c"),
    "greys": ("000000", "404040", "808080", "c0c0c0", "ffffff"),
}


@dataclass(frozen=True, eq=False)
class ColourRun:
    colours: np.ndarray
    snapshots: tuple[Snapshot, ...]
    winners: tuple[list[int], ...]  # each colour's, in each snapshot
    errors: tuple[float, ...]

    @property
    def final(self) -> Snapshot:
        return self.snapshots[-1]


def parse_colours(text: str) -> tuple[str, ...]:
    """Read colours as a link holds them: ff0000-0000ff."""
    codes = tuple(text.lower().split("-"))
    if len(codes) > MAX_COLOURS or not all(re.fullmatch("[0-9a-f]{6}", code) for code in codes):
        raise ValueError(text)
    return codes


def train_colours(
    codes: Sequence[str], settings: Settings, error_limit: float = 0, progress: Callable[[float], object] = float
) -> ColourRun:
    """Train from random colours until the steps run out, or until a stage whose error is below `error_limit`."""
    colours = np.array([list(bytes.fromhex(code)) for code in codes]) / 255
    # The whole cube, not just the inputs' corner of it, so that even one colour has something to teach.
    start = np.random.default_rng(settings.random_state).random(((settings.rows or 1) * (settings.cols or 1), 3))
    snapshots, winners, errors = [], [], []
    for snapshot in train(colours, replace(settings, init=start)):
        snapshots.append(snapshot)
        apart = distances(colours, snapshot.weights)
        winners.append(apart.argmin(axis=1).tolist())
        errors.append(round(float(apart.min(axis=1).mean()), 4))
        progress(snapshot.step / snapshot.total)
        # A large random map has a unit near every colour by luck, so its error says nothing at first.
        if errors[-1] < error_limit and snapshot.step >= PASSES_BEFORE_STOPPING * len(colours):
            break
    return ColourRun(colours, tuple(snapshots), tuple(winners), tuple(errors))
