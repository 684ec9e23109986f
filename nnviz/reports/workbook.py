"""The sheets that follow the labelled table in a workbook."""

import numpy as np
import pandas as pd

from nnviz.clusters.account import method_paragraphs
from nnviz.clusters.description import method, tables
from nnviz.clusters.description.code import reproducing_code
from nnviz.clusters.description.columns import numeric_columns
from nnviz.clusters.description.moves import find_panel, row_names
from nnviz.clusters.description.statistics import category_columns, most_telling, row_clusters
from nnviz.clusters.description.summary import headline, table_lines
from nnviz.clusters.find import Clustering
from nnviz.i18n import _
from nnviz.wording import amount

# Past these, a sheet that repeats every row would make a long table's workbook slow to write and to open.
MOST_MEMBERS = 20_000
MOST_CELLS = 250_000
MOST_MEANS = 40
DIGITS = 5


def sheets(result: Clustering, file_name: str | None = None, sample: str | None = None) -> dict[str, pd.DataFrame]:
    """`file_name` and `sample` are for the code that makes the result again."""
    mapped, omitted = result.mapped, []
    found = {_("Summary"): _summary(result)}
    if numeric_columns(mapped):
        found[_("Statistics")] = tables.statistics_table(result)
    if categories := category_columns(result):
        found[_("Categories")] = tables.shares_table(result, categories)
    found[_("Ranking")] = tables.ranking_table(result)
    if len(mapped.winners) <= MOST_MEMBERS:
        found[_("Members")] = tables.members_table(result)
    else:
        message = _("“{sheet}” is left out above {count} rows. Filter the first sheet by cluster instead.")
        omitted.append(message.format(sheet=_("Members"), count=amount(MOST_MEMBERS)))
    if panel := find_panel(mapped.table):
        found[_("Moves")] = tables.moves_table(result, panel)
    found[_("Indices")] = tables.indices_table(result)
    found = {name: _rounded(frame) for name, frame in found.items()}

    for name, size, make in (
        (_("Scaled rows"), mapped.data.size, _scaled_rows),
        (_("Neuron weights"), mapped.weights.size, _weights),
    ):
        if size <= MOST_CELLS:
            found[name] = make(result)
        else:
            omitted.append(_("“{sheet}” is left out above {count} cells.").format(sheet=name, count=amount(MOST_CELLS)))
    found[_("Scaling")] = method.scaling_table(mapped)
    code = reproducing_code(result, file_name or mapped.table.reading.file, sample)
    return found | {_("Settings"): _settings(result, omitted, code)}


def _summary(result: Clustering) -> pd.DataFrame:
    sizes, totals = tables.sizes_table(result), result.totals
    shown = set(most_telling(result, numeric_columns(result.mapped), MOST_MEANS))
    means = np.array([totals.means(result.unit_labels == number)[0] for number in range(1, result.count + 1)])
    header = _("{column} (mean)")
    columns = {header.format(column=m.column): means[:, i] for i, m in enumerate(totals.measures) if m.column in shown}
    return pd.concat([sizes.iloc[:, :-1], pd.DataFrame(columns), sizes.iloc[:, -1:]], axis=1)


def _scaled_rows(result: Clustering) -> pd.DataFrame:
    mapped = result.mapped
    about = {_("Row"): mapped.positions + 1, _("Member"): row_names(mapped.table, mapped.positions)}
    return _beside(about | {_("Cluster"): row_clusters(result)}, mapped.data, result)


def _weights(result: Clustering) -> pd.DataFrame:
    """On the same scale as the scaled rows. Neurons count from 0, as in the first sheet's column `unit`."""
    mapped, units = result.mapped, np.arange(result.mapped.lattice.units)
    row, column = np.divmod(units, mapped.lattice.cols)
    about = {_("Neuron"): units, _("Map row"): row + 1, _("Map column"): column + 1, _("Cluster"): result.unit_labels}
    return _beside(about | {_("Rows"): mapped.hits}, mapped.weights, result)


def _beside(about: dict[str, object], values: np.ndarray, result: Clustering) -> pd.DataFrame:
    inputs = pd.DataFrame(values, columns=[feature.name for feature in result.mapped.features])
    return pd.concat([pd.DataFrame(about), inputs], axis=1)


def _settings(result: Clustering, omitted: list[str], code: str) -> pd.DataFrame:
    mapped = result.mapped
    texts = {
        _("Result"): [headline(result), result.trust.verdict, result.why, *result.trust.reasons],
        _("The data"): table_lines(mapped),
        _("Method"): [method.scaling_sentences(mapped), *method_paragraphs(result)],
        _("This workbook"): omitted,
        "Python": [line for line in code.splitlines() if line],
    }
    lines = [(title, str(text)) for title, group in texts.items() for text in group]
    return pd.DataFrame([*method.settings_lines(result), *lines], columns=[_("Setting"), _("Value")])


def _rounded(frame: pd.DataFrame) -> pd.DataFrame:
    """To a few significant digits, but two decimals at least: a spreadsheet would show all fifteen."""

    def short(value: float) -> float:
        return round(value, 2) if abs(value) >= 10 ** (DIGITS - 2) else float(f"{value:.{DIGITS}g}")

    return pd.concat(
        [column.map(short) if column.dtype.kind == "f" else column for _name, column in frame.items()], axis=1
    )
