"""The user's corrections, checked and put into the form that the reader works with."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.table import Role

Header = int | Sequence[int]
DecimalMarks = str | Mapping[str, str]
SetAside = Iterable[int] | Mapping[int, bool]

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "whitespace": " ", "comma": ",", "semicolon": ";"}
_LAST_HEADER_ROW = 1000


def header_rows(header: Header | None) -> range | None:
    """Positions in the file, from row numbers that count from 1."""
    if header is None:
        return None
    rows = [header] if isinstance(header, int) else list(header)
    if rows in ([], [0]):
        return range(0)
    if not all(isinstance(row, int) and 1 <= row <= _LAST_HEADER_ROW for row in rows):
        raise InputError(
            _("The header must be rows from 1 to {last}, or 0 for none, not {header}.").format(
                last=_LAST_HEADER_ROW, header=header
            )
        )
    return range(min(rows) - 1, max(rows))


def separator_character(separator: str) -> str:
    character = _SEPARATOR_NAMES.get(separator, separator)
    if len(character) != 1 or not character.isascii() or character in '"\r\n\0':
        raise InputError(
            _("The separator must be one plain character, “tab” or “space”, not “{separator}”.").format(
                separator=separator
            )
        )
    return character


def decimal_marks(decimal: DecimalMarks | None, names: Sequence[str]) -> dict[str, str]:
    marks = dict.fromkeys(names, decimal) if isinstance(decimal, str) else dict(decimal or {})
    _check_names(marks, names)
    for mark in marks.values():
        if mark not in (".", ","):
            raise InputError(_("The decimal mark must be “.” or “,”, not “{mark}”.").format(mark=mark))
    return marks


def chosen_roles(roles: Mapping[str, str] | None, names: Sequence[str]) -> dict[str, Role]:
    _check_names(roles or {}, names)
    for role in (roles or {}).values():
        if role not in list(Role):
            raise InputError(
                _("There is no role “{role}”. The roles are: {roles}.").format(role=role, roles=", ".join(Role))
            )
    return {name: Role(role) for name, role in (roles or {}).items()}


def chosen_rows(set_aside: SetAside | None, count: int) -> dict[int, bool]:
    """True for each row to set aside, False for each to bring back."""
    if set_aside is None:
        return {}
    rows = dict(set_aside) if isinstance(set_aside, Mapping) else dict.fromkeys(set_aside, True)
    for row in rows:
        if row not in range(count):
            raise InputError(
                _("There is no row at position {row}. Positions run from 0 to {last}.").format(row=row, last=count - 1)
            )
    return {int(row): bool(aside) for row, aside in rows.items()}


def chosen_columns(given: Iterable[str] | None, names: Sequence[str]) -> set[str]:
    _check_names(given or (), names)
    return set(given or ())


def still_valid(corrections: Mapping[str, Any], names: Sequence[str], count: int) -> dict[str, Any]:
    """Without what they say about columns and rows that the table doesn't have."""
    kept, columns = dict(corrections), set(names)
    for kind, known in ("roles", columns), ("decimal", columns), ("as_written", columns), ("set_aside", range(count)):
        if isinstance(given := kept.get(kind), Mapping):
            kept[kind] = {key: value for key, value in given.items() if key in known}
        elif isinstance(given, list):
            kept[kind] = [key for key in given if key in known]
    return {kind: value for kind, value in kept.items() if value not in ({}, []) or kind == "header"}


def _check_names(given: Iterable[str], names: Sequence[str]) -> None:
    known = set(names)
    for name in given:
        if name not in known:
            raise InputError(_("The table has no column “{name}”.").format(name=name))
