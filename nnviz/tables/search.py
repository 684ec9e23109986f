"""Find rows by the names that people know them by."""

import re

import numpy as np
import pandas as pd

from nnviz.i18n import _
from nnviz.tables.table import Role, Table

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 12


def find_rows(table: Table, query: str) -> np.ndarray:
    """The positions of the rows that match, by the first of these ways that finds any."""
    query = " ".join(query.lower().split()).removesuffix("…")
    for way in (_by_printed_name, _by_text, _by_number, _by_words) if query else ():
        if (found := way(table, query)).any():
            return np.flatnonzero(found)
    return np.zeros(0, dtype=int)


def _by_printed_name(table: Table, query: str) -> np.ndarray:
    """Cards print a numeric ID after its column's name: CustomerID 46."""
    found = np.zeros(len(table.frame), dtype=bool)
    for name in table.columns_with(Role.NAME):
        if query.startswith(prefix := f"{' '.join(name.lower().split())} "):
            found |= _text(table.frame[name]).eq(query.removeprefix(prefix)).to_numpy()
    return found


def _by_text(table: Table, query: str) -> np.ndarray:
    found = np.zeros(len(table.frame), dtype=bool)
    for name in _naming_columns(table):
        text = _text(table.frame[name])
        is_number = table.frame[name].dtype.kind in "iuf"
        found |= (text.eq(query) if is_number else text.str.contains(query, regex=False, na=False)).to_numpy()
    return found


def _by_number(table: Table, query: str) -> np.ndarray:
    number = re.fullmatch(r"(?:{})?(\d{{1,9}})".format(re.escape(_("row {number}").format(number=""))), query)
    return np.arange(1, len(table.frame) + 1) == (int(number[1]) if number else 0)


def _by_words(table: Table, query: str) -> np.ndarray:
    """Either side may leave out or shorten a title: “Kab. Sleman” finds Sleman and Kabupaten Sleman."""
    words, found = _WORD.findall(query)[:_MOST_WORDS], np.zeros(len(table.frame), dtype=bool)
    texts = [_text(table.frame[name]) for name in _naming_columns(table)] if words else []
    # The query's words begin the name's, or the name's words are shortened to the query's first letters.
    shortened = r"\W+".join(rf"(?:{word}\w*|{word[:3]}\.)" for word in words)
    endings = "|".join(r"\W+".join(words[start:]) for start in range(1, len(words)))
    for pattern in [rf"(?:^|\W){shortened}", *([rf"^(?:{endings})$"] if endings else [])]:
        for text in texts:
            found |= text.str.contains(pattern, na=False).to_numpy()
        if found.any():
            break
    return found


def _naming_columns(table: Table) -> list[str]:
    return [
        name
        for name, role in table.roles.items()
        if role is Role.NAME or (role is not Role.IGNORED and table.frame[name].dtype.kind not in "iuf")
    ]


def _text(column: pd.Series) -> pd.Series:
    text = column.astype("str")
    return text.str.removesuffix(".0") if column.dtype.kind == "f" else text.str.lower()
