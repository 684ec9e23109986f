"""A result in words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnviz.clusters.categories import category_codes
from nnviz.clusters.description.columns import left_out, trained_columns
from nnviz.clusters.description.statistics import category_counts, row_clusters
from nnviz.clusters.features import is_wild
from nnviz.clusters.find import Clustering
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import Message, _
from nnviz.tables.table import Role, Table
from nnviz.wording import amount, percent

MOST_CLASSES_SHOWN = 12
MOST_NOTES = 5
MOST_LISTED = 30  # columns in one sentence


def cluster_title(result: Clustering, number: int) -> str:
    """The cluster's name, or else such as "Cluster 2"."""
    return result.name_of(number) if result.names else _("Cluster {number}").format(number=number)


def cluster_titles(result: Clustering) -> list[str]:
    return [cluster_title(result, number) for number in range(1, result.count + 1)]


def headline(result: Clustering) -> str:
    values = {"rows": amount(len(result.mapped.winners)), "count": result.count, "suggested": result.suggested}
    if result.count == 1:
        return _("The {rows} rows are left in one cluster.").format(**values)
    if not result.natural:
        return _("The {rows} rows form no separate groups, and are cut into {count} segments.").format(**values)
    if result.count == result.suggested:
        return _("The {rows} rows form {count} clusters.").format(**values)
    return _("The {rows} rows form {suggested} groups, and are cut into {count} segments as you asked.").format(
        **values
    )


@dataclass(frozen=True, eq=False)
class Agreement:
    """How the clusters compare with a column of known classes."""

    column: str
    rand_index: float
    majority_share: float
    counts: pd.DataFrame  # clusters × the commonest classes

    @property
    def sentence(self) -> str:
        return _(
            "Agreement with “{column}” is {score}, where 1 is perfect and 0 is chance (adjusted Rand index). "
            "{share} of the rows have their cluster's commonest class."
        ).format(column=self.column, score=amount(round(self.rand_index, 2)), share=percent(self.majority_share))


def agreements(result: Clustering) -> list[Agreement]:
    found = []
    for column in result.mapped.table.columns_with(Role.LABEL) if result.count > 1 else ():
        from sklearn.metrics import adjusted_rand_score

        codes = category_codes(result.mapped.frame[column])[0]
        if codes.max() > 0:
            known = codes >= 0
            score = adjusted_rand_score(codes[known], row_clusters(result)[known])
            counts = category_counts(result, column)
            majority = counts.max(axis=1).sum() / len(codes)
            found.append(Agreement(column, score, majority, counts.iloc[:, :MOST_CLASSES_SHOWN]))
    return found


def listed(names: Sequence[str]) -> str:
    text = ", ".join(f"“{name}”" for name in names[:MOST_LISTED])
    more = len(names) - MOST_LISTED
    return _("{list} and {count} more").format(list=text, count=amount(more)) if more > 0 else text


def selection_note(shown: int, columns: int) -> str:
    note = _("These are the {shown} of {features} columns that differ most.")
    return note.format(shown=shown, features=amount(columns)) if shown < columns else ""


def column_lines(mapped: TrainedMap) -> list[str]:
    """The columns that were trained on, and then those that were not, with the reason."""
    lines = [_("Trained on: {columns}.").format(columns=listed(trained_columns(mapped)))]
    for reason, names in left_out(mapped).items():
        lines.append(_("Not trained on ({reason}): {columns}.").format(reason=reason, columns=listed(names)))
    return lines


def reading_notes(table: Table) -> list[str]:
    return [*map(str, table.notes), *set_aside_notes(table)]


def set_aside_notes(table: Table) -> list[str]:
    """One sentence for each reason, unless a step of shaping the table has already given it."""
    rows_of: dict[Message, list[int]] = {}
    for position, reason in table.set_aside.items():
        rows_of.setdefault(reason, []).append(position)
    steps = [step.words for step in table.steps]
    rows_of = {reason: rows for reason, rows in rows_of.items() if not any(reason[:-1] in words for words in steps)}
    notes = []
    for reason, rows in list(rows_of.items())[:MOST_NOTES]:
        if len(rows) == 1:
            notes.append(_("Row {number} is set aside. {reason}").format(number=rows[0] + 1, reason=str(reason)))
        else:
            notes.append(_("{count} rows are set aside. {reason}").format(count=amount(len(rows)), reason=str(reason)))
    if len(rows_of) > MOST_NOTES:
        notes.append(_("In all, {count} rows are set aside.").format(count=amount(len(table.set_aside))))
    return notes


def wild_value_notes(mapped: TrainedMap) -> list[str]:
    """Such a value draws a unit to itself, so the rows that fit worst would not show it."""
    notes: list[str] = []
    for feature in mapped.features:
        if feature.fences and feature.knee is None and len(notes) < MOST_NOTES:
            column = mapped.frame[feature.column].dropna()
            if len(wild := column[is_wild(column.to_numpy(float))]):
                note = _(
                    "In “{column}”, values such as {value} in row {row} lie far from all others ({count} in all). "
                    "They count for less in the clusters, but in full in the means. Check whether they are slips."
                )
                row = (wild - feature.centre).abs().idxmax()
                facts = {"value": amount(wild[row]), "row": row + 1, "count": amount(len(wild))}
                notes.append(note.format(column=feature.column, **facts))
    return notes


def summary_lines(result: Clustering) -> list[str]:
    lines = [f"{headline(result)} {result.trust.verdict!s}", *wild_value_notes(result.mapped)]
    for number, each in enumerate(result.profiles if result.count > 1 else (), 1):
        name = f"{result.name_of(number)}, " if result.names else ""
        lines.append(f"{number:3}. {name}{each.size_text}: {each.sentence(each.traits + each.categories[:1])}")
    return lines + [agreement.sentence for agreement in agreements(result)]


def table_lines(mapped: TrainedMap) -> list[str]:
    """What was done to the table, and what of it was used."""
    return [*(str(step.words) for step in mapped.table.steps), *reading_notes(mapped.table), *column_lines(mapped)]


def placed_sentence(placed: LabelledRows) -> str:
    sizes = enumerate(np.bincount(placed.labels).tolist()[1:], 1)
    parts = [
        f"{placed.names[number - 1] if placed.names else number}: {amount(size)}" for number, size in sizes if size
    ]
    return " ".join([_("Rows in each cluster: {list}.").format(list="; ".join(parts)), *map(str, placed.warnings)])
