"""From a table to its clusters. The page, the command line and Python callers all come through here."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from nnviz.clusters.description.contrast import UnitTotals
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.map_file import map_to_bytes
from nnviz.clusters.mapping import Recipe, TrainedMap, map_table
from nnviz.clusters.naming import checked_names, numbers_by_mean
from nnviz.clusters.description.profiles import Profile, profile
from nnviz.clusters.saved_map import SavedMap
from nnviz.clusters.segmentation import Segmentation, segment
from nnviz.clusters.trust import Trust, assess
from nnviz.errors import InputError
from nnviz.files import write_whole
from nnviz.i18n import _
from nnviz.som.settings import Settings
from nnviz.tables.read import as_table
from nnviz.tables.table import Table

if TYPE_CHECKING:
    from nnviz.som.estimator import SOM


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """A table's map cut into `count` clusters, numbered from 1 by size."""

    mapped: TrainedMap
    segmentation: Segmentation
    totals: UnitTotals
    count: int
    order: str | None = None
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.segmentation.unit_labels(self.count)  # A count that isn't on offer is refused now, not on first use.

    def __repr__(self) -> str:
        return f"<Clusters: {len(self.mapped.winners)} rows in {self.count}, of sizes {np.bincount(self.labels)[1:]}>"

    def with_count(self, count: int) -> Self:
        """The same map cut into another number of clusters. Nothing is trained again."""
        return self if count == self.count else replace(self, count=count, names=())

    def ordered_by(self, column: str | None) -> Self:
        """Number the clusters from the lowest mean in this column to the highest, or with None by size."""
        ordered = replace(self, order=column, names=())
        names = dict(zip(ordered.unit_labels.tolist(), map(self.name_of, self.unit_labels), strict=True))
        return ordered.named([names[number] for number in sorted(names)]) if self.names else ordered

    def named(self, names: Sequence[str]) -> Self:
        """Give clusters 1, 2, 3… these names."""
        return replace(self, names=checked_names(names, self.count))

    def name_of(self, number: int) -> str:
        return self.names[number - 1] if self.names else str(number)

    @property
    def natural(self) -> bool:
        return self.segmentation.suggested > 1

    @property
    def suggested(self) -> int:
        return self.segmentation.suggested

    @property
    def most(self) -> int:
        return self.segmentation.most

    @cached_property
    def unit_labels(self) -> np.ndarray:
        by_size = self.segmentation.unit_labels(self.count)
        if self.order is None:
            return by_size
        return numbers_by_mean(self.mapped.frame, self.order, by_size[self.mapped.winners])[by_size - 1]

    @cached_property
    def placement(self) -> LabelledRows:
        mapped = self.mapped
        return LabelledRows.of(mapped.table, mapped.positions, mapped.winners, mapped.distances, self.unit_labels)

    @property
    def labels(self) -> np.ndarray:
        """Each row's cluster, or 0 for a row that was set aside."""
        return self.placement.labels

    @cached_property
    def profiles(self) -> tuple[Profile, ...]:
        return tuple(profile(self.totals, self.unit_labels == number) for number in range(1, self.count + 1))

    @cached_property
    def trust(self) -> Trust:
        return assess(self.mapped, self.segmentation, self.count)

    @cached_property
    def som(self) -> "SOM":
        """The trained map. Its inputs are the scaled rows, `mapped.data`."""
        from nnviz.som.estimator import SOM  # scikit-learn is slow to import, and nothing else here needs it.

        grid = self.mapped.lattice
        return SOM.from_weights(self.mapped.weights, grid.rows, grid.cols, lattice=grid.kind, toroidal=grid.toroidal)

    @property
    def cluster_map(self) -> SavedMap:
        return SavedMap(self.mapped.features, self.mapped.lattice, self.mapped.weights, self.unit_labels)

    def assign(self, table_or_frame: Table | pd.DataFrame | np.ndarray) -> LabelledRows:
        """Place new rows in these clusters."""
        return self.cluster_map.assign(table_or_frame)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the table with its clusters, as CSV or xlsx by the ending."""
        self.placement.write(path)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the map, for `nnviz.load_clusters`."""
        write_whole(path, map_to_bytes(self.cluster_map))


def find_clusters(
    table_or_frame: Table | pd.DataFrame | np.ndarray,
    *,
    clusters: int | None = None,
    random_state: int | None = 0,
    scaling: str = "auto",
    weights: Mapping[str, float] | None = None,
    progress: Callable[[float], object] = float,
    **som_settings: Any,
) -> Clustering:
    """Train a map on a table's features, and cut it into clusters.

    clusters: how many. By default the data decide, and data without groups give one.
    scaling: "auto" (standard, after a logarithm for very skewed amounts), "standard", "range", "robust", "log", "none".
    weights: {column: how much it counts}, 1 unless given.
    progress: called now and then with the share of the training that is done.
    som_settings: any parameter of `nnviz.SOM`.
    """
    if unknown := som_settings.keys() - {field.name for field in fields(Settings)}:
        raise InputError(_("There is no setting called {name}.").format(name=min(unknown)))
    recipe = Recipe(Settings(random_state=random_state, **som_settings), scaling, dict(weights or {}))
    found = cluster_table(as_table(table_or_frame), recipe, progress)
    return found if clusters is None else found.with_count(clusters)


def cluster_table(table: Table, recipe: Recipe, progress: Callable[[float], object]) -> Clustering:
    mapped = map_table(table, recipe, progress)
    segmentation = segment(mapped)
    return Clustering(mapped, segmentation, UnitTotals(mapped), segmentation.suggested)
