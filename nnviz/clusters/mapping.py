"""A map trained on a table, with every row's place on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from nnviz.clusters.distinct import column_order, distinct_rows
from nnviz.clusters.features import Feature, choose_features, feature_matrix, input_count
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.checks import as_weights
from nnviz.som.lattice import Lattice
from nnviz.som.start import usual_units
from nnviz.som.training import Settings, Snapshot, train
from nnviz.som.winners import best_two
from nnviz.tables.limits import LOCAL
from nnviz.tables.table import Table

FEWEST_ROWS = 2
REPLAY_FRAMES = 24
REPLAY_VALUES = 2**21
MOST_TRAINING_ROWS = 2**17  # 80 for each unit of the largest default map
FEWEST_TO_SAMPLE = 5_000  # Fewer rows train in no time, so each epoch sees them all and chance plays no part.
LAST_RADIUS = (36, 60, 400, 1_600), (0.4, 0.5, 0.5, 1.0)  # at these numbers of units, and in proportion between


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a table's map, apart from the table."""

    settings: Settings = field(default_factory=Settings)
    scaling: str = "auto"
    weights: Mapping[str, float] = field(default_factory=dict)
    per_neuron: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class TrainedMap:
    """`data`, `winners`, `runners_up` and `distances` have an entry for each of the table's rows in `positions`."""

    table: Table
    recipe: Recipe
    features: tuple[Feature, ...]
    snapshots: tuple[Snapshot, ...]
    positions: np.ndarray
    data: np.ndarray
    distinct: np.ndarray  # which of those rows were trained on, in the order that their values decide
    input_order: np.ndarray  # likewise for the features
    winners: np.ndarray
    runners_up: np.ndarray
    distances: np.ndarray

    @property
    def lattice(self) -> Lattice:
        return self.snapshots[-1].lattice

    @property
    def weights(self) -> np.ndarray:
        return self.snapshots[-1].weights

    @cached_property
    def frame(self) -> pd.DataFrame:
        """The rows on the map, in the columns' own units."""
        return _rows_at(self.table.frame, self.positions)

    @cached_property
    def hits(self) -> np.ndarray:
        """How many rows each unit wins."""
        return np.bincount(self.winners, minlength=self.lattice.units)

    def filled(self, rows: np.ndarray) -> np.ndarray:
        """These rows of `data`, with the winner's weight in each blank."""
        return np.where(np.isnan(self.data[rows]), self.weights[self.winners[rows]], self.data[rows])

    @property
    def quantization_error(self) -> float:
        return float(self.distances.mean())

    @cached_property
    def topographic_error(self) -> float:
        return float(np.mean(~self.lattice.touching(self.winners, self.runners_up)))


def map_table(table: Table, recipe: Recipe, progress: Callable[[float], object] = float) -> TrainedMap:
    if not table.features:
        raise InputError(_("The table has no column to train on. Give at least one column the role “feature”."))
    columns = [name for name in table.features if recipe.weights.get(name, 1)] or table.features
    positions = usable_rows(table, columns)
    if len(positions) < FEWEST_ROWS:
        raise InputError(_("A map needs at least two rows with values, not {count}.").format(count=len(positions)))
    LOCAL.check_map(*map_size(table, recipe))
    frame = _rows_at(table.frame[table.features], positions)
    order = column_order(frame)
    most = MOST_TRAINING_ROWS if recipe.settings.sample_rows else len(frame)
    distinct = distinct_rows(frame[[name for name in order if name in columns]], most)
    ordered = choose_features(frame[order].iloc[distinct], recipe.scaling, recipe.weights)
    place = {name: number for number, name in enumerate(table.features)}
    shown = np.argsort([place[feature.column] for feature in ordered], kind="stable")
    features, input_order = tuple(_with_undetected(ordered[index], table) for index in shown), shown.argsort()
    data = feature_matrix(frame, features)
    snapshots = trained(data, distinct, input_order, recipe.settings, progress)
    found = best_two(data, snapshots[-1].weights)
    return TrainedMap(table, recipe, features, snapshots, positions, data, distinct, input_order, *found)


def trained(
    data: np.ndarray,
    rows: np.ndarray,
    order: np.ndarray,
    settings: Settings,
    progress: Callable[[float], object] = float,
) -> tuple[Snapshot, ...]:
    """Train on these rows with the inputs in this order, and give the weights back in the order of `data`."""
    training = data[np.ix_(rows if settings.shuffle else np.sort(rows), order)]
    if not isinstance(settings.init, str):
        settings = replace(settings, init=as_weights(settings.init, features=len(order))[:, order])
    settings = replace(settings, sample_rows=settings.sample_rows and len(rows) >= FEWEST_TO_SAMPLE)
    if settings.algorithm == "batch" and np.array_equal(settings.init, "pca"):
        settings = replace(settings, random_state=0)  # It would only pick each epoch's rows, and no pick is better.
    snapshots: list[Snapshot] = []
    for snapshot in train(training, _for_clustering(training, settings), frames=REPLAY_FRAMES):
        progress(snapshot.step / snapshot.total)
        if len(snapshots) > min(2 * REPLAY_FRAMES, REPLAY_VALUES // snapshot.weights.size):
            del snapshots[1::2]  # However long the training or wide the table, the replay's memory stays bounded.
        snapshots.append(replace(snapshot, weights=snapshot.weights[:, order.argsort()]))
    return tuple(snapshots)


def map_size(table: Table, recipe: Recipe) -> tuple[int, int, int]:
    """About how many rows, inputs and units `map_table` would work with, known before it takes any memory."""
    rows, settings = len(table.frame), recipe.settings
    inputs = sum(input_count(table.frame[name]) for name in table.features if recipe.weights.get(name, 1))
    return rows, inputs, settings.rows * settings.cols if settings.rows and settings.cols else round(usual_units(rows))


def usable_rows(table: Table, columns: list[str]) -> np.ndarray:
    """The positions of the rows that aren't set aside, and that have a value in at least one of these columns."""
    usable = table.frame[columns].notna().any(axis=1).to_numpy(copy=True)
    usable[list(table.set_aside)] = False
    return np.flatnonzero(usable)


def _with_undetected(feature: Feature, table: Table) -> Feature:
    rows = table.undetected.get(feature.column)
    value = table.frame[feature.column].iloc[rows].max() if rows else np.nan
    return feature if pd.isna(value) else replace(feature, undetected=float(value))


def _for_clustering(data: np.ndarray, settings: Settings) -> Settings:
    """End at a narrower radius than usual, or units left inside a gap would win rows from both sides."""
    if settings.radius is not None or settings.neighborhood != "gaussian":
        return settings
    start = next(train(data, settings))
    return replace(settings, radius=(start.radius, float(np.interp(start.lattice.units, *LAST_RADIUS))))


def _rows_at(frame: pd.DataFrame, positions: np.ndarray) -> pd.DataFrame:
    return frame if len(positions) == len(frame) else frame.iloc[positions]
