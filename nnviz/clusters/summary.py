"""A result in words, and in the lines of Python that make it again."""

from dataclasses import dataclass, fields

import numpy as np
import pandas as pd

from nnviz.clusters.categories import category_codes
from nnviz.clusters.find import Clustering
from nnviz.clusters.labelled import LabelledRows
from nnviz.clusters.mapping import Recipe, TrainedMap
from nnviz.clusters.trust import adjusted_rand_index
from nnviz.i18n import _, ngettext
from nnviz.som.settings import Settings
from nnviz.tables.table import Role, Table
from nnviz.wording import amount, percent

MOST_CLASSES_SHOWN = 12
MOST_NOTES = 5


def headline(clusters: Clustering) -> str:
    values = {"rows": amount(len(clusters.mapped.winners)), "count": clusters.count}
    if clusters.segmentation.suggested == 1 == clusters.count:
        return _("The {rows} rows form no separate groups.").format(**values)
    if clusters.segmentation.suggested == 1:
        return _("The {rows} rows form no separate groups, and are cut into {count} segments.").format(**values)
    if clusters.count == clusters.segmentation.suggested:
        return _("The {rows} rows form {count} clusters.").format(**values)
    return ngettext(
        "The {rows} rows are left in {count} segment, as you asked.",
        "The {rows} rows are cut into {count} segments, as you asked.",
        clusters.count,
    ).format(**values)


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


def agreements(clusters: Clustering) -> list[Agreement]:
    found = []
    for column in clusters.mapped.table.columns_with(Role.LABEL):
        codes = category_codes(clusters.mapped.frame[column])[0]
        if (known := codes >= 0).any():
            score = adjusted_rand_index(codes[known], clusters.unit_labels[clusters.mapped.winners[known]])
            counts = clusters.totals.category_counts(column).groupby(clusters.unit_labels).sum()
            commonest = counts.columns.isin(counts.sum().nlargest(MOST_CLASSES_SHOWN).index)
            found.append(Agreement(column, score, counts.max(axis=1).sum() / known.sum(), counts.loc[:, commonest]))
    return found


def reading_notes(table: Table) -> list[str]:
    notes = [str(note) for note in table.notes]
    for position, reason in list(table.set_aside.items())[:MOST_NOTES]:
        notes.append(_("Row {number} is set aside. {reason}").format(number=position + 1, reason=str(reason)))
    if len(table.set_aside) > MOST_NOTES:
        notes.append(_("In all, {count} rows are set aside.").format(count=amount(len(table.set_aside))))
    return notes


def wild_value_notes(mapped: TrainedMap) -> list[str]:
    """Such a value draws a unit to itself, so the rows that fit worst would not show it."""
    notes = []
    for feature in mapped.features:
        if feature.fences:
            column = mapped.frame[feature.column]
            excess = (column - column.clip(*feature.fences)).abs()
            note = _(
                "In “{column}”, values such as {value} in row {row} lie far from all others ({count} in all). "
                "They count for less in the clusters, but in full in the means. Check whether they are slips."
            )
            row, count = excess.idxmax(), amount((excess > 0).sum())
            notes.append(note.format(column=feature.column, value=amount(column[row]), row=row + 1, count=count))
    return notes[:MOST_NOTES]


def summary_lines(clusters: Clustering) -> list[str]:
    lines = [f"{headline(clusters)} {clusters.trust.verdict!s}", *wild_value_notes(clusters.mapped)]
    if clusters.count == 1:
        lines.append(_("To ask for segments, give their number with --clusters."))
    else:
        for number, each in enumerate(clusters.profiles, 1):
            lines.append(f"{number:3}. {each.size_text}: {each.sentence(each.traits + each.categories[:1])}")
        lines += [agreement.sentence for agreement in agreements(clusters)]
    return lines


def reproducing_code(clusters: Clustering, file_name: str | None, sample: str | None = None) -> str:
    """Python that gives this same result from the file, or from one of the sample tables."""
    recipe, table = clusters.mapped.recipe, clusters.mapped.table
    options: dict[str, object] = {"clusters": clusters.count, "random_state": recipe.settings.random_state}
    for chosen, default in ((recipe, Recipe()), (recipe.settings, Settings())):
        names = (field.name for field in fields(chosen) if field.name != "settings")
        options |= {n: getattr(chosen, n) for n in names if not np.array_equal(getattr(chosen, n), getattr(default, n))}
    if sample is None:
        start = f"import nnviz\n\ntable = nnviz.read_table({file_name!r}{_arguments(dict(table.corrections))})"
    else:
        start = f"import nnviz\nfrom nnviz.tables.samples import SAMPLES\n\ntable = SAMPLES[{sample!r}].load()"
    return f"{start}\nresult = nnviz.find_clusters(table{_arguments(options)})\nprint(result.labels)\n"


def _arguments(options: dict[str, object]) -> str:
    return "".join(f", {name}={value!r}" for name, value in options.items())


def placed_sentence(placement: LabelledRows) -> str:
    sizes = np.bincount(placement.labels)
    parts = [f"{number}: {amount(size)}" for number, size in enumerate(sizes.tolist()) if number and size]
    sentence = _("Rows in each cluster: {list}.").format(list="; ".join(parts))
    if far := int(np.sum(placement.distances > placement.map_width)):
        warning = ngettext(
            "{count} row lies far outside the map, so its cluster says little. Check its units of measure.",
            "{count} rows lie far outside the map, so their clusters say little. Check their units of measure.",
            far,
        )
        return f"{sentence} {warning.format(count=amount(far))}"
    return sentence
