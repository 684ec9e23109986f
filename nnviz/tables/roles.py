"""What each column is for. Its name speaks first, then its values."""

import re

import numpy as np
import pandas as pd

from nnviz.tables.columns import FEW, Column, is_whole
from nnviz.tables.table import Role

# Patterns for a name in lower case with its words set apart: "CustomerID" is "customer id".
_CODE = re.compile(
    r"^(id|kode|kd|nomor|nomer)\b|(?<!of )\b(id|code|kode)( number| no)?$|^(customer|user|cust|order|product)id$"
    r"|\b(nik|nim|nip|npm|nis|nisn|nrp|zip|zipcode|postcode|fips|isbn|uuid)\b"
    r"|^(no (hp|telp|wa|urut)|phone|telepon|(phone|serial|account|row|case|invoice) (number|no))$"
)
_COUNTER = re.compile(r"^(|no|nr|num|number|index|idx|row|rownames|obs|unnamed \d+)$|\b(no|nr|number)$")
_TIME = re.compile(r"^(month|bulan|date|tanggal|quarter|triwulan)$")
_DATE = re.compile(r"\b(date|tanggal|tgl|timestamp|datetime)\b")
_SERIAL_1950 = 18_264  # spreadsheets count days from 1900; 20240131 and Unix times are larger still
_YEAR = re.compile(r"\b(year|yr|tahun|thn)\b")
_CLASS_WORDS = "class|label|labels|target|species|variety|cultivar|cluster|diagnosis|outcome|kelas|klasifikasi|klaster"
_CLASS = re.compile(rf"^({_CLASS_WORDS})\b|\b({_CLASS_WORDS})$|^(churn|survived|exited)$")
_AMOUNT = re.compile(r"\b(size|count|total|of|jumlah|banyak)\b")
_GROUP = re.compile(r"^(group|type|category|region|channel|kelompok|kategori|jenis|wilayah)$")
_MOST_CATEGORIES = 100


def assign_roles(columns: list[Column]) -> dict[str, Role]:
    roles = {column.name: _role(column) for column in columns}
    # With one or two columns there is nothing to spare, so only a name can rule one out.
    if len(columns) > 2:
        roles |= _roles_by_position(columns, roles)
    if Role.FEATURE not in roles.values():
        answers = [column for column in columns if roles[column.name] is Role.CATEGORY and not column.numeric]
        roles |= {column.name: Role.FEATURE for column in answers}
    return roles


def _words(column: Column) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name if column.named else "")
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def _repeats(values: pd.Series) -> bool:
    """It has few enough different values to be a category."""
    if values.head(5000).nunique() > _MOST_CATEGORIES:
        return False
    distinct, count = values.nunique(), values.count()
    return distinct <= _MOST_CATEGORIES and (distinct <= count / 2 or distinct <= min(5, count - 2))


def _role(column: Column) -> Role:
    values, words = column.values, _words(column)
    if column.damaged or (values.head(100).nunique() < 2 and values.nunique() < 2):
        return Role.IGNORED
    if column.dates:
        return Role.NAME
    if _CLASS.search(words) and _repeats(values) and (not column.numeric or _is_class_number(values, words)):
        return Role.LABEL
    if not column.numeric or _is_no_measurement(column, words):
        return Role.CATEGORY if _repeats(values) else Role.NAME
    return Role.FEATURE


def _is_class_number(values: pd.Series, words: str) -> bool:
    """Neither "class size" nor a survey's long question about a class is one."""
    return is_whole(values) and len(words.split()) <= 3 and not _AMOUNT.search(words)


def _is_no_measurement(column: Column, words: str) -> bool:
    values = column.values
    if (_CODE.search(words) and len(words.split()) <= 4) or _TIME.search(words) or _GROUP.search(words):
        return is_whole(values) or words.startswith("kode")
    if _DATE.search(words) and values.min() >= _SERIAL_1950:
        return True
    if _YEAR.search(words) and _holds_years(values):
        return True
    return column.named and column.integers and bool(_COUNTER.search(words)) and _identifies(values)


def _identifies(values: pd.Series) -> bool:
    return values.nunique() >= 0.9 * values.count() or _counts_up(values)


def _holds_years(values: pd.Series) -> bool:
    years = values.dropna().head(5000)
    return bool((years.between(1800, 2100) & (years % 1 == 0)).mean() >= 0.9)


def _counts_up(values: pd.Series) -> bool:
    steps = np.diff(values.head(5000).dropna())
    return len(steps) >= 2 and (steps == 1).mean() >= 0.8 and (len(steps) >= 10 or values.min() in (0, 1))


def _roles_by_position(columns: list[Column], roles: dict[str, Role]) -> dict[str, Role]:
    """Row numbers, years and classes whose names don't give them away."""
    found: dict[str, Role] = {}
    features = [column for column in columns if roles[column.name] is Role.FEATURE]
    first, last = columns[0], columns[-1]
    header = any(column.named for column in columns)
    years = [
        column
        for column in features
        if column.integers and _holds_years(column.values) and 1900 <= column.values.median() <= 2050
    ]
    if len(years) < len(features):
        found |= {column.name: Role.CATEGORY if _repeats(column.values) else Role.NAME for column in years}
    if roles[first.name] is Role.FEATURE and first.integers and len(features) > 1:
        long_ids = not header and first.values.min() >= 1000 and not any(c.values.max() >= 1e4 for c in features[1:])
        if _counts_up(first.values) or ((long_ids or (header and not first.named)) and _identifies(first.values)):
            found[first.name] = Role.NAME
    if Role.LABEL not in roles.values():
        for column in [last] if header else [last, first]:
            if column.name not in found and _is_unnamed_class(column, roles[column.name], features, header):
                return found | {column.name: Role.LABEL}
    return found


def _is_unnamed_class(column: Column, role: Role, features: list[Column], header: bool) -> bool:
    if role is not Role.FEATURE:
        return role is Role.CATEGORY and not header
    if len(features) <= 2 or not column.integers or not _repeats(column.values):
        return False
    classes = column.values.nunique()
    # Among ratings and yes-or-no answers, one more such column is no class.
    usual = np.median([other.values.head(5000).nunique() for other in features if other is not column])
    return classes == 2 and usual > FEW if header else classes <= FEW and usual > 2 * classes
