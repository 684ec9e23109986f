"""What the commands share: reading their options, guarding files, and reporting."""

import csv
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from nnviz.errors import InputError
from nnviz.files import Content, check_writable, write_together
from nnviz.i18n import _, language, languages

if TYPE_CHECKING:
    from nnviz.tables.table import Table

QUIET_SECONDS = 1
_PLAIN_SIGNS = {"−": "-", "–": "-", "≤": "<=", "≥": ">=", "≈": "~", "→": "->", "×": "x", "“": '"', "”": '"', "…": "..."}


def say(text: str, *, error: bool = False) -> None:
    """Print users' text with nothing in it that a terminal would obey, and nothing that it can't encode."""
    encoding = (sys.stderr if error else sys.stdout).encoding or "utf-8"
    # A pipe on Windows has a code page with no minus sign, and "?5" would read as five.
    text = "".join(sign if sign.encode(encoding, "ignore") else _PLAIN_SIGNS.get(sign, sign) for sign in text)
    typer.echo(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).encode(encoding, "replace").decode(encoding), err=error)


@contextmanager
def command_in_language(code: str) -> Iterator[None]:
    """Run a command in this language, and end it with a sentence if its input can't be used."""
    token = language.set(code if code in languages() else "en")
    try:
        if code not in languages():
            raise InputError(
                _("The languages are {codes}, not “{code}”.").format(codes=", ".join(languages()), code=code)
            )
        yield
    except InputError as error:
        say(f"nnviz: {error}", error=True)
        raise typer.Exit(1) from None
    finally:
        language.reset(token)


@contextmanager
def progress() -> Iterator[Callable[[float], None]]:
    """Report the share of the work that is done, on standard error, but only if the work is slow."""
    last_report, ending = time.monotonic(), "\r" if sys.stderr.isatty() else "\n"

    def advance(share: float) -> None:
        nonlocal last_report
        if time.monotonic() - last_report > QUIET_SECONDS:
            print(_("Working: {share}").format(share=f"{share:.0%}"), end=ending, file=sys.stderr, flush=True)
            last_report = time.monotonic()

    yield advance


def finish(lines: Sequence[str], files: Mapping[Path, Content]) -> None:
    """Files come last, so that an error on the way leaves none."""
    write_together(files)
    for line in [*lines, *(_("Wrote {path}").format(path=path) for path in files)]:
        say(str(line))


def free_name_beside(file: Path) -> Path:
    ending = ".xlsx" if file.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods") else ".csv"
    names = (file.parent / f"{file.stem}_clusters{f'_{n}' if n > 1 else ''}{ending}" for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def check_outputs(outputs: Sequence[tuple[Path | None, str]], inputs: Sequence[Path]) -> None:
    """Before the work begins. Each output comes with its kind, as `files.kind_of` names it."""
    taken = list(inputs)
    for path, kind in outputs:
        if path is None:
            continue
        if any(_is_same_file(path, other) for other in taken):
            message = _("“{path}” would overwrite a file that this command reads or writes. Choose another name.")
            raise InputError(message.format(path=path))
        check_writable(path, kind)
        taken.append(path)


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:  # one isn't there yet
        return os.path.realpath(path) == os.path.realpath(other)


def corrections(
    sheet: str | None,
    table: int | None,
    header: str | None,
    separator: str | None,
    encoding: str | None,
    decimal: list[str] | None,
    as_written: list[str] | None,
    not_detected: bool | None,
    roles: list[str] | None,
    set_aside: list[int] | None,
    keep: list[int] | None,
) -> dict[str, Any]:
    """The options as arguments for `read_table`."""
    if header is not None and not re.fullmatch(r"\d{1,9}(-\d{1,9})?", header):
        raise InputError(_("--header takes a row such as 3, or rows such as 2-4, not “{text}”.").format(text=header))
    rows = {row - 1: True for row in set_aside or ()} | {row - 1: False for row in keep or ()}
    one_mark = decimal and len(decimal) == 1 and "=" not in decimal[0]
    options = {
        "sheet": sheet,
        "table": table,
        "header": header and tuple(map(int, header.split("-"))),
        "separator": separator,
        "encoding": encoding,
        "decimal": decimal[0] if decimal and one_mark else _by_column(decimal),
        "as_written": as_written or None,
        "not_detected": not_detected,
        "roles": _by_column(roles),
        "set_aside": rows or None,
    }
    return {name: value for name, value in options.items() if value is not None}


def shaped(table: "Table", where: Sequence[str], per: str | None, across: str | None) -> "Table":
    """A row is kept if, in each column that --where names, it has one of the values given."""
    from nnviz.tables.reshape import keep_rows, one_row_per

    if across and not per:
        raise InputError(_("--across needs --per, which says what each new row stands for."))
    wanted: dict[str, list[str]] = {}
    for pair in where:
        column, value = _column_and_value(pair, table)
        wanted.setdefault(column, []).append(value)
    for column, values in wanted.items():
        table = keep_rows(table, column, values)
    return one_row_per(table, per, across=across) if per else table


def _column_and_value(pair: str, table: "Table") -> tuple[str, str]:
    """Either may hold a "=" of its own, as in income=<=50K."""
    from nnviz.tables.reshape.step import column_named

    splits = [(pair[: sign.start()], pair[sign.end() :]) for sign in re.finditer("=", pair)]
    if not splits:
        raise InputError(_("Write “{text}” as COLUMN=VALUE.").format(text=pair))
    column, value = next((split for split in splits if split[0] in table.roles), splits[0])
    return column_named(table, column), value


def hints(table: "Table") -> list[str]:
    from nnviz.tables.reshape import find_repeats

    if repeats := find_repeats(table):
        hint = _('For one row for each, add --per "{column}".').format(column=repeats.column)
        return [f"{repeats.sentence} {hint}"]
    return []


def cluster_names(text: str | None) -> list[str]:
    """A name that holds a comma goes in double quotes, as in a CSV file."""
    return [name.strip() for name in next(csv.reader([" ".join(text.split())], skipinitialspace=True))] if text else []


def _by_column(pairs: list[str] | None) -> dict[str, str] | None:
    for pair in pairs or ():
        if "=" not in pair:
            raise InputError(_("Write “{text}” as COLUMN=VALUE.").format(text=pair))
    return {name: value for name, _sign, value in (pair.rpartition("=") for pair in pairs or ())} or None
