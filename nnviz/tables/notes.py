"""Notes on the reader's guesses. Those of one kind are folded into one."""

from collections.abc import Iterable
from typing import Any

from nnviz.i18n import Message

_MOST_LISTED, _LONGEST_QUOTE = 5, 60


class Quoted(tuple[str, ...]):
    """Names or cells in a note. When notes are folded, these are joined."""

    def __str__(self) -> str:
        shown = ", ".join(f"“{text}”" for text in self[:_MOST_LISTED])
        return shown if len(self) <= _MOST_LISTED else f"{shown}, … (+{len(self) - _MOST_LISTED})"


def quoted(*texts: str) -> Quoted:
    return Quoted(texts)


def excerpt(cell: str) -> str:
    return cell.strip()[:_LONGEST_QUOTE]


def fold(notes: Iterable[Message]) -> tuple[Message, ...]:
    """One note for each sentence, with the names of all, the sum of their counts, and the example of the first."""
    # Notes that advise different decimal marks stay apart.
    kinds: dict[tuple[str, object], list[Message]] = {}
    for note in notes:
        kinds.setdefault((note.template, note.values.get("mark")), []).append(note)
    return tuple(map(_folded, kinds.values()))


def _folded(notes: list[Message]) -> Message:
    first = notes[0]
    values = dict(first.values)
    for key, value in first.values.items():
        every: list[Any] = [note.values[key] for note in notes]
        if isinstance(value, Quoted):
            values[key] = Quoted(dict.fromkeys(text for texts in every for text in texts))
        elif key == "count":
            values[key] = sum(every)
    return Message(first.template, **values)
