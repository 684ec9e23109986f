"""What a report says, from the data to the limits of the result. The findings have a file of their own."""

from collections.abc import Sequence
from pathlib import PurePath

from nnviz.clusters.account import method_paragraphs, references
from nnviz.clusters.description import method
from nnviz.clusters.description.code import reproducing_code
from nnviz.clusters.description.columns import left_out, numeric_columns, trained_columns
from nnviz.clusters.description.moves import row_names
from nnviz.clusters.description.profiles import worst_fitting
from nnviz.clusters.description.summary import (
    cluster_title,
    headline,
    listed,
    set_aside_notes,
    wild_value_notes,
)
from nnviz.clusters.description.tables import INDEX_TITLES, indices_table, rivals_table
from nnviz.clusters.find import Clustering
from nnviz.i18n import _
from nnviz.reports import findings
from nnviz.reports.document import Document, Equation, Heading, aligned
from nnviz.reports.findings import MOST_COLUMNS, add_figure
from nnviz.tables.samples import SAMPLES
from nnviz.wording import amount

WORST_ROWS = 5
MOST_READING_NOTES = 20


def report(result: Clustering, file_name: str | None, sample: str | None = None) -> Document:
    """`file_name` is the table's file, or `sample` the key of a sample table."""
    source = _(SAMPLES[sample].title) if sample else PurePath(file_name or "").name
    document = Document(_("Cluster analysis with a self-organizing map"), source)
    opening = _("A self-organizing map grouped the rows of the table by how alike they are.")
    document.say(opening, headline(result), _sizes(result), result.trust.verdict)
    _data(document, result, sample)
    _method(document, result)
    _number_of_clusters(document, result)
    findings.add_map(document, result)
    findings.add_clusters(document, result)
    _limits(document, result)
    document.blocks.append(Heading(_("References"), 1))
    document.each("reference", sorted({*method.MAP_REFERENCES, *references(result)}, key=str.casefold))
    document.blocks.append(Heading(_("The same result in Python"), 1))
    document.each("code", [reproducing_code(result, file_name, sample).strip()])
    return document


def _sizes(result: Clustering) -> str:
    sizes = [f"{cluster_title(result, number)}, {each.size_text}" for number, each in enumerate(result.profiles, 1)]
    return _("They are: {list}.").format(list="; ".join(sizes)) if result.count > 1 else ""


def _data(document: Document, result: Clustering, sample: str | None) -> None:
    mapped, table = result.mapped, result.mapped.table
    document.section(_("The data"))
    facts = {"rows": amount(len(mapped.winners)), "all_rows": amount(len(table.frame))}
    facts |= {"columns": amount(len(trained_columns(mapped))), "all_columns": amount(len(table.roles))}
    used = _("The analysis uses {rows} of the table's {all_rows} rows, and {columns} of its {all_columns} columns.")
    credit = _("Data: {credit}").format(credit=_(SAMPLES[sample].credit)) if sample else ""
    document.say(credit, *(step.words for step in table.steps), used.format(**facts))
    if notes := [*set_aside_notes(table), *table.notes[:MOST_READING_NOTES]]:
        document.say(_("In reading and preparing the table:"), style="lead")
        document.each("bullet", notes)
    if reasons := left_out(mapped):
        document.table(
            _("Columns that were not trained on"),
            _("{label} lists the columns that the map did not see. Some of them still name or describe the rows."),
            [_("Columns"), _("Reason")],
            [[listed(names), reason] for reason, names in reasons.items()],
            words=(0, 1),
        )
    if numeric_columns(mapped):
        findings.add_overall_statistics(document, result)


def _method(document: Document, result: Clustering) -> None:
    mapped = result.mapped
    document.section(_("Method"))
    document.subsection(_("Scaling"))
    scaling = method.scaling_table(mapped)
    lead = _("After the treatment in {label}, each value x becomes (x − centre) / divisor.")
    lead += " " + method.scaling_sentences(mapped)
    lines = [
        [column, how, amount(centre, 5), amount(spread, 5), amount(blanks)]
        for column, how, centre, spread, blanks in scaling.head(MOST_COLUMNS).itertuples(index=False)
    ]
    note = _("These are the first {shown} of {count} columns. The workbook has them all.")
    note = note.format(shown=len(lines), count=amount(len(scaling))) if len(scaling) > len(lines) else ""
    document.table(_("Columns trained on, and their scaling"), lead, list(scaling), lines, words=(0, 1), note=note)

    document.subsection(_("Training the map"))
    words, formula = method.update_rule(mapped)
    document.say(method.map_sentences(mapped), words, style="lead")
    document.blocks.append(Equation(formula))
    lead = method.schedule_sentences(mapped) + " " + _("{label} gives every setting of this run.")
    document.table(_("Settings"), lead, [_("Setting"), _("Value")], method.settings_lines(result), words=(0, 1))

    document.subsection(_("From the map to clusters"))
    document.each("body", method_paragraphs(result))


def _number_of_clusters(document: Document, result: Clustering) -> None:
    document.section(_("The number of clusters"))
    chosen = _("The analyst chose {count}.").format(count=result.count) if result.count != result.suggested else ""
    document.say(result.why, chosen)
    indices = indices_table(result)
    if indices.empty:
        return
    counts = result.indices.index.tolist()
    best = {key: count for key, count in result.best_counts.items() if count in counts}
    document.table(
        _("Indices for each number of clusters"),
        _(
            "{label} compares the numbers of clusters. Higher is better for the silhouette, Calinski–Harabasz, Dunn "
            "and stability, and lower is better for Davies–Bouldin and connectivity. The sum of squares within "
            "clusters tends to fall as clusters are added, so it is read for its bend."
        ),
        list(indices),
        _number_lines([list(map(str, counts))], indices.iloc[:, 1:].to_numpy(float).T.tolist()),
        words=(),
        strong={(counts.index(best[key]), place) for place, key in enumerate(INDEX_TITLES, 1) if key in best},
        note=_("Each index's best is in bold."),
    )
    add_figure(document, result, "indices", _("{label} plots the same indices."))
    if result.count > 1:
        rivals = rivals_table(result)
        document.table(
            _("Other methods on the same rows"),
            _(
                "{label} sets the result beside k-means and Ward's method, on the same scaled rows and with the same "
                "number of clusters. Agreement is the adjusted Rand index: 1 is perfect and 0 is chance."
            ),
            list(rivals),
            _number_lines([rivals.iloc[:, 0].tolist()], rivals.iloc[:, 1:].to_numpy(float).T.tolist()),
        )


def _number_lines(texts: list[list[str]], columns: Sequence[Sequence[float]]) -> list[tuple[str, ...]]:
    """Each column of numbers is given its own decimals."""
    largest = [max((abs(value) for value in column if value == value), default=0) for column in columns]
    written = [aligned(column, 0.5 if 0.1 < size < 10 else size) for column, size in zip(columns, largest, strict=True)]
    return list(zip(*texts, *written, strict=True))


def _limits(document: Document, result: Clustering) -> None:
    mapped = result.mapped
    document.section(_("Limits of the result"))
    document.say(result.trust.verdict)
    general = [
        _("The clusters depend on the columns chosen and on their scaling. Other columns would give other clusters."),
        _(
            "The clusters were made to differ in the columns trained on, so a significance test of those differences "
            "would prove nothing. They describe these rows, and show no cause."
        ),
    ]
    if result.names:
        general.append(_("The clusters' names were given by the analyst, and are relative to the rows of this table."))
    document.each("bullet", [*result.trust.reasons, *wild_value_notes(mapped), *general])
    worst, placed = worst_fitting(mapped, WORST_ROWS), result.placement
    titles = [cluster_title(result, number) for number in placed.labels[worst]]
    lead = _("{label} lists the rows that lie farthest from their neurons. They may be unusual cases, or slips.")
    lines = _number_lines([row_names(mapped.table, worst), titles], [placed.distances[worst].tolist()])
    document.table(_("Rows that fit worst"), lead, [_("Row"), _("Cluster"), _("Distance")], lines, words=(0, 1))
