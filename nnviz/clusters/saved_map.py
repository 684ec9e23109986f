"""A trained map with its clusters, which places new rows. It holds none of the rows that it learned from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from nnviz.clusters.features import Feature, feature_matrix
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.mapping import usable_rows
from nnviz.clusters.unlike import warnings_about
from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.lattice import Lattice
from nnviz.som.winners import best_two
from nnviz.tables.limits import LOCAL
from nnviz.tables.numbers import OTHER_MARK
from nnviz.tables.read import as_table
from nnviz.tables.table import Role, Table

# The two readings of 627.534 are 1,000 times apart, so this is halfway between them.
MISREAD_FACTOR = 1000**0.5


@dataclass(frozen=True, eq=False, repr=False)
class SavedMap:
    features: tuple[Feature, ...]
    lattice: Lattice
    weights: np.ndarray
    unit_labels: np.ndarray
    names: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        return int(self.unit_labels.max())

    @property
    def columns(self) -> list[str]:
        return _columns_of(self.features)

    def assign(self, table_or_frame: Table | pd.DataFrame | np.ndarray) -> LabelledRows:
        """Give each row the cluster of its winner. Columns match by name, and any others are ignored."""
        table = as_table(table_or_frame)
        features = self._matched(list(table.frame.columns))
        table = self._read_as_in_training(table, features)
        for feature in features:
            _check_numbers(feature, table.frame[feature.column])
        learned = self._in_learned_terms(table, features)
        positions = usable_rows(replace(table, frame=learned), _columns_of(features))
        if not len(positions):
            raise InputError(_("No row has a value in any of the map's columns."))
        LOCAL.check_map(len(positions), len(features), self.lattice.units)
        frame = learned.iloc[positions]
        winners, _runners_up, distances = best_two(feature_matrix(frame, features), self.weights)
        rows = LabelledRows.of(table, positions, winners, distances, self.unit_labels)
        return replace(rows, names=self.names, warnings=warnings_about(frame, features, self.weights))

    def _in_learned_terms(self, table: Table, features: list[Feature]) -> pd.DataFrame:
        """BDL is what it was in training, not half of these rows' least. 90% is 0.9 if the map learned fractions."""
        frame = table.frame[_columns_of(features)]
        for feature, weights in zip(features, self.weights.T, strict=True):
            name = feature.column
            if feature.undetected is not None and name in table.undetected:
                frame.loc[frame.index[table.undetected[name]], name] = feature.undetected
            if feature.category is None and name in table.reading.percent:
                largest = np.abs(feature.unscaled(weights)).max()
                if frame[name].abs().max() > 10 * largest and largest < 10:
                    frame[name] = frame[name] / 100
        return frame

    def _matched(self, names: list[str]) -> list[Feature]:
        """The features under the new table's names, which may differ in letter case and spacing."""
        wanted = self.columns
        found = {}
        for column in wanted:
            alike = [name for name in names if _loosely(name) == _loosely(column) and name not in wanted]
            if column in names or len(alike) == 1:
                found[column] = column if column in names else alike[0]
        if missing := [f"“{column}”" for column in wanted if column not in found]:
            raise InputError(_("The table lacks columns that the map needs: {names}.").format(names=", ".join(missing)))
        return [replace(feature, column=found[feature.column]) for feature in self.features]

    def _read_as_in_training(self, table: Table, features: list[Feature]) -> Table:
        """A few new rows can mislead the reader about roles and decimal marks, but the map knows both."""
        roles = {each.column: "feature" for each in features if table.roles[each.column] is not Role.FEATURE}
        given = table.corrections.get("decimal", {})
        marks = {
            feature.column: OTHER_MARK[table.reading.decimal[feature.column]]
            for feature, weights in zip(features, self.weights.T, strict=True)
            if feature.column in table.reading.ambiguous
            and feature.category is None
            and not (isinstance(given, str) or feature.column in given)
            and _is_misread(table, feature.column, feature.unscaled(weights))
        }
        words = [each.column for each in features if each.category is not None and each.column in table.interpreted]
        changes: dict[str, object] = {"roles": {**table.corrections.get("roles", {}), **roles}} if roles else {}
        if marks:
            changes["decimal"] = {**given, **marks}
        if words:
            changes["as_written"] = sorted({*table.corrections.get("as_written", ()), *words})
        return table.read_again(**changes) if changes else table


def _columns_of(features: Sequence[Feature]) -> list[str]:
    return list(dict.fromkeys(feature.column for feature in features))


def _is_misread(table: Table, column: str, learned: np.ndarray) -> bool:
    """Whether the other reading of an ambiguous column would bring it far nearer to the values on the map."""
    typical, low, high = table.frame[column].abs().median(), np.abs(learned).min(), np.abs(learned).max()
    read_as_thousands = bool((table.frame[column].dropna() % 1 == 0).all())
    return bool(typical > high * MISREAD_FACTOR if read_as_thousands else typical * MISREAD_FACTOR < low)


def _loosely(name: str) -> str:
    return " ".join(name.casefold().split())


def _check_numbers(feature: Feature, column: pd.Series) -> None:
    if feature.category is None and not pd.api.types.is_numeric_dtype(column) and column.notna().any():
        message = _("The map needs numbers in “{column}”, but it holds text such as “{cell}”.")
        texts = column[column.notna() & pd.to_numeric(column, errors="coerce").isna()]
        raise InputError(message.format(column=feature.column, cell=(texts if len(texts) else column.dropna()).iloc[0]))
