"""The parts of a report that show the map and describe the clusters."""

import numpy as np
import pandas as pd

from nnviz.charts.style import shortened
from nnviz.clusters.description import tables
from nnviz.clusters.description.columns import numeric_columns
from nnviz.clusters.description.moves import find_panel, row_names
from nnviz.clusters.description.statistics import category_columns, most_telling, ranking, row_clusters, statistics
from nnviz.clusters.description.summary import agreements, cluster_titles, listed, selection_note
from nnviz.clusters.find import Clustering
from nnviz.i18n import _
from nnviz.reports.document import Document, aligned
from nnviz.reports.figures import FIGURES, caption, scene_of
from nnviz.wording import amount, percent

MOST_COLUMNS = 40
MOST_STATISTICS_LINES = 120
MOST_CATEGORY_COLUMNS, MOST_CATEGORY_VALUES = 8, 6
MOST_MEMBERS = 600  # enough for every district of Indonesia
MEMBERS_OF_A_LONG_TABLE, LONGEST_MEMBER = 20, 80


def add_figure(document: Document, result: Clustering, name: str, lead: str, *more: str) -> None:
    if FIGURES[name].applies(result):
        document.figure(_(FIGURES[name].title), scene_of(result, name), lead, caption(name), *more)


def add_overall_statistics(document: Document, result: Clustering) -> None:
    found, note = _statistics(result, MOST_COLUMNS)
    document.table(
        _("Descriptive statistics"),
        _("{label} describes the rows that were used, in each column's own units."),
        [_("Column"), *map(_, tables.STATISTIC_TITLES.values())],
        [[column, *_figures(lines, 0)] for column, lines in found.items()],
        note=note,
    )


def _statistics(result: Clustering, most: int) -> tuple[dict[str, pd.DataFrame], str]:
    """For each of the most telling columns, a line for all rows and one for each cluster."""
    numeric = numeric_columns(result.mapped)
    shown = most_telling(result, numeric, most)
    found = statistics(result, shown)
    return {column: found.loc[column] for column in shown}, selection_note(len(shown), len(numeric))


def _figures(lines: pd.DataFrame, cluster: int) -> list[str]:
    count, *others = lines.loc[cluster, list(tables.STATISTIC_TITLES)]
    return [amount(count), *aligned(others, lines.loc[0, "deviation"])]


def add_map(document: Document, result: Clustering) -> None:
    mapped = result.mapped
    document.section(_("The map"))
    errors = _(
        "The final quantization error, the mean distance from a row to its winner, is {quantization}. The topographic "
        "error, the share of rows whose two best neurons don't touch (Kiviluoto, 1996), is {topographic}."
    ).format(quantization=amount(mapped.quantization_error), topographic=percent(mapped.topographic_error))
    add_figure(document, result, "training", _("{label} follows the training."), errors)
    add_figure(document, result, "map", _("{label} shows the trained map, with dark lines between the clusters."))
    won = _("Of the {units} neurons, {used} win rows, and the fullest wins {most}.").format(
        units=amount(mapped.lattice.units), used=amount((mapped.hits > 0).sum()), most=amount(mapped.hits.max())
    )
    add_figure(document, result, "counts", _("{label} counts the rows."), won)
    add_figure(document, result, "u_matrix", _("{label} is the U-matrix (Ultsch & Siemon, 1990)."))
    add_figure(document, result, "fans", _("{label} draws each neuron's weights as a fan."))
    add_figure(document, result, "planes", _("{label} gives the weights in the columns' own units."))


def add_clusters(document: Document, result: Clustering) -> None:
    if result.count == 1:
        return
    document.section(_("The clusters"))
    document.subsection(_("Profiles"))
    _sizes(document, result)
    if numeric_columns(result.mapped):
        _means(document, result)
    add_figure(document, result, "profiles", _("{label} compares the clusters on one scale."))
    _shares(document, result)
    document.say(*(agreement.sentence for agreement in agreements(result)))
    document.subsection(_("What tells them apart"))
    ranked = ranking(result)["explained"]
    best = _("The most telling is {column}, at {share}.").format(
        column=listed(ranked.index[:1]), share=percent(ranked.iloc[0])
    )
    lead = _(
        "{label} ranks the columns by the share of their variation that lies between the clusters: η² for numbers, as "
        "the map saw them, and Goodman and Kruskal's τ for categories."
    )
    add_figure(document, result, "ranking", lead, best)
    if numeric_columns(result.mapped):
        add_figure(document, result, "spread", _("{label} shows how far the clusters overlap."))
        _statistics_by_cluster(document, result)
    _members(document, result)
    _moves(document, result)


def _sizes(document: Document, result: Clustering) -> None:
    lines = [
        [_numbered(result, number), amount(each.size), percent(each.share), each.sentence(each.traits, "\n")]
        for number, each in enumerate(result.profiles, 1)
    ]
    lead = _("{label} gives each cluster's size, and the columns in which its mean differs most from the overall mean.")
    header = [_("Cluster"), _("Rows"), _("Share of rows"), _("What sets it apart")]
    note = _("The clusters are numbered by their mean in {column}, the lowest first.")
    note = note.format(column=listed([result.order])) if result.order else ""
    document.table(_("The clusters and their traits"), lead, header, lines, words=(0, 3), note=note)


def _numbered(result: Clustering, number: int) -> str:
    return f"{number}. {result.name_of(number)}" if result.names else str(number)


def _means(document: Document, result: Clustering) -> None:
    found, note = _statistics(result, MOST_COLUMNS)
    means = [lines["mean"].to_numpy() for lines in found.values()]
    document.table(
        _("Mean of each column in each cluster"),
        _("{label} gives the means in full."),
        [_("Column"), *cluster_titles(result), _("Overall")],
        [
            [column, *aligned(np.roll(lines["mean"], -1).tolist(), lines.loc[0, "deviation"])]
            for column, lines in found.items()
        ],
        strong={(line, int(np.nan_to_num(each[1:], nan=-np.inf).argmax()) + 1) for line, each in enumerate(means)},
        note=" ".join([_("The highest mean of each column is in bold."), note]).strip(),
    )


def _shares(document: Document, result: Clustering) -> None:
    columns = category_columns(result)
    shown = most_telling(result, columns, MOST_CATEGORY_COLUMNS)
    shares = tables.shares_table(result, shown, MOST_CATEGORY_VALUES)
    if shares.empty:
        return
    lines = [[column, value, *aligned(figures, 10)] for column, value, *figures in shares.itertuples(index=False)]
    note = _("Up to {count} values of a column are shown, the commonest first.").format(count=MOST_CATEGORY_VALUES)
    document.table(
        _("Categories in each cluster"),
        _("{label} gives the percentage of each cluster's rows that fall in each category."),
        list(shares),
        _without_repeats(lines),
        words=(0, 1),
        note=f"{note} {selection_note(len(shown), len(columns))}".strip(),
    )


def _statistics_by_cluster(document: Document, result: Clustering) -> None:
    found, note = _statistics(result, min(MOST_COLUMNS, max(1, MOST_STATISTICS_LINES // result.count)))
    titles = list(enumerate(cluster_titles(result), 1))
    lines = [[column, title, *_figures(each, number)] for column, each in found.items() for number, title in titles]
    document.table(
        _("Descriptive statistics of each cluster"),
        _("{label} gives each cluster's statistics, in the columns' own units."),
        [_("Column"), _("Cluster"), *map(_, tables.STATISTIC_TITLES.values())],
        _without_repeats(lines),
        words=(0, 1),
        note=note,
    )


def _without_repeats(lines: list[list[str]]) -> list[list[str]]:
    """An empty first cell continues the one above it."""
    before = [None, *(line[0] for line in lines)]
    return [["" if first == above else first, *rest] for above, (first, *rest) in zip(before, lines, strict=False)]


def _members(document: Document, result: Clustering) -> None:
    mapped, clusters, lines = result.mapped, row_clusters(result), []
    is_whole = len(clusters) <= MOST_MEMBERS
    for number in range(1, result.count + 1):
        positions = mapped.positions[clusters == number]
        shown = positions if is_whole else positions[:MEMBERS_OF_A_LONG_TABLE]
        names = [shortened(name, LONGEST_MEMBER) for name in row_names(mapped.table, shown)]
        text = ("; " if any("," in name for name in names) else ", ").join(names)
        if more := len(positions) - len(shown):
            text = _("{list} and {count} more").format(list=text, count=amount(more))
        lines.append([_numbered(result, number), amount(len(positions)), text])
    note = _("A report lists all members of up to {count} rows. The exported table gives every row's cluster.")
    document.subsection(_("Members"))
    document.table(
        _("Members of each cluster"),
        _("{label} lists the members, in the order of the table."),
        [_("Cluster"), _("Rows"), _("Members")],
        lines,
        words=(0, 2),
        note="" if is_whole else note.format(count=MOST_MEMBERS),
    )


def _moves(document: Document, result: Clustering) -> None:
    if panel := find_panel(result.mapped.table):
        moves = tables.moves_table(result, panel)
        document.subsection(_("Moves between clusters"))
        document.table(
            _("Moves between clusters"),
            _("{label} counts how often a name moved from one period to its next. On the diagonal, it stayed."),
            list(moves),
            [[title, *map(amount, counts)] for title, *counts in moves.itertuples(index=False)],
            strong={(line, line + 1) for line in range(result.count)},
        )
