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

FEW = 12  # different values
THREADS = min(4, pa.cpu_count())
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
    samples = [_sample(column.text) for column in columns]
    evidence = [weigh(sample) for sample in samples]
    votes = Counter(found.mark for found in evidence if found.mark and found.numbers > found.filled / 2)
    usual = fallback if votes["."] == votes[","] else "." if votes["."] > votes[","] else ","

    def typed(column: RawColumn, sample: pa.Array, found: Evidence) -> Column:
        mark = marks.get(column.name) or found.mark or ("," if found.rupiah and not votes else usual)
        return _type_column(column, sample, found, mark, column.name in features)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(typed, columns, samples, evidence)), usual


def _sample(text: pa.ChunkedArray) -> pa.Array:
    """Filled cells from all over a column, however few of them there are."""
    sample = blank_missing(pc.utf8_trim_whitespace(spread_sample(text))).drop_null()
    if len(sample) < 50 and len(text) > 1000 and text.null_count < len(text):
        return spread_sample(blank_missing(pc.utf8_trim_whitespace(text)).drop_null())
    return sample


def _type_column(column: RawColumn, sample: pa.Array, found: Evidence, mark: str, wanted: bool) -> Column:
    stored = np.zeros(0, dtype=bool) if column.stored is None else ~np.isnan(column.stored)
    like_numbers = found.numbers + stored.sum()
    if found.numbers < len(sample):  # compiling these patterns takes longer than reading 10,000 numbers
        if len(sample) > stored.sum() and matches(sample, _DATE).mean() > _NUMERIC_SHARE:
            return Column(column.name, column.named, _text(column), dates=True)
        like_numbers += matches(sample, _DAMAGED_NUMBER).sum()
    if like_numbers < max(found.filled / 2, min(1, len(sample))) or (_holds_codes(sample) and not wanted):
        return Column(column.name, column.named, _text(column))

    values, bad = to_numbers(column.text, mark, mixed=found.mixed and bool(found.either) and mark == found.mark)
    if column.stored is not None:
        values[stored] = column.stored[stored]
    infinite = np.isinf(values)
    values[infinite] = np.nan
    odd = np.flatnonzero(bad | infinite)
    odd_cells = {int(row): column.text[row].as_py().strip()[:60] for row in (*odd[:5], *odd[-5:])}
    note = None
    if len(odd):
        facts = {"name": column.name, "count": len(odd), "cell": odd_cells[odd[0]], "row": int(odd[0]) + 1}
        good, wrong = np.isfinite(values).sum(), bad.sum()
        if good < 2 * wrong or wrong > max(1, (good + wrong) * (1 - _NUMERIC_SHARE)):
            text = _text(column)
            damaged = text.nunique() > FEW  # with few values, such as 1, 2 and 3+, it is a category
            if not (damaged and wanted and good):
                note = Message(
                    "“{name}” isn't read as numbers, because of cells such as “{cell}” in row {row} ({count} in all).",
                    **facts,
                )
                return Column(column.name, column.named, text, damaged=damaged, note=note)
        note = Message(
            "In “{name}”, cells that aren't numbers count as missing, such as “{cell}” in row {row} ({count} in all).",
            **facts,
        )
    elif found.point and found.comma:
        note = Message("“{name}” has both decimal points and commas. Each cell is read as written.", name=column.name)
    return Column(
        column.name,
        column.named,
        pd.Series(values, copy=False),
        integers=not matches(sample, rf"[{mark}]\d").any() and is_whole(values),
        mark=mark if found.numbers else None,
        either=None if found.mark else found.either,
        odd_cells=odd_cells,
        note=note,
    )


def is_whole(values: np.ndarray | pd.Series) -> bool:
    return not (np.abs(values - np.rint(values)) > 0).any()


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
