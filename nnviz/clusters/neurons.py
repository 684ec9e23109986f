"""Each neuron is a cluster, as in many theses: every number of clusters has a small map of its own."""

from dataclasses import dataclass, field, replace
from math import isqrt

import numpy as np

from nnviz.clusters.cuts import Cuts
from nnviz.clusters.mapping import TrainedMap, trained
from nnviz.som.training import Snapshot
from nnviz.som.winners import best_two, find_winners


@dataclass(frozen=True, eq=False, repr=False)
class NeuronCuts(Cuts):
    _maps: dict[int, tuple[Snapshot, ...]] = field(default_factory=dict, init=False)

    def map_for(self, count: int) -> TrainedMap:
        mapped, snapshots = super().map_for(count), self._training(count)
        winners, runners_up, distances = best_two(mapped.data, snapshots[-1].weights)
        return replace(mapped, snapshots=snapshots, winners=winners, runners_up=runners_up, distances=distances)

    def unit_labels(self, count: int) -> np.ndarray:
        return np.arange(1, count + 1)

    def labels_at(self, rows: np.ndarray, count: int) -> np.ndarray:
        return 1 + find_winners(self.mapped.data[rows], self._training(count)[-1].weights)

    def _training(self, count: int) -> tuple[Snapshot, ...]:
        """As square a map as the count allows. Its radius ends at 0, so each neuron is the mean of its own rows."""
        if count not in self._maps:
            mapped, settings = self.mapped, self.mapped.recipe.settings
            rows = max(side for side in range(1, isqrt(count) + 1) if count % side == 0)
            small = replace(
                settings,
                rows=rows,
                cols=count // rows,
                toroidal=False,
                radius=settings.radius or (1, 0),
                init=settings.init if isinstance(settings.init, str) else "pca",
            )
            snapshots = trained(mapped.data, mapped.distinct, mapped.input_order, small)
            _employ_idle_neurons(snapshots[-1].weights, mapped.filled(self.sample.chosen))
            self._maps[count] = snapshots
        return self._maps[count]


def _employ_idle_neurons(weights: np.ndarray, rows: np.ndarray) -> None:
    """A neuron that wins no row would be an empty cluster, so it moves to the row that the others fit worst."""
    for _attempt in weights:
        winners, _runners_up, distances = best_two(rows, weights)
        if not (idle := np.setdiff1d(np.arange(len(weights)), winners)).size:
            return
        weights[idle[0]] = rows[distances.argmax()]
