"""What a class hands in: a link for each student, pasted or collected by a form. Links are parsed, never fetched."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl

from nnviz.errors import InputError
from nnviz.i18n import _

MOST_HAND_INS = 500
LONGEST_CELL = 20_000

# Commas and semicolons in a link are percent-encoded, so one that stands before "http" parts it from a name.
_LINK = re.compile(r"(?:https?://|(?<![^\s,;]))(?P<path>[^\s?,;]*)\?(?P<query>\w+=[^\s#\"<>]*)")
_SHEET_HEADING = re.compile(r"\b(work)?sheet\b|\blembar\b", re.IGNORECASE)


@dataclass(frozen=True)
class HandIn:
    about: Mapping[str, str]  # the student's other cells, by their headings
    page: str | None  # None if there is no link
    settings: Mapping[str, str]

    @property
    def who(self) -> str:
        return " · ".join(filter(None, self.about.values())) or "–"

    @property
    def sheet_given(self) -> int | None:
        """The number in a column such as "Sheet number", if the form has one."""
        numbers = (text for heading, text in self.about.items() if _SHEET_HEADING.search(heading))
        return next((int(text) for text in numbers if re.fullmatch(r"\d{1,3}", text)), None)


def pasted_rows(text: str) -> list[list[str]]:
    return [line.split("\t") for line in text.splitlines()]


def read_hand_ins(rows: Sequence[Sequence[str | None]]) -> list[HandIn]:
    """A row for each student, with the link in any cell. A first row of several cells and no link holds headings."""
    lines = [
        [(cell or "")[:LONGEST_CELL].strip() for cell in row]
        for row in rows
        if any(cell and cell.strip() for cell in row)
    ]
    if not any(map(_link_in, lines)):
        raise InputError(_("There is no link to an attempt here. Students find theirs under Practice, “Hand it in”."))
    headings = lines.pop(0) if not _link_in(lines[0]) and len(lines[0]) == len(lines[1]) > 1 else []
    if len(lines) > MOST_HAND_INS:
        raise InputError(_("Up to {most} links can be marked at once.").format(most=MOST_HAND_INS))
    headings = [f"{text} ({at + 1})" if text in headings[:at] else text for at, text in enumerate(headings)]
    return [_hand_in(line, headings) for line in lines]


def _link_in(cells: Sequence[str]) -> re.Match[str] | None:
    return next(filter(None, map(_LINK.search, cells)), None)


def _hand_in(cells: Sequence[str], headings: Sequence[str]) -> HandIn:
    found = _link_in(cells)
    rest = [cell.replace(found[0], "").strip(" ,;:-") if found and found[0] in cell else cell for cell in cells]
    about = dict(zip(headings, rest, strict=False)) if headings else {_("Student"): " ".join(filter(None, rest))}
    if not found:
        return HandIn(about, None, {})
    query = found["query"].rstrip(".,;)")
    settings = dict(parse_qsl(html.unescape(query) if "&amp;" in query else query))
    about[_("Name in the link")] = settings.get("student", "")
    return HandIn(about, found["path"].rstrip("/").rpartition("/")[2], settings)
