"""A table's choices, kept in the browser's tab. The table itself is lost with the session, and must be sent again."""

import hashlib
import json
from dataclasses import asdict, dataclass
from inspect import signature

from nnviz.tables.read import read_table
from nnviz.web import link, storage
from nnviz.workspace.shaping import FUNCTIONS, MOST_STEPS
from nnviz.workspace.state import Choices, Desk

CORRECTIONS = set(signature(read_table).parameters) - {"source", "limits", "forgiving"}


@dataclass(frozen=True)
class Record:
    name: str
    digest: str
    choices: Choices


def last_table() -> Record | None:
    """The table that this tab had before its session ended."""
    try:
        found = json.loads(storage.load("table", lasting=False) or "")
        choices = Choices(**found["choices"])
        corrections = {name: value for name, value in choices.corrections.items() if name in CORRECTIONS}
        # JSON has no tuples, and only text as keys.
        if "header" in corrections:
            corrections["header"] = tuple(corrections["header"])
        if "set_aside" in corrections:
            corrections["set_aside"] = {int(row): bool(aside) for row, aside in corrections["set_aside"].items()}
        choices.corrections = corrections
        choices.steps = [(name, dict(options)) for name, options in choices.steps[:MOST_STEPS] if name in FUNCTIONS]
        choices.link = {key: str(text) for key, text in choices.link.items()}
        return Record(str(found["name"]), found["digest"], choices)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def restore(desk: Desk) -> None:
    """The same file gets its choices back, and another file gets none of them."""
    if record := last_table():
        if record.digest == desk.of_table(_digest, desk.data):
            desk.choices = record.choices
        else:
            link.write(tab=None)


def remember(desk: Desk) -> None:
    text = json.dumps(asdict(Record(desk.name, desk.of_table(_digest, desk.data), desk.choices)))
    if text != storage.load("table", lasting=False):
        storage.save("table", text, lasting=False)


def forget() -> None:
    storage.save("table", "", lasting=False)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
