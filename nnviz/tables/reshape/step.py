"""One thing that was done to a table, kept so that it can be told in words, printed as code and done again."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import partial
from typing import Any

import numpy as np

from nnviz.errors import InputError
from nnviz.i18n import Message, _
from nnviz.tables.table import Table

MOST_QUOTED = 8
NO_VALUES = Message("It has no values.")


@dataclass(frozen=True)
class ShapingStep:
    function: Callable[..., Table]
    options: Mapping[str, Any]  # its keyword arguments, which hold only text, numbers and lists of them
    words: Message = field(compare=False)

    @property
    def code(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"table = nnviz.{self.function.__name__}(table{options})"

    def apply(self, table: Table) -> Table:
        return self.function(table, **self.options)

    def made(self, table: Table, **changes: Any) -> Table:
        """`table` as this step leaves it."""
        new_columns = set(changes.get("roles", ())) - set(table.roles)
        reader = partial(_read_and_apply, table.reader, self, new_columns)
        return replace(table, steps=(*table.steps, self), reader=reader, **changes)


def _read_and_apply(read: Callable[..., Table], step: ShapingStep, new_columns: set[str], **corrections: Any) -> Table:
    """Corrections are made to the file, which doesn't have the step's new columns."""
    if roles := corrections.get("roles"):
        corrections["roles"] = {name: role for name, role in roles.items() if name not in new_columns}
    return step.apply(read(**corrections))


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None and value != []}


def column_named(table: Table, name: str) -> str:
    """The table's own spelling of a column's name."""
    alike = [name] if name in table.roles else [own for own in table.roles if loosely(own) == loosely(name)]
    if len(alike) != 1:
        message = _("The table has no column “{name}”. The nearest are {names}.")
        raise InputError(message.format(name=name, names=nearest(name, table.roles)))
    return alike[0]


def rows_in_use(table: Table) -> np.ndarray:
    """A purchase with no amount can't be trained on, but it still counts as a purchase."""
    in_use = np.ones(len(table.frame), dtype=bool)
    in_use[[row for row, reason in table.set_aside.items() if reason != NO_VALUES]] = False
    return in_use


def loosely(text: object) -> str:
    return " ".join(str(text).casefold().split())


def nearest(text: object, choices: Iterable[object]) -> str:
    spelling = {loosely(choice)[:80]: choice for choice in choices}
    return quoted(spelling[match] for match in get_close_matches(loosely(text)[:80], spelling, cutoff=0))


def written(value: object) -> str:
    """A year or a code is stored as a float, but has no decimals."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def quoted(values: Iterable[object]) -> str:
    texts = [f"“{written(value)}”" for value in values]
    return ", ".join(texts if len(texts) <= MOST_QUOTED else [*texts[:MOST_QUOTED], f"… (+{len(texts) - MOST_QUOTED})"])
