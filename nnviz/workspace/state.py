"""All that the table's page remembers for one visitor. Whatever belongs to a table goes when its `Desk` does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, TypeVar

import streamlit as st

from nnviz.clusters.saved_map import SavedMap
from nnviz.i18n import language

Value = TypeVar("Value")


class Memo(dict[Callable[..., Any], tuple[object, Any]]):
    """Calls a function again only when its arguments change. It keeps one result for each function."""

    def __call__(self, function: Callable[..., Value], *inputs: object, also: object = None, **options: Any) -> Value:
        if function not in self or self[function][0] != (inputs, options, also):
            self.pop(function, None)
            self[function] = ((inputs, options, also), function(*inputs, **options))
        return self[function][1]

    def worded(self, function: Callable[..., Value], *inputs: object, **options: Any) -> Value:
        return self(function, *inputs, also=language.get(), **options)


@dataclass(eq=False)
class Desk:
    """One table, what the visitor has chosen for it, and what came of that."""

    name: str
    data: bytes | None = field(default=None, repr=False)  # None for a sample, whose key is the name
    corrections: dict[str, Any] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    key: str = field(default_factory=lambda: token_hex(4))  # in its widgets' keys, so that none outlives the table
    of_table: Memo = field(default_factory=Memo, repr=False)
    of_map: Memo = field(default_factory=Memo, repr=False)  # emptied when another map is trained


@dataclass
class Workspace:
    upload: Desk | None = None
    sample: Desk | None = None
    new_rows: Desk | None = None
    saved_map: SavedMap | None = None


def workspace() -> Workspace:
    return st.session_state.setdefault("workspace", Workspace())
