"""Whether a column holds numbers or text, and its values either way."""

from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.i18n import Message
from nnviz.tables.grid import spread_sample
from nnviz.tables.numbers import Evidence, blank_missing, matches, to_numbers, weigh

_NUMERIC_SHARE = 0.8
_DATE = (
    r"^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d{2,4}|\d\d?\.\d\d?\.\d{4}|\d\d?[- ]\pL{3,9}[- ]\d{2,4}"
    r"|\pL{3,9} \d\d?, \d{4})([ T,].*)?$|^\d\d?:\d\d"
)
_CODE = r"^(0\d+|\d{16,})$"  # as a number it would lose a leading zero or its last digits
_DAMAGED_NUMBER = r"^[-+<>~]?\d+([.,]\d+){2,}$|^[-+]?\d[\d.,]* ?[a-zA-Z°]{1,3}$"


@dataclass(frozen=True)
class RawColumn:
    name: str
    named: bool  # the name is the user's own
    text: pa.ChunkedArray
    stored: np.ndarray | None = None  # the numbers that a workbook stores as numbers, NaN elsewhere


@dataclass(frozen=True)
class Column:
    name: str
    named: bool
    values: pd.Series
    integers: bool = False  # written or stored as whole numbers, as IDs, years and classes are
    dates: bool = False
    damaged: bool = False  # meant as numbers, but too many cells aren't
    mark: str | None = None
    either: str | None = None  # a cell that the column's own cells leave open to both marks
    odd_cells: Mapping[int, str] = field(default_factory=dict)  # the first and last cells that aren't numbers
    note: Message | None = None

    @property
    def numeric(self) -> bool:
        return self.values.dtype.kind in "iuf"


def type_columns(
    columns: list[RawColumn], fallback: str, marks: Mapping[str, str], features: set[str]
) -> tuple[list[Column], str]:
    """The typed columns, and the decimal mark that most of them use. `marks` and `features` are the user's choices."""
    evidence = [weigh(_sample(column.text)) for column in columns]
    votes = Counter(found.mark for found in evidence if found.mark and found.numbers > found.filled / 2)
    usual = fallback if votes["."] == votes[","] else "." if votes["."] > votes[","] else ","

    def typed(column: RawColumn, found: Evidence) -> Column:
        mark = marks.get(column.name) or found.mark or ("," if found.rupiah and not votes else usual)
        return _type_column(column, found, mark, column.name in marks, column.name in features)

    with ThreadPoolExecutor(min(4, pa.cpu_count())) as pool:
        return list(pool.map(typed, columns, evidence)), usual


def _sample(text: pa.ChunkedArray) -> pa.Array:
    """Filled cells from all over a column, however few of them there are."""
    sample = blank_missing(pc.utf8_trim_whitespace(spread_sample(text))).drop_null()
    if len(sample) < 50 and len(text) > 1000:
        return spread_sample(blank_missing(pc.utf8_trim_whitespace(text)).drop_null())
    return sample


def _type_column(column: RawColumn, found: Evidence, mark: str, mark_given: bool, wanted: bool) -> Column:
    sample = _sample(column.text)
    stored = np.zeros(0, dtype=bool) if column.stored is None else ~np.isnan(column.stored)
    is_code = not wanted and _holds_codes(sample)
    dates = len(sample) > stored.sum() and matches(sample, _DATE).mean() > _NUMERIC_SHARE
    looks_numeric = found.numbers + stored.sum() + matches(sample, _DAMAGED_NUMBER).sum() >= len(sample) / 2
    if is_code or dates or not looks_numeric:
        return Column(column.name, column.named, _text(column), dates=bool(dates))

    values, bad = to_numbers(column.text, mark, mixed=found.mixed and not mark_given and bool(found.either))
    if column.stored is not None:
        values[stored] = column.stored[stored]
    good, odd = int(np.isfinite(values).sum()), np.flatnonzero(bad)
    odd_cells = {int(row): column.text[row].as_py().strip()[:60] for row in (*odd[:5], *odd[-5:])}
    keep = len(odd) <= max(1, (good + len(odd)) * (1 - _NUMERIC_SHARE)) and good >= 2 * len(odd)
    keep = keep or (wanted and good > 0 and _text(column).nunique() > 12)
    note = None
    if len(odd):
        facts = {"name": column.name, "count": len(odd), "cell": odd_cells[odd[0]], "row": int(odd[0]) + 1}
        if not keep:
            note = Message(
                "“{name}” isn't read as numbers, because of cells such as “{cell}” in row {row} ({count} in all).",
                **facts,
            )
            text = _text(column)
            return Column(column.name, column.named, text, damaged=text.nunique() > 12, note=note)
        note = Message(
            "In “{name}”, cells that aren't numbers count as missing, such as “{cell}” in row {row} ({count} in all).",
            **facts,
        )
    elif found.point and found.comma:
        note = Message("“{name}” has both decimal points and commas. Each cell is read as written.", name=column.name)
    written_whole = not matches(sample, rf"[{mark}]\d").any()
    return Column(
        column.name,
        column.named,
        pd.Series(values, copy=False),
        integers=bool(written_whole and not (np.nan_to_num(values) % 1).any()),
        mark=mark if found.numbers else None,
        either=None if found.mark else found.either,
        odd_cells=odd_cells,
        note=note,
    )


def _holds_codes(sample: pa.Array) -> bool:
    """One stray 05 among ages makes no code, but one 02134 among postcodes of equal length does."""
    coded = matches(sample, _CODE)
    if not coded.any() or matches(sample, "[.,]").any():
        return False
    lengths = pc.unique(pc.utf8_length(sample)).to_pylist()
    return coded.mean() > 0.2 or (len(lengths) == 1 and lengths[0] > 2)


def _text(column: RawColumn) -> pd.Series:
    text = pd.Series(blank_missing(pc.utf8_trim_whitespace(column.text)), dtype="str")
    if column.stored is None:
        return text
    return text.fillna(pd.Series(column.stored).astype("str").str.removesuffix(".0"))
