"""Each neuron is a cluster, as in many theses: every number of clusters has a small map of its own."""

from dataclasses import dataclass, field, replace
from math import isqrt

import numpy as np

from nnviz.clusters.cuts import Cuts
from nnviz.clusters.mapping import TrainedMap, trained
from nnviz.som.training import Settings, Snapshot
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
            settings = self.mapped.recipe.settings
            rows = max(side for side in range(1, isqrt(count) + 1) if count % side == 0)
            small = replace(
                settings,
                rows=rows,
                cols=count // rows,
                toroidal=False,
                radius=settings.radius or (1, 0),
                init=settings.init if isinstance(settings.init, str) else "pca",
            )
            self._maps[count] = self._with_every_neuron_at_work(small)
        return self._maps[count]

    def _with_every_neuron_at_work(self, settings: Settings) -> tuple[Snapshot, ...]:
        """A neuron that wins no row would be an empty cluster. It restarts on the row that the others fit worst."""
        mapped, rows = self.mapped, self.mapped.filled(self.sample.chosen)
        snapshots = trained(mapped.data, mapped.distinct, mapped.input_order, settings)
        for _attempt in range(snapshots[-1].lattice.units):
            weights = snapshots[-1].weights.copy()
            winners, _runners_up, distances = best_two(rows, weights)
            if not (idle := np.setdiff1d(np.arange(len(weights)), winners)).size:
                break
            weights[idle[0]] = rows[distances.argmax()]
            again = replace(settings, init=weights, radius=(0, 0))
            settled = trained(mapped.data, mapped.distinct, mapped.input_order, again)[-1].weights
            snapshots = (*snapshots[:-1], replace(snapshots[-1], weights=settled))
        return snapshots
