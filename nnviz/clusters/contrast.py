"""How the rows of some units differ from other rows. Rows are added up by unit once, so any region is quick."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from nnviz.clusters.categories import category_codes
from nnviz.clusters.features import Feature
from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import _
from nnviz.tables.table import Role
from nnviz.wording import amount, percent

NOTABLE = 0.25  # standard deviations
NOTABLE_SHARE = 0.1
MOST_TRAITS = 3
MOST_CATEGORY_COLUMNS = 20
MOST_VALUES = 200


@dataclass(frozen=True)
class Trait:
    """A mean, or the share of rows in a category, beside the same figure for the rows that it is compared with."""

    column: str
    category: str | None
    value: float
    reference: float

    def phrase(self, column: str | None = None) -> str:
        """Such as "high income". `column` stands in for a name that is too long."""
        if self.category is not None:
            template = _("{column}: {category}") if self.value > self.reference else _("{column}: rarely {category}")
        else:
            template = _("high {column}") if self.value > self.reference else _("low {column}")
        return template.format(column=column or self.column, category=self.category)

    def figures(self) -> dict[str, str]:
        """With as many digits as it takes to tell the two apart."""
        if self.category is not None:
            return {"value": percent(self.value), "reference": percent(self.reference)}
        digits = next((n for n in range(3, 15) if amount(self.value, n) != amount(self.reference, n)), 3)
        return {"value": amount(self.value, digits), "reference": amount(self.reference, digits)}


@dataclass(frozen=True, eq=False)
class UnitTotals:
    """Each region below is a mask over the units."""

    mapped: TrainedMap

    @cached_property
    def _totals(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Counts, sums in own units, and sums in standard deviations of the scaled feature: each units × features."""
        columns = []
        for feature, scaled in zip(self.mapped.features, self.mapped.data.T, strict=True):
            counts, sums = self.count_and_sum(scaled)
            if feature.knee is None and feature.fences is None:
                own = counts * feature.unscaled(sums / np.maximum(counts, 1))
            else:
                own = self.count_and_sum(self.mapped.frame[feature.column].to_numpy(float))[1]
            columns.append((counts, own, sums / (np.nanstd(scaled) or 1)))
        counts, own, standard = np.array(columns).transpose(1, 2, 0)
        return counts, own, standard

    def count_and_sum(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each unit, over those of its rows that aren't blank."""
        winners, blank, units = self.mapped.winners, np.isnan(values), self.mapped.lattice.units
        counts = self.mapped.hits - np.bincount(winners[blank], minlength=units)
        return counts, np.bincount(winners, np.where(blank, 0, values) if blank.any() else values, units)

    def means(self, region: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each feature's mean in its own units and in standard deviations; NaN where the region has no values."""
        counts, own, standard = (totals[region].sum(axis=0) for totals in self._totals)
        counts = np.where(counts > 0, counts, np.nan)
        return own / counts, standard / counts

    def traits(self, region: np.ndarray, others: np.ndarray) -> tuple[Trait, ...]:
        """The features that differ most, the strongest first, and at most one from each column."""
        (values, standard), (references, standard_references) = self.means(region), self.means(others)
        gaps = np.nan_to_num(standard - standard_references)
        # Amounts differ on a log scale, but it is their plain means that are quoted, and those must bear it out.
        least = [0 if each.knee is None else NOTABLE for each in self.mapped.features] * np.abs(references)
        strength = np.where(np.sign(gaps) * (values - references) > least, np.abs(gaps), 0)
        found: dict[str, Trait] = {}
        for index in sorted(np.flatnonzero(strength >= NOTABLE).tolist(), key=lambda i: self._rank(i, gaps[i])):
            feature: Feature = self.mapped.features[index]
            found.setdefault(feature.column, Trait(feature.column, feature.category, values[index], references[index]))
        return tuple(found.values())[:MOST_TRAITS]

    def _rank(self, index: int, gap: float) -> tuple[bool, float]:
        """An answer that is common says more than one that is rare."""
        return self.mapped.features[index].category is not None and gap < 0, -abs(gap)

    def category_counts(self, column: str) -> pd.DataFrame:
        """units × values: how many of each unit's rows hold each of the column's commonest values."""
        codes, names = category_codes(self.mapped.frame[column])
        units, width = self.mapped.lattice.units, min(len(names), MOST_VALUES)
        cells = (self.mapped.winners * width + codes)[(codes >= 0) & (codes < width)]
        return pd.DataFrame(np.bincount(cells, minlength=units * width).reshape(units, width), columns=names[:width])

    @cached_property
    def _describing_counts(self) -> dict[str, pd.DataFrame]:
        table = self.mapped.table
        columns = table.columns_with(Role.LABEL) + table.columns_with(Role.CATEGORY)
        return {column: self.category_counts(column) for column in columns[:MOST_CATEGORY_COLUMNS]}

    def common_categories(self, region: np.ndarray, others: np.ndarray) -> tuple[Trait, ...]:
        """In the columns that describe rows but didn't train the map, the values that are most over-represented."""
        found = []
        for column, counts in self._describing_counts.items():
            inside, outside = counts.to_numpy()[region].sum(axis=0), counts.to_numpy()[others].sum(axis=0)
            if inside.any() and outside.any():
                share, reference = inside / inside.sum(), outside / outside.sum()
                best = np.argmax(share - reference)
                if share[best] - reference[best] >= NOTABLE_SHARE and inside[best] > 1:
                    found.append(Trait(column, counts.columns[best], share[best], reference[best]))
        return tuple(sorted(found, key=lambda trait: trait.reference - trait.value)[:MOST_TRAITS])
