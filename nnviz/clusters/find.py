"""From a table to its clusters. The page, the command line and Python callers all come through here."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from nnviz.clusters.cuts import LEAST_SEGMENT, MOST_SEGMENTS, Cuts
from nnviz.clusters.description.contrast import UnitTotals
from nnviz.clusters.description.profiles import Profile, profile
from nnviz.clusters.indices import Indices
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.map_file import map_to_bytes
from nnviz.clusters.mapping import Recipe, TrainedMap, map_table
from nnviz.clusters.naming import checked_names, numbers_by_mean
from nnviz.clusters.neurons import NeuronCuts
from nnviz.clusters.sample import take_sample
from nnviz.clusters.saved_map import SavedMap
from nnviz.clusters.trust import Trust, assess
from nnviz.errors import InputError
from nnviz.files import write_whole
from nnviz.i18n import _
from nnviz.som.settings import Settings
from nnviz.tables.read import as_table
from nnviz.tables.table import Table
from nnviz.wording import percent

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from nnviz.som.estimator import SOM


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """A table's map cut into `count` clusters, numbered from 1 by size unless they have an `order`."""

    mapped: TrainedMap
    measures: Indices
    totals: UnitTotals
    count: int
    order: str | None = None
    names: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Clustering: {len(self.mapped.winners)} rows in {self.count}, of sizes {np.bincount(self.labels)[1:]}>"

    def with_count(self, count: int) -> Self:
        """The same map cut into another number of clusters, which have no names yet."""
        if count == self.count and not isinstance(count, bool):
            return self
        mapped = self.cuts.map_for(count)
        totals = self.totals if mapped is self.mapped else UnitTotals(mapped)
        return replace(self, mapped=mapped, totals=totals, count=count, names=())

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
    def cuts(self) -> Cuts:
        return self.measures.cuts

    @property
    def natural(self) -> bool:
        """True if the rows form separate groups, and False if the clusters are segments of one cloud."""
        return self.cuts.natural

    @property
    def suggested(self) -> int:
        return self.cuts.suggested

    @property
    def most(self) -> int:
        return self.cuts.most

    @property
    def why(self) -> str:
        """Why that number is suggested."""
        if self.suggested == 1:
            return _("All rows are alike on this map, so they can't be divided.")
        if self.natural:
            return _(
                "{count} is suggested because gaps or thin stretches divide the rows into {count} groups. Indices that "
                "favour round clusters of equal size may prefer another number."
            ).format(count=self.suggested)
        return _(
            "No gap divides the rows, so {count} is suggested: of 2 to {most} segments it has the best silhouette, "
            "leaving aside any cut with a segment of under {share} of the rows."
        ).format(count=self.suggested, most=min(MOST_SEGMENTS, self.most), share=percent(LEAST_SEGMENT))

    @property
    def indices(self) -> pd.DataFrame:
        """The usual indices, for 2 to at least 10 clusters."""
        return self.measures.by_count.copy()

    @property
    def best_counts(self) -> dict[str, int]:
        return self.measures.best_counts

    @cached_property
    def rivals(self) -> pd.DataFrame:
        """These clusters beside as many from k-means and from Ward's method, on the same scaled rows."""
        return self.measures.rivals(self.count)

    @cached_property
    def unit_labels(self) -> np.ndarray:
        unordered = self.cuts.unit_labels(self.count) - 1
        sizes = np.bincount(unordered, self.mapped.hits)
        by_size = (-sizes).argsort(kind="stable").argsort()[unordered] + 1
        if self.order is None:
            return by_size
        return numbers_by_mean(self.mapped.frame, self.order, by_size[self.mapped.winners])[by_size - 1]

    @cached_property
    def placement(self) -> LabelledRows:
        mapped = self.mapped
        rows = LabelledRows.of(mapped.table, mapped.positions, mapped.winners, mapped.distances, self.unit_labels)
        return replace(rows, names=self.names)

    @property
    def labels(self) -> np.ndarray:
        """Each row's cluster, or 0 for a row that was set aside."""
        return self.placement.labels

    @cached_property
    def profiles(self) -> tuple[Profile, ...]:
        return tuple(profile(self.totals, self.unit_labels == number) for number in range(1, self.count + 1))

    @cached_property
    def trust(self) -> Trust:
        return assess(self.mapped, self.cuts, self.count)

    @cached_property
    def som(self) -> "SOM":
        """The trained map. Its inputs are the scaled rows, `mapped.data`."""
        from nnviz.som.estimator import SOM

        grid = self.mapped.lattice
        return SOM.from_weights(self.mapped.weights, grid.rows, grid.cols, lattice=grid.kind, toroidal=grid.toroidal)

    @property
    def cluster_map(self) -> SavedMap:
        return SavedMap(self.mapped.features, self.mapped.lattice, self.mapped.weights, self.unit_labels, self.names)

    def assign(self, table_or_frame: Table | pd.DataFrame | np.ndarray) -> LabelledRows:
        """Place new rows in these clusters."""
        return self.cluster_map.assign(table_or_frame)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the table with its clusters, as CSV or xlsx by the ending. A workbook gets the summaries too."""
        from nnviz.reports.workbook import sheets

        self.placement.write(path, sheets(self) if Path(path).suffix.lower() == ".xlsx" else None)

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write the report, as Word or HTML by the ending."""
        from nnviz.reports.files import write_report

        write_report(self, path)

    def save_figures(self, folder: str | os.PathLike[str]) -> None:
        """Write every figure as PNG and SVG."""
        from nnviz.reports.files import write_figures

        write_figures(self, folder)

    def figure(self, name: str, /, **options: Any) -> "Figure":
        """One of the page's plotly figures, such as "map"."""
        from nnviz.reports.figures import plotly_figure

        return plotly_figure(self, name, **options)

    def _repr_html_(self) -> str:
        from nnviz.reports.notebook import as_html

        return as_html(self)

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
    per_neuron: bool = False,
    progress: Callable[[float], object] = float,
    **som_settings: Any,
) -> Clustering:
    """Train a map on a table's features, and cut it into clusters.

    clusters: how many. By default the data decide, and data without groups are cut into a few segments.
    scaling: "auto" (standard, after a logarithm for very skewed amounts), "standard", "range", "robust", "log", "none".
    weights: {column: how much it counts}, 1 unless given.
    per_neuron: make each neuron a cluster, on a map with as many neurons as clusters.
    progress: called now and then with the share of the training that is done.
    som_settings: any parameter of `nnviz.SOM`.
    """
    if unknown := som_settings.keys() - {field.name for field in fields(Settings)}:
        raise InputError(_("There is no setting called {name}.").format(name=min(unknown)))
    recipe = Recipe(Settings(random_state=random_state, **som_settings), scaling, dict(weights or {}), per_neuron)
    found = cluster_table(as_table(table_or_frame), recipe, progress)
    return found if clusters is None else found.with_count(clusters)


def cluster_table(table: Table, recipe: Recipe, progress: Callable[[float], object]) -> Clustering:
    mapped = map_table(table, recipe, progress)
    cuts = (NeuronCuts if recipe.per_neuron else Cuts)(mapped, take_sample(mapped))
    mapped = cuts.map_for(cuts.suggested)
    return Clustering(mapped, Indices(cuts), UnitTotals(mapped), cuts.suggested)
