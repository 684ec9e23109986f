"""All that the table's page remembers for one visitor. Whatever belongs to a table goes when its `Desk` does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_hex
from typing import TYPE_CHECKING, Any, TypeVar

import streamlit as st

from nnviz.i18n import language

if TYPE_CHECKING:
    from nnviz.clusters.saved_map import SavedMap

Value = TypeVar("Value")
Instruction = tuple[str, dict[str, Any]]  # the name of a function in `tables.reshape`, and its options


class Memo(dict[object, tuple[object, Any]]):
    """Calls a function again only when its arguments change. It keeps one result for each function and `part`."""

    def __call__(
        self,
        function: Callable[..., Value],
        /,
        *inputs: object,
        part: object = None,
        also: object = None,
        **options: Any,
    ) -> Value:
        slot, arguments = (function, part), (inputs, options, also)
        if slot not in self or self[slot][0] != arguments:
            self.pop(slot, None)
            self[slot] = (arguments, function(*inputs, **options))
        return self[slot][1]

    def holds(self, function: Callable[..., Any], *inputs: object) -> bool:
        return (function, None) in self and self[function, None][0] == (inputs, {}, None)

    def worded(self, function: Callable[..., Value], /, *inputs: object, **options: Any) -> Value:
        """For a result that holds translated text."""
        return self(function, *inputs, also=language.get(), **options)


@dataclass
class Choices:
    """What decides a table's result. The browser keeps a copy, in case the session ends."""

    corrections: dict[str, Any] = field(default_factory=dict)
    steps: list[Instruction] = field(default_factory=list)
    weights: dict[str, float] = field(default_factory=dict)
    order: str | None = None
    names: dict[str, list[str]] = field(default_factory=dict)  # for each way of cutting the rows that was named
    link: dict[str, str] = field(default_factory=dict)  # the number of clusters and the expert settings


@dataclass(eq=False)
class Desk:
    """One table, what the visitor has chosen for it, and what came of that."""

    name: str
    data: bytes | None = field(default=None, repr=False)  # None for a sample, whose key is the name
    choices: Choices = field(default_factory=Choices)
    looks: dict[str, Any] = field(default_factory=dict)  # the values of the controls that change no result
    key: str = field(default_factory=lambda: token_hex(4))  # in its widgets' keys, so that none outlives the table
    of_table: Memo = field(default_factory=Memo, repr=False)  # emptied when the file is read again
    of_map: Memo = field(default_factory=Memo, repr=False)  # emptied when another map is trained

    @property
    def sample(self) -> str | None:
        return self.name if self.data is None else None


@dataclass
class Workspace:
    upload: Desk | None = None
    sample: Desk | None = None
    new_rows: Desk | None = None
    saved_map: "tuple[str, SavedMap] | None" = None  # with its file's name
    linked_desk: str | None = None  # the key of the desk whose settings the link holds
    linked: dict[str, str] = field(default_factory=dict)  # those settings


def workspace() -> Workspace:
    return st.session_state.setdefault("workspace", Workspace())
