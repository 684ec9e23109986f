"""From a table's columns as they were found to a Table: their types, meanings and roles, and the rows set aside."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from nnviz.i18n import N_, Message
from nnviz.tables.columns import CellCorrections, Column, RawColumn, type_columns
from nnviz.tables.corrections import chosen_columns, chosen_roles, chosen_rows, decimal_marks, still_valid
from nnviz.tables.meanings import lost_thousands, missing_codes
from nnviz.tables.notes import excerpt, fold, quoted
from nnviz.tables.roles import TEXT, Verdict, assign_roles, possible_dates
from nnviz.tables.scales import MOST_ANSWERS, scale_of
from nnviz.tables.table import Reading, Role, Table
from nnviz.tables.totals import SUM, find_totals

BLANK, OVERLONG = Message("It has no values."), Message("It has more cells than the other rows.")
_ROW_NOTES = {
    BLANK: N_("Rows with no values are set aside, such as row {row} ({count} in all)."),
    OVERLONG: N_("Rows with more cells than the others are set aside, such as row {row} ({count} in all)."),
    SUM: N_("Rows that equal the sum of the others are set aside, such as row {row} ({count} in all)."),
}
_SCALE = N_("In {names}, words on a scale count as numbers in their order, such as: {steps}.")
_OFF_SCALE = N_("In {names}, answers that aren't on the scale count as missing, such as “{cell}” ({count} in all).")
_CODES = N_(
    "In {names}, {codes} lies far from all other values, so it is taken for a code and counts as missing "
    "({count} in all)."
)
_THOUSANDS = N_("In {names}, {stored} stands among whole amounts, so it is read as {value} ({count} in all).")


@dataclass(frozen=True)
class Found:
    """What a file or a frame holds, before its cells are understood."""

    columns: list[Column | RawColumn]
    count: int  # of rows
    reading: Reading
    load_cells: Callable[[], pd.DataFrame]
    notes: tuple[Message, ...] = ()
    set_aside: Mapping[int, Message] = field(default_factory=dict)
    index_names: tuple[str, ...] = ()
    source_rows: np.ndarray | None = None
    source_columns: np.ndarray | None = None


def build_table(found: Found, corrections: dict[str, Any], reader: Callable[..., Table], *, forgiving: bool) -> Table:
    names = [column.name for column in found.columns]
    corrections = still_valid(corrections, names, found.count) if forgiving else corrections
    chosen = chosen_roles(corrections.get("roles"), names)
    as_written = chosen_columns(corrections.get("as_written"), names)
    wanted = {name for name, role in chosen.items() if role is Role.FEATURE}
    marks = decimal_marks(corrections.get("decimal"), names)
    choices = CellCorrections(marks, wanted, corrections.get("not_detected"), as_written)
    # Spreadsheets write semicolons where the comma is the decimal mark.
    columns, usual = type_columns(found.columns, "," if found.reading.separator == ";" else ".", choices)
    columns = [_with_scale(column) for column in columns]

    verdicts = assign_roles([column for column in columns if column.name not in found.index_names])
    verdicts |= dict.fromkeys(found.index_names, Verdict(Role.NAME, TEXT))
    verdicts |= {name: Verdict(role) for name, role in chosen.items() if role is not verdicts[name].role}
    roles = {name: verdicts[name].role for name in names}
    columns = [
        _as_feature(column) if roles[column.name] is Role.FEATURE and column.name not in as_written else column
        for column in columns
    ]
    features = [column for column in columns if roles[column.name] is Role.FEATURE]

    set_aside = {**_blank_rows(features, found.count), **found.set_aside, **find_totals(columns)}
    by_hand = chosen_rows(corrections.get("set_aside"), found.count)
    row_notes = [*_notes_on_rows({row: reason for row, reason in set_aside.items() if row not in by_hand})]
    for row, aside in by_hand.items():
        if aside:
            set_aside.setdefault(row, Message("You set it aside."))
        else:
            set_aside.pop(row, None)
    frame = pd.DataFrame({column.name: column.data for column in columns}, copy=False)
    notes = [*found.reading.notes, *found.notes, *(note for column in columns for note in column.notes)]
    notes += possible_dates(column for column in features if column.numeric and column.name not in chosen)
    notes += [*_notes_on_roles(columns, roles, chosen), *row_notes]
    reading = replace(
        found.reading,
        decimal={column.name: column.mark for column in columns if column.mark},
        usual_decimal=corrections["decimal"] if isinstance(corrections.get("decimal"), str) else usual,
        ambiguous=tuple(column.name for column in columns if column.ambiguous),
        percent=tuple(column.name for column in columns if column.percent),
        not_detected=next((column.not_detected for column in columns if column.not_detected is not None), None),
    )
    return Table(
        frame,
        roles,
        dict(sorted(set_aside.items())),
        fold(notes),
        reading,
        corrections,
        found.load_cells,
        reader,
        reasons={name: verdict.reason for name, verdict in verdicts.items() if verdict.reason},
        scales={column.name: column.scale for column in features if column.scale and column.numeric},
        interpreted=frozenset(column.name for column in columns if column.interpreted),
        undetected={column.name: column.undetected for column in columns if column.undetected},
        source_rows=found.source_rows,
        source_columns=found.source_columns,
    )


def _with_scale(column: Column) -> Column:
    if column.numeric or column.dates or column.values.head(200).nunique() > MOST_ANSWERS:
        return column
    answers = column.values.value_counts(sort=False)
    return replace(column, scale=scale_of(dict(answers.items()))) if len(answers) <= MOST_ANSWERS else column


def _as_feature(column: Column) -> Column:
    """Guesses that only what is trained on needs, so that an ID of 9999 stays. `as_written` turns them off."""
    if column.scale:
        return _scaled(column, column.scale)
    return _with_thousands(_without_codes(column)) if column.numeric else column


def _changed(column: Column, data: np.ndarray, sentence: str, **facts: Any) -> Column:
    note = Message(sentence, names=quoted(column.name), **facts)
    return replace(column, data=data, interpreted=True, notes=(*column.notes, note))


def _scaled(column: Column, scale: Mapping[str, float]) -> Column:
    data = column.values.map(scale).to_numpy(dtype=float)
    off = column.values[np.isnan(data)].dropna()
    scaled = _changed(column, data, _SCALE, steps=", ".join(f"{word} = {number:g}" for word, number in scale.items()))
    return _changed(scaled, data, _OFF_SCALE, cell=excerpt(off.iloc[0]), count=len(off)) if len(off) else scaled


def _without_codes(column: Column) -> Column:
    if not (codes := missing_codes(column.data, *column.extent, column.words)):
        return column
    is_code, written = np.isin(column.data, codes), quoted(*(f"{code:.12g}" for code in codes))
    return _changed(column, np.where(is_code, np.nan, column.data), _CODES, codes=written, count=int(is_code.sum()))


def _with_thousands(column: Column) -> Column:
    if column.mark and not column.half_stored:  # text has kept its thousands
        return column
    if not len(rows := lost_thousands(column.data, column.words, proven=column.half_stored)):
        return column
    data, stored = column.data.copy(), format(column.data[rows[0]], ".3f")
    data[rows] = np.rint(data[rows] * 1000)
    return _changed(column, data, _THOUSANDS, stored=stored, value=int(data[rows[0]]), count=len(rows))


def _blank_rows(features: list[Column], count: int) -> dict[int, Message]:
    blank = np.full(count, bool(features))
    for column in features:
        blank &= column.values.isna().to_numpy()
        if not blank.any():
            break
    return dict.fromkeys(np.flatnonzero(blank).tolist(), BLANK)


def _notes_on_roles(columns: list[Column], roles: Mapping[str, Role], chosen: Mapping[str, Role]) -> Iterator[Message]:
    features = [column for column in columns if roles[column.name] is Role.FEATURE]
    categories = [column.name for column in features if not column.numeric and column.name not in chosen]
    if not features:
        yield Message("The table has no measurements or categories to cluster by, only names, codes, dates or text.")
    elif categories and not any(column.numeric for column in features):
        yield Message("The table has no measurements, so its categories are the features.")
    elif categories:
        yield Message(
            "Most columns hold answers or categories, so these are features too: {names}.", names=quoted(*categories)
        )
    varied = (column for column in columns if column.numeric and column.extent[0] < column.extent[1])
    if spared := [each.name for each in varied if roles[each.name] is not Role.FEATURE and each.name not in chosen]:
        yield Message("Numbers that name or describe rows are not features: {names}.", names=quoted(*spared))


def _notes_on_rows(set_aside: Mapping[int, Message]) -> Iterator[Message]:
    if totals := [str(reason.values["name"]) for reason in set_aside.values() if "name" in reason.values]:
        yield Message("Rows that sum up others are set aside: {names}.", names=quoted(*dict.fromkeys(totals)))
    for reason, sentence in _ROW_NOTES.items():
        if rows := [row for row, given in set_aside.items() if given == reason]:
            yield Message(sentence, row=min(rows) + 1, count=len(rows))
