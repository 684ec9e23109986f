"""Dates as days that can be counted."""

import re
from functools import cache

import pandas as pd
from babel.dates import get_month_names

from nnviz.errors import InputError
from nnviz.i18n import Message, _, languages
from nnviz.tables.roles import PERIOD
from nnviz.tables.table import Role, Table

_DATE = r"^(\d{1,4}[-/. ]+(?:\d\d?|[^\W\d]{3,9})[-/., ]+\d{1,4}|[^\W\d]{3,9}\.? \d\d?,? \d{4})(?:[ T,].*)?$"
_TIME_OF_DAY = r"[ T,]+\d\d?[:.]\d\d.*$"
_DAY_AND_MONTH = r"^(\d\d?)[-/.](\d\d?)[-/.]"
_SAMPLE = 200
_SERIAL_NUMBERS, _RUN_TOGETHER = (18_264, 73_050), (1900_01_01, 2100_12_31)  # as a spreadsheet counts; 20240131


def date_columns(table: Table) -> list[str]:
    return [name for name in table.roles if holds_dates(table, name)]


def holds_dates(table: Table, name: str) -> bool:
    column = table.frame[name]
    if column.dtype.kind in "iuf":
        is_period = table.roles[name] is not Role.FEATURE and table.reasons.get(name) == PERIOD
        return is_period and (_within(column, _SERIAL_NUMBERS) or _within(column, _RUN_TOGETHER))
    if column.dtype.kind in "Mm":
        return column.dtype.kind == "M"
    sample = column.dropna().head(_SAMPLE).astype("str").tolist()
    return sum(bool(re.match(_DATE, cell)) for cell in sample) > 0.8 * len(sample)


def _within(column: pd.Series, ends: tuple[int, int]) -> bool:
    return bool(ends[0] <= column.min() and column.max() <= ends[1])


def to_dates(column: pd.Series, day_first: bool | None = None) -> tuple[pd.Series, list[Message]]:
    """Each cell's day, without its time, and a note for each guess. The column decides what 03/04/2020 means."""
    if column.dtype.kind == "M":
        return column.dt.tz_localize(None).dt.normalize(), []
    if column.dtype.kind in "iuf":
        if _within(column, _SERIAL_NUMBERS):
            return pd.to_datetime(column // 1, unit="D", origin="1899-12-30"), []
        column = column.astype("str").str.replace(r"^(\d{4})(\d\d)(\d\d).*", r"\1-\2-\3", regex=True)
    codes, cells = pd.factorize(column.astype("str").str.replace(_TIME_OF_DAY, "", regex=True))
    texts, notes = pd.Series([_in_english(cell) for cell in cells], dtype="str"), []
    first, second = (part for _number, part in texts.str.extract(_DAY_AND_MONTH).astype(float).items())
    if day_first is None:
        day_first = (first > 12).sum() >= (second > 12).sum()
        if not (first > 12).any() and not (second > 12).any() and (open_cells := texts[abs(first - second) > 0]).size:
            note = Message(
                "In “{name}”, “{cell}” is read with the day first.", name=column.name, cell=open_cells.iloc[0]
            )
            notes.append(note)
    texts, year_first = texts.where(texts.str.match(_DATE)), texts.str.match(r"\d{4}")
    days = pd.to_datetime(texts.where(year_first), errors="coerce", format="mixed").fillna(
        pd.to_datetime(texts.mask(year_first), errors="coerce", format="mixed", dayfirst=bool(day_first))
    )
    # A year of two digits lies in the past: someone born on 11-Feb-65 isn't born in 2065.
    days = days.mask(~texts.str.contains(r"\d{4}") & (days > pd.Timestamp.now()), days - pd.DateOffset(years=100))
    if days.isna().any():
        note = Message(
            "In “{name}”, cells that aren't dates count as missing, such as “{cell}”.",
            name=column.name,
            cell=cells[days.isna().argmax()][:60],
        )
        notes.append(note)
    return pd.Series(days.array.take(codes, allow_fill=True), index=column.index), notes


def last_day(dates: list[pd.Series], until: str | None) -> pd.Timestamp:
    """The day to count up to: the latest of these dates, or `until` if that is later."""
    try:
        asked = pd.to_datetime(until or pd.NaT, format="%Y-%m-%d")
    except ValueError:
        raise InputError(_("A day is written as 2024-12-31, not as “{text}”.").format(text=until)) from None
    day = pd.Series([asked, *(column.max() for column in dates)]).max()
    if pd.isna(day):
        raise InputError(_("The rows in use have no date that can be read."))
    return day


def _in_english(text: str) -> str:
    return re.sub(r"[^\W\d]+", lambda word: _english_months().get(word[0].casefold(), word[0]), text)


@cache
def _english_months() -> dict[str, str]:
    english = get_month_names("abbreviated", locale="en")
    return {
        name.casefold(): english[number]
        for language in languages()
        for width in ("abbreviated", "wide")
        for number, name in get_month_names(width, locale=language).items()
    } | {"agt": "Aug", "ags": "Aug"}  # Excel's Indonesian
