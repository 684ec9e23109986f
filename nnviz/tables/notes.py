"""What the user should know about how a table was read."""

import re
from collections.abc import Iterator, Mapping

from nnviz.i18n import Message
from nnviz.tables.columns import Column
from nnviz.tables.numbers import OTHER_MARK
from nnviz.tables.table import Reading, Role

_MOST_NAMES = 5


def notes_on(columns: list[Column], roles: Mapping[str, Role], reading: Reading) -> Iterator[Message]:
    if len(reading.sheets) > 1:
        yield Message(
            "The workbook has {count} sheets, and “{sheet}” was read.", count=len(reading.sheets), sheet=reading.sheet
        )
    if reading.format not in ("frame", "parquet") and not reading.header:
        yield Message("The table has no header, so its columns are numbered.")
    for mark, other in OTHER_MARK.items():
        if open_columns := [column for column in columns if column.either and column.mark == mark]:
            cell = open_columns[0].either or ""
            digits = re.sub(r"^\D*|\D*$", "", cell)
            yield Message(
                "In {names}, “{cell}” is read as {value}. If it means {other_value}, set the decimal mark to “{mark}”.",
                names=_listed(open_columns),
                cell=cell,
                value=digits.replace(other, ""),
                other_value=digits.replace(mark, ""),
                mark=other,
            )
    yield from (column.note for column in columns if column.note)
    if reading.footnote:
        yield Message("The lines below the table, from “{text}” on, are left out.", text=reading.footnote[:60])
    features = [column for column in columns if roles[column.name] is Role.FEATURE]
    if not features:
        yield Message("No column holds measurements or categories to cluster by.")
    elif not any(column.numeric for column in features):
        yield Message("The table has no measurements, so its categories are the features.")
    described = (Role.NAME, Role.CATEGORY, Role.LABEL)
    if spared := [column for column in columns if column.numeric and roles[column.name] in described]:
        yield Message("Numbers that name or describe rows are not features: {names}.", names=_listed(spared))


def _listed(columns: list[Column]) -> str:
    names = [f"“{column.name}”" for column in columns[:_MOST_NAMES]]
    return ", ".join(names + ["…"] * (len(columns) > _MOST_NAMES))
