"""Cells that mean something other than the number they show: limits, flags, units and codes for missing.

Each rule changes the values that it knows about, and returns its note.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.i18n import N_, Message
from nnviz.tables.notes import excerpt, quoted
from nnviz.tables.numbers import BELOW_DETECTION, CURRENCY, FLAG, NOT_DETECTED, is_gap, is_number, matches
from nnviz.tables.vocabulary import PRICE, TYPED_UNIT, is_whole_amount
from nnviz.wording import Amount

BELOW_LIMIT = r"^[<≤]"
_NINES = {10**digits - less for digits in range(3, 10) for less in (1, 0.1, 0.01)}
_LONG_CODES = _NINES | {888, 8888, 88888, 7777, 998, 9998, 99998, 999.25}
_SHORT_CODES = {77, 88, 98, 99}  # only beside ratings
_CODES = _LONG_CODES | _SHORT_CODES | {-code for code in _LONG_CODES} | {-9, -99, -99.9, -99.99, -32768}
_FAR, _FAR_FOR_A_PRICE, _HIGHEST_RATING = 3, 200, 10
_SAME_CURRENCY = {"idr": "rp", "usd": "$", "us$": "$", "eur": "€", "gbp": "£"}
_WITH_UNIT = re.compile(rf"^-?\d[\d.,]* ?({TYPED_UNIT})$", re.MULTILINE)

_FLAGS = N_("In {names}, letters after a number are dropped, as in “{cell}” ({count} in all).")
_BRACKETS = N_("In {names}, a number in brackets, such as “{cell}”, is read as negative ({count} in all).")
_NO_DATA = N_(
    "In {names}, “{cell}” is read as “no data”, and counts as missing ({count} in all). If it means “not "
    "detected”, correct the reading, and it counts as half the column's least value."
)
_NOT_DETECTED = N_(
    "In {names}, “{cell}” is read as “not detected”, and counts as half the column's least value ({count} in "
    "all). If it means “no data”, correct the reading, and it counts as missing."
)
_BELOW_DETECTION = N_("In {names}, “{cell}” counts as half the column's least value ({count} in all).")
_BELOW = N_("In {names}, a value below a limit counts as half the limit: “{cell}” is {value} ({count} in all).")
_ABOVE = N_("In {names}, a value above a limit, such as “{cell}”, counts as the limit ({count} in all).")


@dataclass(frozen=True)
class Unusual:
    """A column's values, and those of its cells that aren't plain numbers."""

    name: str
    values: np.ndarray  # the rules change these in place
    rows: np.ndarray
    text: pa.Array
    percent: np.ndarray  # the rows shown as percentages

    def find(self, pattern: str, *, numbers: bool = True) -> tuple[np.ndarray, str]:
        """The rows of the matching cells, and the first of those cells."""
        if not len(self.rows):  # compiling a pattern takes longer than reading a short column
            return self.rows, ""
        found = matches(self.text, pattern) & (np.isfinite(self.values[self.rows]) == numbers)
        return self.rows[found], excerpt(self.text[int(found.argmax())].as_py()) if found.any() else ""

    def note(self, sentence: str, found: tuple[np.ndarray, str], **values: Amount) -> Message | None:
        rows, cell = found
        return Message(sentence, names=quoted(self.name), cell=cell, count=len(rows), **values) if len(rows) else None


def interpret(cells: Unusual, *, not_detected: bool) -> Iterator[Message]:
    notes = (
        _mixed_percentages(cells),
        _mixed_currencies(cells),
        cells.note(_FLAGS, cells.find(FLAG)),
        cells.note(_BRACKETS, cells.find(r"^\(.*\)$")),
        _undetected(cells, not_detected),  # before the limits are halved, since a limit may be the least value
        _below_detection(cells),
        _below_a_limit(cells),
        cells.note(_ABOVE, cells.find("^[>≥]")),
    )
    return filter(None, notes)


def _mixed_percentages(cells: Unusual) -> Message | None:
    """Beside 12%, 0.15 is a share if it is then nearer to the percentages."""
    if not len(cells.percent):
        return None
    others = np.nan_to_num(cells.values) != 0
    others[cells.percent] = False
    if not others.any():
        return None
    sizes, example = np.abs(cells.values[others]), Amount(cells.values[others][0], 6)
    if sizes.max() <= 1 and np.median(np.abs(cells.values[cells.percent])) > 10 * np.median(sizes):
        cells.values[others] = as_percent(cells.values[others])
        return Message(
            "In {names}, percentages are mixed with shares, so {value} is read as {percent}%.",
            names=quoted(cells.name),
            value=example,
            percent=Amount(example.value * 100, 6),
        )
    return Message(
        "In {names}, only some cells have a percent sign. The others, such as {value}, count as percentages too.",
        names=quoted(cells.name),
        value=example,
    )


def as_percent(shares: np.ndarray) -> np.ndarray:
    """Rounded, so that 0.07 becomes the 7 that a text file has, and not 7.000000000000001."""
    return np.round(shares * 100, 12)


def _mixed_currencies(cells: Unusual) -> Message | None:
    amounts = cells.text.filter(np.isfinite(cells.values[cells.rows]))
    written = pc.unique(pc.struct_field(pc.extract_regex(amounts, f"(?P<sign>{CURRENCY})"), "sign")).drop_null()
    signs = {_SAME_CURRENCY.get(key := sign.lower().rstrip("."), key): sign for sign in written.to_pylist()}
    if len(signs) < 2:
        return None
    return Message(
        "In {names}, currencies are mixed ({signs}), and nothing is converted. Put the amounts in one currency.",
        names=quoted(cells.name),
        signs=quoted(*signs.values()),
    )


def _undetected(cells: Unusual, not_detected: bool) -> Message | None:
    found = cells.find(NOT_DETECTED, numbers=False)
    if not not_detected:
        return cells.note(_NO_DATA, found)
    _halve_the_least(cells, found[0])
    return cells.note(_NOT_DETECTED, found)


def _below_detection(cells: Unusual) -> Message | None:
    found = cells.find(BELOW_DETECTION, numbers=False)
    _halve_the_least(cells, found[0])
    return cells.note(_BELOW_DETECTION, found)


def _halve_the_least(cells: Unusual, rows: np.ndarray) -> None:
    if len(rows):
        measured = cells.values > 0
        measured[cells.rows[matches(cells.text, f"{NOT_DETECTED}|{BELOW_DETECTION}")]] = False
        cells.values[rows] = cells.values[measured].min() / 2 if measured.any() else np.nan


def _below_a_limit(cells: Unusual) -> Message | None:
    rows, cell = cells.find(rf"{BELOW_LIMIT}.*\d")
    if not len(rows):
        return None
    cells.values[rows] = np.minimum(cells.values[rows] / 2, cells.values[rows])  # half of <−5 would lie above it
    return cells.note(_BELOW, (rows, cell), value=Amount(cells.values[rows[0]], 6))


def without_unit(name: str, text: pa.ChunkedArray, sample: pa.Array) -> tuple[pa.ChunkedArray, Message] | None:
    """65 kg as 65, if the column has one unit and is then numbers. Bands such as "1-2 years" are not."""
    if not matches(sample, "[^-0-9.,]").any():
        return None
    units = {unit.lower(): unit for unit in _WITH_UNIT.findall("\n".join(sample[:200].to_pylist()))}
    if len(units) != 1:
        return None
    (unit,) = units.values()
    pattern = rf"(?i)^\s*(-?\d[\d.,]*) ?{unit}\s*$"
    bare = pc.replace_substring_regex(sample, pattern, r"\1")
    if (is_number(bare) | is_gap(bare)).mean() < 0.9:
        return None
    note = Message("In {names}, the unit after a number is dropped: {units}.", names=quoted(name), units=quoted(unit))
    return pc.replace_substring_regex(text, pattern, r"\1"), note


def lost_thousands(values: np.ndarray, words: str, *, proven: bool) -> np.ndarray:
    """The rows where a spreadsheet took a count typed as 1.613 for a fraction, and left 950 beside it as it was.

    It is `proven` where the column also has a cell such as 1.204.331, which no spreadsheet takes for a fraction.
    """
    nowhere = np.zeros(0, dtype=int)
    if not (proven or (is_whole_amount(words) and 100 <= np.fmax.reduce(values) < 1000)):
        return nowhere
    rows = np.flatnonzero(values % 1 > 0)
    thousands = np.round(values[rows] * 1000, 6)
    if not len(rows) or thousands.min() < 1000 or thousands.max() >= 1e6 or (thousands % 1 > 0).any():
        return nowhere
    # Among measurements with three decimals, one in a thousand is whole.
    among_whole = ((values % 1 == 0) & (values >= 100)).sum() > 0.02 * len(rows)
    return rows if proven or (among_whole and np.mean(thousands % 10 > 0) >= 0.6) else nowhere


def missing_codes(values: np.ndarray, low: float, high: float, words: str) -> list[float]:
    """Values such as −999 and 8888 at either end of a column, far from all its others."""
    if low not in _CODES and high not in _CODES:
        return []
    distinct = np.unique(values[~np.isnan(values)])
    is_suspect = np.isin(distinct, list(_CODES))
    ordinary = np.flatnonzero(~is_suspect)
    if not len(ordinary):
        return [code for code in distinct.tolist() if code <= -999]
    rest = distinct[ordinary[0] : ordinary[-1] + 1]
    codes = []
    # From the inside out, since a 99 that proves to be a value brings 999 nearer.
    for suspect in [*distinct[: ordinary[0]][::-1], *distinct[ordinary[-1] + 1 :]]:
        if _is_code(suspect, rest, int((values == suspect).sum()), words):
            codes.append(float(suspect))
        else:
            rest = np.sort(np.append(rest, suspect))
    return codes


def _is_code(suspect: float, rest: np.ndarray, count: int, words: str) -> bool:
    """`rest` is the column's other values, each once and in order."""
    low, high, whole = rest[0], rest[-1], bool((rest % 1 == 0).all())
    if suspect == -9:
        return bool(whole and low >= 0 and count > 1)
    if suspect < 0:
        return bool(low - suspect > _FAR * (high - low) or (low >= 0 and (suspect <= -999 or count > 1)))
    if len(rest) < 2:
        return False
    is_price = bool(PRICE.search(words)) or np.mean(rest % 10 == 9) > 0.5
    if suspect in _SHORT_CODES:
        return bool(whole and high <= _HIGHEST_RATING and not is_price)
    if count == 1 and high > 0 and suspect * np.median(np.abs(rest)) < high**2:  # a long tail goes on in such steps
        return False
    return bool(suspect - high > (_FAR_FOR_A_PRICE if is_price else _FAR) * max(high - low, high))
