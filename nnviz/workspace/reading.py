"""Show how a table was read, and let the user correct it. Each control writes to the `corrections` it is given."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from nnviz.i18n import N_, _
from nnviz.tables.formats import format_of, sheet_names
from nnviz.tables.grid import cell_text
from nnviz.tables.table import OUTDATES, Role, Table
from nnviz.wording import local
from nnviz.workspace.rows import with_local_mark

Corrections = dict[str, Any]

_ROLES = {
    Role.FEATURE: N_("Feature"),
    Role.NAME: N_("Names rows"),
    Role.CATEGORY: N_("Describes clusters"),
    Role.LABEL: N_("Class label"),
    Role.IGNORED: N_("Ignored"),
}
_SEPARATORS = {",": N_("Comma"), ";": N_("Semicolon"), "\t": N_("Tab"), " ": N_("Spaces"), "|": N_("Vertical bar")}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp850": "DOS 850",
    "mac_roman": "Mac Roman",
}
_MARKS = {".": N_("Point: 1,234.5"), ",": N_("Comma: 1.234,5")}
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _LISTED_ASIDE = 200, 100, 200
_HEIGHT = 285


def draw_preview(key: str, table: Table, corrections: Corrections) -> None:
    if table.notes:
        with st.container(height=_HEIGHT if len(table.notes) > 8 else "content", border=False):
            st.text("\n".join(f"• {note!s}" for note in table.notes))
    columns_tab, rows_tab = st.tabs([_("Columns"), _("Rows")], key=f"{key.rpartition('_')[0]}_tabs")
    with columns_tab:
        _draw_columns(f"{key}_columns", table, corrections)
    with rows_tab:
        _draw_rows(f"{key}_rows", table, corrections)


def draw_corrections(key: str, data: bytes, table: Table | None, corrections: Corrections) -> None:
    """How to cut the file into cells. `table` is None where the reading failed."""
    found = vars(table.reading) if table else {}
    kind = format_of(data).name

    def choose(name: str, label: str, options: Mapping[Any, str], guess: Any) -> None:
        automatic = _("Automatic")
        if name not in corrections and guess in options:
            automatic = _("Automatic: {choice}").format(choice=options[guess])
        given = corrections.get(name)
        values = [None, *options]
        st.selectbox(
            label,
            range(len(values)),
            values.index(given) if given in values else 0,
            lambda index: options[values[index]] if index else automatic,
            key=f"{key}_{name}",
            on_change=lambda: _correct(corrections, name, values[st.session_state[f"{key}_{name}"]]),
            width=215,
        )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(sheets := table.reading.sheets if table else sheet_names(data)) > 1:
            choose("sheet", _("Sheet"), {sheet: sheet for sheet in sheets}, found.get("sheet"))
        if table and len(titles := table.reading.tables) > 1:
            choose("table", _("Table"), {n: f"{n}. {title}" for n, title in enumerate(titles, 1)}, found.get("table"))
        if kind not in ("parquet", "arff"):
            rows = found.get("header")
            guess = (rows[0], rows[-1]) if rows else rows
            choose("header", _("Header"), _header_options(guess, corrections.get("header")), guess)
        if kind == "text":
            separators = {separator: _(name) for separator, name in _SEPARATORS.items()}
            choose("separator", _("Separator"), separators, found.get("separator"))
            encoding = found.get("encoding", "").removesuffix("-sig").removesuffix("-le").removesuffix("-be")
            choose("encoding", _("Text encoding"), _ENCODINGS, encoding)
        choose("decimal", _("Decimal mark"), {mark: _(text) for mark, text in _MARKS.items()}, None)
        if (not_detected := found.get("not_detected")) is not None:
            meanings = {True: _("Not detected"), False: _("Missing")}
            choose("not_detected", _("ND means"), meanings, not_detected)
        if corrections:
            st.button(_("Undo all corrections"), key=f"{key}_undo", on_click=corrections.clear)


def _header_options(*current: tuple[int, ...] | None) -> dict[tuple[int, ...], str]:
    spans = {(row, row) for row in range(1, 31)} | {(row, row + more) for row in range(1, 11) for more in range(1, 5)}
    options: dict[tuple[int, ...], str] = {(): _("No header")}
    for first, last in sorted(spans.union(filter(None, current)), key=lambda span: (span[0] != span[1], span)):
        text = _("Row {first}") if first == last else _("Rows {first} to {last}")
        options[first, last] = text.format(first=first, last=last)
    return options


def _correct(corrections: Corrections, name: str, value: Any) -> None:
    for other in OUTDATES.get(name, ()):
        corrections.pop(other, None)
    if value is None:
        corrections.pop(name, None)
    else:
        corrections[name] = value


def _edit(key: str, shown: pd.DataFrame, editable: dict[str, Any], apply: Callable[[int, str, Any], None]) -> None:
    def apply_all() -> None:
        for row, changes in st.session_state[key]["edited_rows"].items():
            for column, value in changes.items():
                apply(int(row), column, value)

    st.data_editor(
        with_local_mark(shown),
        key=key,
        hide_index=True,
        height=_HEIGHT if len(shown) > 7 else "auto",
        column_config=editable,
        disabled=[name for name in shown.columns if name not in ("role", "style", "as_written", "aside")],
        placeholder="",
        on_change=apply_all,
    )


def _draw_columns(key: str, table: Table, corrections: Corrections) -> None:
    frame, marks = table.frame, table.reading.decimal
    names, left_out, as_written = list(frame.columns), table.left_out, corrections.get("as_written", ())
    roles = {_(text): role for role, text in _ROLES.items()}
    styles = {_(text): mark for mark, text in _MARKS.items()}

    def apply(row: int, column: str, value: str | None) -> None:
        if column == "role" and value in roles:
            corrections["roles"] = {**corrections.get("roles", {}), names[row]: str(roles[value])}
        elif column == "style" and value in styles:
            before = corrections.get("decimal", {})
            before = dict.fromkeys(marks, before) if isinstance(before, str) else before
            corrections["decimal"] = {**before, names[row]: styles[value]}
        elif column == "as_written":
            others = [name for name in corrections.get("as_written", ()) if name != names[row]]
            corrections["as_written"] = [*others, names[row]] if value else others

    shown = pd.DataFrame(
        {
            "name": names,
            "role": [_(_ROLES[table.roles[name]]) for name in names],
            "why": [str(left_out.get(name, "")) for name in names],
            "as_written": [name in as_written for name in names],
            "blanks": frame.isna().sum().to_numpy(),
            "style": [_(_MARKS[marks[name]]) if name in marks else None for name in names],
            "values": [" · ".join(map(_cell, frame[name].head(1000).dropna().head(4))) for name in names],
        }
    )
    config = {
        "name": st.column_config.TextColumn(_("Column"), width="medium"),
        "role": st.column_config.SelectboxColumn(_("Role"), options=list(roles), required=True),
        "why": st.column_config.TextColumn(_("Why"), width="medium"),
        "as_written": st.column_config.CheckboxColumn(_("As written")) if table.interpreted or as_written else None,
        "blanks": _("Blanks"),
        "style": st.column_config.SelectboxColumn(_("Decimal mark"), options=list(styles)),
        "values": _("First values, as read"),
    }
    _edit(key, shown, config, apply)
    st.caption(_("Rows are clustered by their features. Double-click a role or a decimal mark to change it."))
    if table.interpreted or as_written:
        st.caption(
            _("In a column that is taken as written, −999 is a number, ND is blank, and a scale's words stay words.")
        )


def _cell(value: object) -> str:
    return local(cell_text(value)) if isinstance(value, float) else cell_text(value)


def _draw_rows(key: str, table: Table, corrections: Corrections) -> None:
    count = len(table.frame)
    edges = {*range(min(count, _PREVIEW_ROWS)), *range(max(0, count - 10), count)}
    first = sorted({*list(table.set_aside)[:_LISTED_ASIDE], *table.corrections.get("set_aside", ())})
    rows = [*first, *sorted(edges.difference(first))]

    def apply(row: int, _column: str, aside: bool) -> None:
        corrections["set_aside"] = {**corrections.get("set_aside", {}), rows[row]: aside}

    values = table.frame.iloc[rows, :_PREVIEW_COLUMNS].reset_index(drop=True)
    # Numbered here and labelled below, so that no column of the user's can clash with these three.
    labels = {f"column {number}": name for number, name in enumerate(values.columns)}
    shown = pd.DataFrame(
        {
            "row": [row + 1 for row in rows],
            "aside": [row in table.set_aside for row in rows],
            "reason": [str(table.set_aside.get(row, "")) for row in rows],
            **{column: values[name] for column, name in labels.items()},
        }
    )
    reason = st.column_config.TextColumn(_("Why"), width="medium") if table.set_aside else None
    config = {"row": _("Row"), "aside": _("Set aside"), "reason": reason, **labels}
    # On a phone only the first few columns show, and the row's name must be among them.
    name = [column for column, label in labels.items() if label == table.name_column]
    _edit(key, shown[list(dict.fromkeys(["row", "aside", *name, *shown.columns]))], config, apply)
    st.caption(_("Rows set aside come first. They stay out of training, and stay in every export."))
    if len(rows) < count:
        st.number_input(
            _("Set aside another row, by its number"),
            1,
            count,
            None,
            key=f"{key}_other",
            on_change=lambda: _set_aside(corrections, st.session_state[f"{key}_other"]),
            width=280,
        )


def _set_aside(corrections: Corrections, number: int | None) -> None:
    if number:
        corrections["set_aside"] = {**corrections.get("set_aside", {}), number - 1: True}
