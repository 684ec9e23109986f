"""Whether a column holds numbers or text, and its values either way."""

import re
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.i18n import N_, Message
from nnviz.tables.grid import spread_sample
from nnviz.tables.marks import Evidence, choose_marks, open_note, weigh
from nnviz.tables.meanings import BELOW_LIMIT, Unusual, as_percent, interpret, without_unit
from nnviz.tables.notes import excerpt, quoted
from nnviz.tables.numbers import (
    BELOW_DETECTION,
    INFINITY,
    NOT_DETECTED,
    OTHER_MARK,
    blank_missing,
    is_gap,
    matches,
    narrow,
    to_numbers,
)
from nnviz.tables.vocabulary import CONCENTRATION, words_of

FEW = 12  # different values
THREADS = min(4, pa.cpu_count())
_NUMERIC_SHARE = 0.8
_DATE = (
    r"^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d{2,4}|\d\d?\.\d\d?\.\d{4}|\d\d?[- ]\pL{3,9}[- ]\d{2,4}"
    r"|\pL{3,9} \d\d?, \d{4})([ T,].*)?$|^\d\d?:\d\d"
)
_CODE = r"^(0\d+|\d{16,}|\+\d{10,})$"  # as a number it would lose a leading zero, its last digits or a phone's +
_DAMAGED_NUMBER = r"^[-+<>~]?\d+([.,]\d+){2,}$|^[-+]?\d[\d.,]* ?[a-zA-Z°]{1,3}$"
_SURE_POINT = re.compile(r"\.(?:\d?|\d{3,})[1-9]\n|\n-?0\.\d")
_GLANCE, _LONG = 80, 20_000  # rows
_ELEMENTS = {"As", "Pb", "Cd", "Hg", "Cu", "Zn", "Fe", "Mn", "Cr", "Ni", "Au", "Ag", "Ca", "Mg", "NO3", "SO4", "PO4"}

_NOT_NUMBERS = N_("Not read as numbers: {names}, because of cells such as “{cell}” in row {row} ({count} in all).")
_ODD_CELLS = N_(
    "In {names}, cells that aren't numbers count as missing, such as “{cell}” in row {row} ({count} in all)."
)
_OTHER_MARK = N_("In {names}, some cells have the other decimal mark, such as “{cell}”. Each is read as written.")


@dataclass(frozen=True)
class RawColumn:
    name: str
    named: bool  # the name is the user's own
    text: pa.ChunkedArray
    stored: np.ndarray | None = None  # the numbers that a workbook stores as numbers, NaN elsewhere
    percent: np.ndarray | None = None  # which of those it shows as percentages
    notes: tuple[Message, ...] = ()  # on what was taken out of its text


@dataclass(frozen=True)
class Column:
    name: str
    named: bool
    data: np.ndarray | pd.Series  # an array for numbers, and a series for all else
    integers: bool = False  # written or stored as whole numbers, as IDs, years and classes are
    dates: bool = False
    damaged: bool = False  # meant as numbers, but too many cells aren't
    mark: str | None = None
    ambiguous: bool = False  # its own cells allow either decimal mark
    percent: bool = False
    half_stored: bool = False  # a spreadsheet stored 116.594 as a number, and left 1.204.331 as text
    interpreted: bool = False  # some cells stand for another value than they show
    not_detected: bool | None = None  # how its ND was read, if it has one
    undetected: Sequence[int] = ()  # the rows that say BDL or ND
    scale: Mapping[str, float] | None = None
    odd_cells: Mapping[int, str] = field(default_factory=dict)  # the first and last cells that aren't numbers
    notes: tuple[Message, ...] = ()

    @property
    def numeric(self) -> bool:
        return isinstance(self.data, np.ndarray)

    @cached_property
    def values(self) -> pd.Series:
        return pd.Series(self.data, copy=False)

    @cached_property
    def words(self) -> str:
        return words_of(self.name) if self.named else ""

    @cached_property
    def extent(self) -> tuple[float, float]:
        """The least and the greatest number, or NaN."""
        return float(np.fmin.reduce(self.data)), float(np.fmax.reduce(self.data))


@dataclass(frozen=True)
class CellCorrections:
    """What the user has said about the cells."""

    marks: Mapping[str, str]
    features: set[str]
    not_detected: bool | None
    as_written: Collection[str]


def type_columns(found: list[Column | RawColumn], fallback: str, choices: CellCorrections) -> tuple[list[Column], str]:
    """The typed columns, and the decimal mark that most of them use."""
    raw = [column for column in found if isinstance(column, RawColumn)]
    # Threads pay only where a column takes longer to read than to hand over.
    with ThreadPoolExecutor(THREADS) as pool:
        each = pool.map if raw and len(raw[0].text) > _LONG else map
        tried = each(partial(_plain, usual=fallback), raw)
        plain = [column for column in tried if column and choices.marks.get(column.name, column.mark) == column.mark]
        typed = {column.name: column for column in plain}
        rest = [column for column in raw if column.name not in typed]
        samples = [_sample(column.text) for column in rest]
        for at, column in enumerate(rest):
            if column.name not in choices.as_written and (bare := without_unit(column.name, column.text, samples[at])):
                rest[at], samples[at] = replace(column, text=bare[0], notes=(bare[1],)), _sample(bare[0])
        evidence = [weigh(sample) for sample in samples]
        names = [words_of(column.name) for column in rest]
        points = sum(column.mark == "." and not column.integers for column in plain)
        marks, usual = choose_marks(names, evidence, fallback, points)
        not_detected = choices.not_detected
        if not_detected is None:
            not_detected = _holds_concentrations([column.name for column in found], samples, evidence)

        def read(column: RawColumn, sample: pa.Array, seen: Evidence, mark: str) -> Column:
            wanted = column.name in choices.features
            return _as_words(column, sample, seen, wanted) or _as_numbers(
                column, sample, seen, choices.marks.get(column.name, mark), wanted, not_detected
            )

        typed |= {column.name: column for column in each(read, rest, samples, evidence, marks)}
    return [column if isinstance(column, Column) else typed[column.name] for column in found], usual


def is_whole(values: np.ndarray | pd.Series) -> bool:
    return not (np.abs(values - np.rint(values)) > 0).any()


def _plain(column: RawColumn, usual: str) -> Column | None:
    """A column that leaves nothing to guess: stored numbers, whole ones, or plain ones that prove the point."""
    if column.stored is not None:
        if column.percent is not None or column.text.null_count < len(column.text):
            return None
        return Column(column.name, column.named, column.stored, integers=is_whole(column.stored))
    glance = column.text.slice(0, _GLANCE).to_pylist()
    first = "\n".join(["", *filter(None, glance), ""])
    has_point = "." in first
    if re.search(r"[^-\d.\n]", first) or (
        len(_SURE_POINT.findall(first)) < 3 if has_point else len(column.text) > _LONG
    ):
        return None
    text = column.text if all(glance) else blank_missing(column.text)
    try:
        numbers = text.cast(pa.float64() if has_point else pa.int64())
    except pa.ArrowInvalid:
        return None
    if not has_point and not numbers.cast(pa.string()).equals(text):  # 007
        return None
    values = np.require(numbers.to_numpy(), float, "W")
    typed = Column(column.name, column.named, values, integers=not has_point, mark="." if has_point else usual)
    return typed if np.abs(typed.extent).max() < (np.inf if has_point else 1e15) else None


def _sample(text: pa.ChunkedArray) -> pa.Array:
    """Filled cells from all over a column, however few of them there are."""
    sample = blank_missing(spread_sample(text)).drop_null()
    if len(sample) < 50 and len(text) > 1000 and text.null_count < len(text):
        return spread_sample(blank_missing(text).drop_null())
    return sample


def _holds_concentrations(names: list[str], samples: list[pa.Array], evidence: list[Evidence]) -> bool:
    """Its names have units such as mg/L or are elements, or some of its cells lie below a detection limit."""
    symbols = {symbol for name in names for symbol in re.split(r"[\W_]+", name)}
    if len(symbols & _ELEMENTS) > 1 or _ELEMENTS.intersection(names) or any(map(CONCENTRATION.search, names)):
        return True
    cells = [sample for sample, seen in zip(samples, evidence, strict=True) if seen.numbers > seen.filled / 2]
    return bool(cells) and bool(matches(pa.concat_arrays(cells), rf"{BELOW_LIMIT} ?0?[.,]|{BELOW_DETECTION}").any())


def _as_words(column: RawColumn, sample: pa.Array, seen: Evidence, wanted: bool) -> Column | None:
    """The column as text, if it holds dates, words, codes, or nothing but bands such as <30 and >30."""
    stored = 0 if column.stored is None else int((~np.isnan(column.stored)).sum())
    like_numbers = seen.numbers + stored
    if seen.numbers < seen.filled:  # compiling these patterns takes longer than reading 10,000 numbers
        if len(sample) > stored and _are_dates(sample):
            return Column(column.name, column.named, _text(column), dates=True)
        like_numbers += matches(sample, _DAMAGED_NUMBER).sum()
    if like_numbers < max(seen.filled / 2, min(1, seen.filled if wanted else len(sample))):
        return Column(column.name, column.named, _text(column))
    if not wanted and (_holds_codes(sample) or (not stored and len(sample) and matches(sample, "^[<>≤≥]").all())):
        return Column(column.name, column.named, _text(column))
    return None


def _are_dates(sample: pa.Array) -> bool:
    return bool(matches(sample, r"\d[-/.:, ]").any() and matches(sample, _DATE).mean() > _NUMERIC_SHARE)


def _holds_codes(sample: pa.Array) -> bool:
    """One stray 05 among ages makes no code, but one 02134 among postcodes of equal length does."""
    coded = matches(sample, _CODE)
    if not coded.any() or matches(sample, "[.,]|^-").any():
        return False
    lengths = pc.unique(pc.utf8_length(sample)).to_pylist()
    return coded.mean() > 0.2 or (len(lengths) == 1 and lengths[0] > 2)


def _as_numbers(
    column: RawColumn, sample: pa.Array, seen: Evidence, mark: str, wanted: bool, not_detected: bool
) -> Column:
    cells = _read_cells(column, mark, mixed=seen.mixed and bool(seen.either) and mark == seen.mark)
    values, name = cells.values, quoted(column.name)
    notes = [open_note(column.name, seen.either or "", mark)] if seen.in_doubt else []
    wrong, odd = _unreadable(cells)
    values[odd] = np.nan
    odd_cells = {int(row): excerpt(column.text[row].as_py()) for row in (*odd[:5], *odd[-5:])}
    if len(odd):
        facts = {"names": name, "count": len(odd), "cell": odd_cells[odd[0]], "row": int(odd[0]) + 1}
        good = int(np.isfinite(values).sum())
        if good < 2 * wrong or wrong > max(1, (good + wrong) * (1 - _NUMERIC_SHARE)):
            text = _text(column)
            damaged = text.nunique() > FEW  # with few values, such as 1, 2 and 3+, it is a category
            if not (damaged and wanted and good):
                return Column(column.name, column.named, text, damaged=damaged, notes=(Message(_NOT_NUMBERS, **facts),))
        notes.append(Message(_ODD_CELLS, **facts))
    if stray := cells.find(rf"^[-+]?\d*[{OTHER_MARK[mark]}]\d+$")[1]:
        notes.append(Message(_OTHER_MARK, names=name, cell=stray))
    has_nd = bool(cells.find(NOT_DETECTED, numbers=False)[1])
    undetected = cells.find(f"{NOT_DETECTED}|{BELOW_DETECTION}", numbers=False)[0].tolist()
    guesses = list(column.notes)
    if len(cells.rows) or len(cells.percent):
        guesses += interpret(cells, not_detected=not_detected)
    return Column(
        column.name,
        column.named,
        values,
        integers=not matches(sample, rf"[{mark}]\d").any() and is_whole(values),
        mark=mark if seen.numbers else None,
        ambiguous=seen.in_doubt,
        percent=len(cells.percent) > 0,
        half_stored=column.stored is not None and mark == "," and seen.grouped and not matches(sample, ",").any(),
        interpreted=bool(guesses),
        not_detected=not_detected if has_nd else None,
        undetected=undetected,
        odd_cells=odd_cells,
        notes=(*notes, *guesses),
    )


def _unreadable(cells: Unusual) -> tuple[int, np.ndarray]:
    """How many cells are neither numbers nor gaps; and their rows, with those of infinities."""
    infinite = np.flatnonzero(np.isinf(cells.values))
    unread = np.isnan(cells.values[cells.rows])
    if not unread.any():
        return 0, infinite
    text = cells.text.filter(unread)
    odd = ~is_gap(text)
    return int((odd & ~matches(text, INFINITY)).sum()), np.union1d(cells.rows[unread][odd], infinite)


def _read_cells(column: RawColumn, mark: str, *, mixed: bool) -> Unusual:
    values, rows = to_numbers(column.text, mark, mixed=mixed)
    if mixed:  # these were read with their mark changed
        rows = np.union1d(rows, np.flatnonzero(matches(column.text, "[.]" if mark == "," else ",")))
    text, percent = pa.array([], pa.string()), rows
    if len(rows):
        text = narrow(pc.utf8_trim_whitespace(column.text.take(rows)).combine_chunks())
        percent = rows[matches(text, "%") & ~np.isnan(values[rows])]
    if column.stored is not None:
        values = np.where(np.isnan(column.stored), values, column.stored)
    if column.percent is not None:
        values[column.percent] = as_percent(values[column.percent])
        percent = np.union1d(percent, np.flatnonzero(column.percent))
    return Unusual(column.name, values, rows, text, percent)


def _text(column: RawColumn) -> pd.Series:
    text = pd.Series(blank_missing(column.text), dtype="str")
    if column.stored is None or np.isnan(column.stored).all():
        return text
    return text.fillna(pd.Series(column.stored).astype("str").str.removesuffix(".0"))
