"""A sheet's rows as XML, a batch at a time.

The libraries for this go cell by cell, and either hold the whole sheet in memory or put the user's data into
temporary files.
"""

import datetime
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.formats.number_formats import NumberFormat
from nnviz.tables.grid import ErrorValue, cell_text, joined
from nnviz.tables.numbers import matches

_CHARACTERS, _DIGITS = 32_767, 15  # the most that a cell holds
_BATCH_CELLS, _GLANCE = 100_000, 50
_DAY_ZERO, _FIRST_DAY = datetime.datetime(1899, 12, 30), datetime.datetime(1900, 3, 1)  # Excel has a 29 February 1900
_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
_UNWRITABLE = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


@dataclass(frozen=True)
class Cells:
    """A run of one column's cells. Each has a number, a text or neither."""

    numbers: np.ndarray
    text: pa.Array
    formats: np.ndarray | None = None
    kinds: np.ndarray | None = None  # "b" where the text is a truth value, "e" where it is an error


@dataclass(frozen=True)
class WrittenSheet:
    name: str
    frame: pd.DataFrame
    cells: Callable[[int, slice], Cells]  # of a column, in these rows

    @classmethod
    def of(cls, name: str, frame: pd.DataFrame) -> Self:
        return cls(name, frame, lambda column, rows: cells_of(frame.iloc[rows, column]))

    @property
    def header(self) -> list[str]:
        return [" | ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in self.frame.columns]


def text_array(values: pd.Series) -> pa.Array:
    return pa.table({"text": values})["text"].combine_chunks().cast(pa.string())


def cells_of(values: pd.Series, formats: np.ndarray | None = None) -> Cells:
    count = len(values)
    if pd.api.types.is_string_dtype(values.dtype) and values.dtype != object:
        return Cells(np.full(count, np.nan), text_array(values))
    if values.dtype == object and pd.api.types.infer_dtype(values) == "floating":
        values = values.astype(float)
    if values.dtype.kind in "iuf":
        numbers = values.to_numpy(dtype=float, na_value=np.nan)
        if not (np.abs(numbers) >= (math.inf if values.dtype.kind == "f" else 10**11)).any():
            return Cells(numbers, pa.nulls(count, pa.string()), formats)
    cells = np.where(values.isna(), None, values.to_numpy(dtype=object))
    numbers, text, usual, kinds = zip(*map(_cell, cells), strict=True)
    own = (
        np.array(usual, object) if formats is None else np.where(formats.astype(bool), formats, np.array(usual, object))
    )
    return Cells(np.array(numbers, float), pa.array(text, pa.string()), own, np.array(kinds, object))


def _cell(value: object) -> tuple[float | None, str | None, str | None, str | None]:
    """Its number, its text, the format that it needs if it has none, and its kind."""
    match value:
        case None:
            return None, None, None, None
        case float() | Decimal() | np.floating() if math.isfinite(value) and _keeps_digits(value):
            return float(value), None, None, None
        case bool() | np.bool_():
            return None, str(int(value)), None, "b"
        case int() | np.integer() if abs(whole := int(value)) < 10**_DIGITS:
            return whole, None, "0" if abs(whole) >= 10**11 else None, None
        case ErrorValue() if value in _ERRORS:
            return None, value, None, "e"
        case datetime.datetime() if (moment := value.replace(tzinfo=None)) >= _FIRST_DAY:
            days = moment.toordinal() - _DAY_ZERO.toordinal() + _share_of_day(moment.time())
            return days, None, "yyyy-mm-dd hh:mm:ss", None
        case datetime.date() if value.toordinal() >= _FIRST_DAY.toordinal():
            return value.toordinal() - _DAY_ZERO.toordinal(), None, "yyyy-mm-dd", None
        case datetime.time():
            return _share_of_day(value), None, "hh:mm:ss", None
        case datetime.timedelta() if value.days >= 0:
            return value / datetime.timedelta(days=1), None, "[h]:mm:ss", None
    return None, cell_text(value), None, None


def _keeps_digits(value: object) -> bool:
    return not isinstance(value, Decimal) or value != value.to_integral() or abs(value) < 10**_DIGITS


def _share_of_day(time: datetime.time) -> float:
    return (3600 * time.hour + 60 * time.minute + time.second + time.microsecond / 1e6) / 86_400


def column_letters(number: int) -> str:
    """1 is A, and 27 is AA."""
    return column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


@cache
def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def rows_xml(
    sheet: WrittenSheet, header_styles: tuple[int, int], style_of: Callable[[NumberFormat], int]
) -> Iterator[bytes]:
    """A name gets the second of `header_styles` above numbers, so that it stands to the right as they do."""
    count, width = sheet.frame.shape
    styles = (header_styles[_holds_numbers(sheet, column)] for column in range(width))
    letters = [column_letters(number) for number in range(1, width + 1)]
    names = _escaped(pa.array(sheet.header, pa.string()), first_row=0).to_pylist()
    header = (
        f'<c r="{letter}1" s="{style}" t="inlineStr"><is><t xml:space="preserve">{name}</t></is></c>'
        for letter, style, name in zip(letters, styles, names, strict=True)
    )
    yield f'<row r="1">{"".join(header)}</row>'.encode()
    step = max(500, _BATCH_CELLS // max(1, width))
    for start in range(0, count, step):
        rows = slice(start, min(count, start + step))
        numbers = pa.array(np.arange(rows.start, rows.stop) + 2).cast(pa.string())
        columns = (
            _cells_xml(sheet.cells(column, rows), letter, numbers, start + 1, style_of)
            for column, letter in enumerate(letters)
        )
        yield joined(_glued('<row r="', numbers, '">', *columns, "</row>"))


def _holds_numbers(sheet: WrittenSheet, column: int) -> bool:
    if sheet.frame.empty:
        return False
    first = sheet.cells(column, slice(0, min(_GLANCE, len(sheet.frame))))
    return bool(np.isfinite(first.numbers).sum() > matches(first.text, ".").sum())


def _cells_xml(
    cells: Cells, letter: str, rows: pa.Array, first_row: int, style_of: Callable[[NumberFormat], int]
) -> pa.Array:
    style: pa.Array | str = ""
    if cells.formats is not None:
        positions, codes = pd.factorize(cells.formats)
        style = pa.array(["", *(f' s="{style_of(code)}"' for code in codes)]).take(positions + 1)
    # Null spreads, so a cell with neither a number nor a text comes out as nothing.
    content = _glued("><v>", pa.array(cells.numbers, from_pandas=True).cast(pa.string()), "</v>")
    if cells.text.null_count < len(cells.text):
        text = _escaped(pc.if_else(pc.equal(cells.text, ""), None, cells.text), first_row)
        if cells.kinds is not None:
            content = pc.coalesce(content, _glued(' t="', pa.array(cells.kinds, pa.string()), '"><v>', text, "</v>"))
        content = pc.coalesce(content, _glued(' t="inlineStr"><is><t xml:space="preserve">', text, "</t></is>"))
    return _glued(f'<c r="{letter}', rows, '"', style, content, "</c>").fill_null("")


def _glued(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


def _escaped(text: pa.Array, first_row: int) -> pa.Array:
    too_long = np.flatnonzero(pc.utf8_length(text).fill_null(0).to_numpy() > _CHARACTERS)
    if len(too_long):
        raise InputError(
            _(
                "A cell in row {row} is longer than the {limit:,} characters that a sheet allows. Save it as CSV."
            ).format(row=first_row + too_long[0], limit=_CHARACTERS)
        )
    odd = matches(text, f"[&<>\r]|_x|{_UNWRITABLE}")
    return pc.replace_with_mask(text, odd, pa.array(map(escape, text.filter(odd).to_pylist()), pa.string()))


def escape(text: str) -> str:
    """What XML can't hold is written _x001F_, and so is the first character of a text that looks like that."""
    text = re.sub(f"_(?=x[0-9a-fA-F]{{4}}_)|{_UNWRITABLE}", lambda found: f"_x{ord(found[0]):04X}_", text)
    return re.sub('[&<>"\r]', lambda found: f"&#{ord(found[0])};", text)
