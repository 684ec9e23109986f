"""Choose a table by uploading or pasting it. Its bytes stay in the visitor's own session and nowhere else."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from nnviz.errors import InputError
from nnviz.hosting import costs
from nnviz.hosting.patches import release_upload
from nnviz.hosting.settings import current_limits
from nnviz.hosting.turns import ServerBusy, turn
from nnviz.i18n import _, ngettext
from nnviz.tables.read import read_table
from nnviz.tables.table import Table
from nnviz.web.size_guard import size_guard
from nnviz.web.widgets import plain, show_error
from nnviz.wording import amount
from nnviz.workspace.reading import draw_corrections, draw_preview
from nnviz.workspace.state import Desk

Keep = Callable[[Desk | None], None]


def choose_table(key: str, label: str, desk: Desk | None, keep: Keep, *, one_row: bool = False) -> Table | None:
    """Draw the chooser or, once there is a file, one line on how it was read. None until a table has been read."""
    with st.container(gap="xsmall"):
        if desk is None:
            _draw_chooser(key, label, keep)
            return None
        table, error, inputs = None, None, (desk.data, dict(desk.choices.corrections), one_row)
        if not desk.of_table.holds(_read, *inputs):
            desk.of_table.clear()
            desk.of_map.clear()
        try:
            with st.container():
                table = desk.of_table(_read, *inputs)
        except ServerBusy as busy:
            keep(None)  # Its bytes would take room too.
            show_error(busy)
            _draw_chooser(key, label, keep)
            return None
        except InputError as refusal:
            error = str(refusal)
        _draw_reading(key, desk, table, keep)
        if error:
            show_error(error)
    return table


def _draw_chooser(key: str, label: str, keep: Keep) -> None:
    def take_file() -> None:
        if file := st.session_state[f"{key}_file"]:
            keep(Desk(file.name, file.getvalue()))
            release_upload(file)

    def take_text() -> None:
        if (text := st.session_state[f"{key}_text"]).strip():
            keep(Desk("pasted.tsv", text.encode(errors="replace")))

    with size_guard(key):
        st.file_uploader(label, key=f"{key}_file", on_change=take_file)
    with (
        st.popover(_("Or paste cells"), icon=":material/content_paste:", type="tertiary"),
        st.form(f"{key}_paste", border=False),
    ):
        st.text_area(_("Cells copied from a spreadsheet, with their header"), key=f"{key}_text", height=160)
        st.form_submit_button(_("Read the cells"), key=f"{key}_read", on_click=take_text)


def _read(data: bytes, corrections: dict[str, Any], one_row_allowed: bool) -> Table:
    with turn(costs.to_read(data)), st.spinner(_("Reading the table…")):
        limits = replace(current_limits(), one_row_allowed=one_row_allowed)
        return read_table(data, limits=limits, forgiving=True, **corrections)


def _draw_reading(key: str, desk: Desk, table: Table | None, keep: Keep) -> None:
    line = st.container(horizontal=True, wrap=False, gap="xsmall")
    # A new label makes a new expander, which must open as the old one was.
    was_open = st.session_state.get(f"{key}_details", False)
    details = line.expander(_summary(desk.name, table), was_open, key=f"{key}_details", on_change="rerun")
    if details.open:
        with details:
            # New keys for each reading, so that every control shows what is now in force.
            prefix = f"{desk.key}_{hash(repr(desk.choices.corrections)):x}"
            if table is not None:
                draw_preview(prefix, table, desk.choices.corrections)
            draw_corrections(prefix, desk.data or b"", table, desk.choices.corrections)
    place, label = (details, _("Remove this table")) if details.open else (line, _("Remove"))
    place.button(label, key=f"{key}_remove", icon=":material/close:", type="tertiary", on_click=keep, args=(None,))


def _summary(name: str, table: Table | None) -> str:
    if table is None:
        return _("{name} couldn't be read. Open this to correct the reading.").format(name=plain(name))
    rows, columns, aside, notes = len(table.frame), len(table.roles), len(table.set_aside), len(table.notes)
    parts = [
        plain(name),
        ngettext("{count} row", "{count} rows", rows).format(count=amount(rows)),
        ngettext("{count} column", "{count} columns", columns).format(count=amount(columns)),
    ]
    if aside:
        parts.append(ngettext("{count} row set aside", "{count} rows set aside", aside).format(count=amount(aside)))
    if notes:
        parts.append(":orange[{}]".format(ngettext("{count} note", "{count} notes", notes).format(count=notes)))
    return " · ".join(parts)
