"""Rows that sum up the others. On a map, each would be a cluster of its own."""

import re

import numpy as np
import pandas as pd

from nnviz.i18n import Message
from nnviz.tables.columns import Column
from nnviz.tables.countries import groups_among_countries

_TOTAL = r"(grand |sub[- ]?)?(totals?|jumlah|sum)( ?/ ?total| total| keseluruhan| seluruhnya| semua| general| all)? ?:?"
_SUMMARY = rf"{_TOTAL}|average|mean|overall|all|rata[- ]rata|rerata|nasional"
_PROVINCE = r"(provinsi .+|aceh|bali|banten|papua( .+)?|(dki|di|jawa|sumatera|kalimantan|sulawesi|nusa tenggara) .+)"
_ROUNDING = 1e-3
SUM = Message("It is the sum of the other rows.")


def find_totals(columns: list[Column]) -> dict[int, Message]:
    totals = dict.fromkeys(_sums(columns), SUM)
    for column in columns:
        for row, name in _named_totals(column).items():
            totals[row] = Message("“{name}” sums up the other rows.", name=name)
        for row, name in groups_among_countries(column).items():
            totals[row] = Message("“{name}” is a group of countries.", name=name)
    return totals


def _named_totals(column: Column) -> dict[int, str]:
    if column.numeric:  # "Total" written in the column of row numbers
        return {row: cell for row, cell in column.odd_cells.items() if re.fullmatch(_SUMMARY, cell.lower())}
    if column.dates or not pd.api.types.is_string_dtype(column.values):
        return {}
    cells = column.values
    found = cells[cells.str.fullmatch(f"{_SUMMARY}|indonesia|{_PROVINCE}", case=False)]
    if found.empty:
        return {}
    names = found.str.lower()
    provinces = names.str.fullmatch(_PROVINCE)
    # "Average" is also an answer in a survey, so it must be the only one, at the edge of a column of names.
    alone = ~names.duplicated(keep=False) & ((found.index == 0) | (found.index >= len(cells) - 3))
    alone &= cells.head(1000).nunique() > cells.head(1000).count() / 2
    is_total = names.str.fullmatch(_TOTAL) & (len(found) - provinces.sum() <= max(1, len(cells) / 10))
    is_total |= alone & names.str.fullmatch(_SUMMARY)
    if names[provinces].nunique() > 1 or re.search(r"(?i)\bprovin", column.name):
        is_total |= names == "indonesia"
    if provinces.sum() == 1 and re.search(r"(?i)\b(kab|kabupaten|regency)\b", column.name):
        is_total |= alone & provinces
    return dict(found[is_total].items())


def _sums(columns: list[Column]) -> list[int]:
    """Rates don't add up, so one column is enough where chance is unlikely: in a long table's first or last row."""
    numeric = [column for column in columns if column.numeric]
    has_names = any(not column.numeric for column in columns)
    parts: dict[int, list[int]] = {}
    for column in numeric:
        values, (least, largest) = column.data, column.extent
        # A column with a total sums to twice its largest value. Most pass that within their first rows.
        if largest > 0 and least >= 0 and not values[:1000].sum(dtype=float) > 2.1 * largest:
            total = values.sum(dtype=float)
            others = (np.nansum(values) if np.isnan(total) else total) - largest
            if abs(largest - others) <= _ROUNDING * largest:
                parts.setdefault(int(np.nanargmax(values)), []).append(int((values > 0).sum()) - 1)
    return [
        row
        for row, counts in parts.items()
        if (len(counts) >= max(2, len(numeric) / 2) and max(counts) >= 3)
        or (has_names and max(counts) >= 5 and (row == 0 or row >= len(numeric[0].data) - 2))
    ]
