"""What a cluster, or any other region of the map, is like."""

from dataclasses import dataclass

import numpy as np

from nnviz.clusters.description.contrast import Trait, UnitTotals
from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import _, ngettext
from nnviz.wording import amount, percent

TYPICAL_ROWS = 3
CANDIDATE_ROWS = 2_000


@dataclass(frozen=True)
class Profile:
    size: int
    share: float
    traits: tuple[Trait, ...]
    categories: tuple[Trait, ...]
    typical: tuple[int, ...]  # positions in the table
    against_rest: bool
    untrained: tuple[Trait, ...] = ()  # in the numeric columns that only describe

    @property
    def size_text(self) -> str:
        template = ngettext("{count} row ({share})", "{count} rows ({share})", self.size)
        return template.format(count=amount(self.size), share=percent(self.share))

    def compared(self, trait: Trait) -> str:
        if self.against_rest:
            return _("{value} against {reference} elsewhere").format(**trait.figures())
        return _("{value} against {reference} overall").format(**trait.figures())

    def sentence(self, traits: tuple[Trait, ...], between: str = "; ") -> str:
        return between.join(f"{trait.phrase()} ({self.compared(trait)})" for trait in traits) or _("close to average")


def profile(totals: UnitTotals, region: np.ndarray, *, against_rest: bool = False) -> Profile:
    """Describe the rows of the units in the mask `region`, against all rows or against the rest."""
    mapped = totals.mapped
    others = ~region if against_rest else np.ones_like(region)
    rows = np.flatnonzero(region[mapped.winners])
    traits, categories = totals.traits(region, others), totals.common_categories(region, others)
    share, untrained = len(rows) / len(mapped.winners), totals.traits(region, others, trained=False)
    return Profile(len(rows), share, traits, categories, _typical(mapped, rows), against_rest, untrained)


def _typical(mapped: TrainedMap, rows: np.ndarray) -> tuple[int, ...]:
    """The rows nearest to the mean. A blank counts as an average miss, or the emptiest rows would always win."""
    if not len(rows):
        return ()
    rows = rows[:: -(-len(rows) // CANDIDATE_ROWS)]
    data = np.ma.masked_invalid(mapped.data[rows])
    misses = (data - data.mean(axis=0)) ** 2
    scores = np.where(np.ma.getmaskarray(misses), misses.mean(axis=0).filled(0), misses.filled(0)).sum(axis=1)
    return tuple(mapped.positions[rows[np.argsort(scores, kind="stable")[:TYPICAL_ROWS]]].tolist())


def worst_fitting(mapped: TrainedMap, count: int) -> np.ndarray:
    """The positions in the table of the rows that lie farthest from their winners, the farthest first."""
    worst = np.argpartition(-mapped.distances, min(count, len(mapped.distances)) - 1)[:count]
    return mapped.positions[worst[np.argsort(-mapped.distances[worst], kind="stable")]]
