"""How the rows of some units differ from other rows. Rows are added up by unit once, so any region is quick."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from nnviz.clusters.categories import category_codes
from nnviz.clusters.description.columns import (
    describing_categories,
    numbers_of,
    numeric_columns,
    trained_columns,
    without_dust,
    written,
)
from nnviz.clusters.features import Feature
from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import _
from nnviz.tables.reshape.repeats import holds_years
from nnviz.wording import amount, percent

NOTABLE = 0.25  # standard deviations
NOTABLE_SHARE = 0.1
MOST_TRAITS = 3
MOST_VALUES = 200
ROWS_FOR_YEARS = 1_000


@dataclass(frozen=True)
class Trait:
    """A mean, or the share of rows in a category, beside the same figure for the rows that it is compared with."""

    column: str
    category: str | None
    value: float
    reference: float
    is_year: bool = False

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
        value, reference = (written(each, digits, is_year=self.is_year) for each in (self.value, self.reference))
        return {"value": value, "reference": reference}


@dataclass(frozen=True, eq=False)
class UnitTotals:
    """Each region below is a mask over the units. A share is always of all the region's rows, blank ones too."""

    mapped: TrainedMap

    @cached_property
    def measures(self) -> tuple[Feature, ...]:
        """The map's inputs, and after them the numeric columns that only describe."""
        trained = set(trained_columns(self.mapped))
        return *self.mapped.features, *(Feature(name) for name in numeric_columns(self.mapped) if name not in trained)

    def _values(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each measure's value in every row: in its own units, and as the map saw it."""
        inputs = iter(self.mapped.data.T)
        for measure in self.measures:
            scaled = next(inputs, None)
            if measure.category is not None and scaled is not None:
                own = 1.0 * (measure.unscaled(scaled) > 0.5)
            else:
                own = numbers_of(self.mapped, measure.column)
            is_bent = measure.knee is not None or measure.fences is not None
            yield own, scaled if is_bent and scaled is not None else own

    @cached_property
    def _totals(self) -> np.ndarray:
        """Counts, sums in own units, and sums of standard scores: 3 × units × measures."""
        columns = []
        for own, seen in self._values():
            counts, sums = self.count_and_sum(own)
            known = seen[~np.isnan(seen)]
            centre, spread = (known.mean(), known.std()) if len(known) else (0, 0)
            seen_sums = sums if seen is own else self.count_and_sum(seen)[1]
            columns.append((counts, sums, (seen_sums - counts * centre) / (without_dust(spread, centre) or np.inf)))
        return np.array(columns).transpose(1, 2, 0)

    def count_and_sum(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each unit, over those of its rows that aren't blank."""
        winners, blank, units = self.mapped.winners, np.isnan(values), self.mapped.lattice.units
        counts = self.mapped.hits - np.bincount(winners[blank], minlength=units)
        return counts, np.bincount(winners, np.where(blank, 0, values) if blank.any() else values, units)

    def means(self, region: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each measure's mean in its own units and as a standard score; NaN where the region has no values."""
        counts, own, standard = self._totals[:, region].sum(axis=1)
        counts = np.where(counts > 0, counts, np.nan)
        return without_dust(own, self._largest_sums) / counts, standard / counts

    def counts_and_scores(self, unit_labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """clusters × measures: how many values there are, and their mean standard score."""
        counts, _own, standard = (np.unique(unit_labels)[:, None] == unit_labels) @ self._totals
        return counts, standard / np.maximum(counts, 1)

    @cached_property
    def _largest_sums(self) -> np.ndarray:
        return np.abs(self._totals[1]).max(axis=0)

    def traits(self, region: np.ndarray, others: np.ndarray, *, trained: bool = True) -> tuple[Trait, ...]:
        """The measures that differ most, the strongest first, and at most one from each column."""
        (values, standard), (references, standard_references) = self.means(region), self.means(others)
        gaps = np.nan_to_num(standard - standard_references)
        # Amounts differ on a log scale, but it is their plain means that are quoted, and those must bear it out.
        least = [0 if each.knee is None else NOTABLE for each in self.measures] * np.abs(references)
        notable = (np.sign(gaps) * (values - references) > least) & (np.abs(gaps) >= NOTABLE)
        wanted = (np.arange(len(gaps)) < len(self.mapped.features)) == trained
        found: dict[str, Trait] = {}
        for index in sorted(np.flatnonzero(notable & wanted).tolist(), key=lambda i: self._rank(i, gaps[i])):
            measure = self.measures[index]
            if measure.column not in found and len(found) < MOST_TRAITS:
                figures = values[index], references[index], self._is_year(index)
                found[measure.column] = Trait(measure.column, measure.category, *figures)
        return tuple(found.values())

    def texts(self, index: int, means: Iterable[float]) -> list[str]:
        """Means of one measure, as they are read."""
        if self.measures[index].category is not None:
            return list(map(percent, means))
        is_year = self._is_year(index)
        return [written(mean, is_year=is_year) for mean in means]

    def _is_year(self, index: int) -> bool:
        return holds_years(self.mapped.frame[self.measures[index].column].head(ROWS_FOR_YEARS))

    def _rank(self, index: int, gap: float) -> tuple[bool, float]:
        """An answer that is common says more than one that is rare."""
        return self.measures[index].category is not None and gap < 0, -abs(gap)

    def category_counts(self, column: str) -> pd.DataFrame:
        """units × values: how many of each unit's rows hold each of the column's commonest values."""
        codes, names = category_codes(self.mapped.frame[column])
        units, width = self.mapped.lattice.units, min(len(names), MOST_VALUES)
        cells = (self.mapped.winners * width + codes)[(codes >= 0) & (codes < width)]
        return pd.DataFrame(np.bincount(cells, minlength=units * width).reshape(units, width), columns=names[:width])

    @cached_property
    def _describing_counts(self) -> dict[str, pd.DataFrame]:
        return {column: self.category_counts(column) for column in describing_categories(self.mapped)}

    def common_categories(self, region: np.ndarray, others: np.ndarray) -> tuple[Trait, ...]:
        """In the columns that describe rows but didn't train the map, the values that are most over-represented."""
        found, rows, other_rows = [], self.mapped.hits[region].sum(), self.mapped.hits[others].sum()
        for column, counts in self._describing_counts.items():
            inside, outside = counts.to_numpy()[region].sum(axis=0), counts.to_numpy()[others].sum(axis=0)
            if inside.any() and other_rows:
                share, reference = inside / rows, outside / other_rows
                best = np.argmax(share - reference)
                if share[best] - reference[best] >= NOTABLE_SHARE and inside[best] > 1:
                    found.append(Trait(column, counts.columns[best], share[best], reference[best]))
        return tuple(sorted(found, key=lambda trait: trait.reference - trait.value)[:MOST_TRAITS])
