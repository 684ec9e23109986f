"""Choose a table by uploading or pasting it. Its bytes stay in the visitor's own session and nowhere else."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from nnviz.errors import InputError
from nnviz.hosting import costs
from nnviz.hosting.privacy import release
from nnviz.hosting.turns import ServerBusy, current_limits, turn
from nnviz.i18n import _, language, ngettext
from nnviz.tables.limits import Limits
from nnviz.tables.read import read_table
from nnviz.tables.table import Table
from nnviz.web.widgets import plain, show_error
from nnviz.workspace.preview import draw_corrections, draw_preview


@dataclass(frozen=True)
class Upload:
    table: Table
    name: str
    fingerprint: str  # changes with the bytes or the corrections


@dataclass
class _Chosen:
    """A visitor's file and the outcome of its last reading."""

    data: bytes = field(repr=False)
    name: str
    digest: str
    corrections: dict[str, Any] = field(default_factory=dict)
    read_as: str = ""
    table: Table | None = None
    error: str = ""
    error_language: str = ""

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr((self.digest, sorted(self.corrections.items()))).encode()).hexdigest()


def choose_table(key: str, *, one_row_allowed: bool = False) -> Upload | None:
    """Draw the chooser or, once there is a file, one line on how it was read. None until a table has been read."""
    with st.container(gap="xsmall"):
        chosen: _Chosen | None = st.session_state.get(f"{key}_chosen")
        if chosen is None:
            _draw_chooser(key)
            return None
        try:
            _read(chosen, replace(current_limits(), one_row_allowed=one_row_allowed))
        except ServerBusy as busy:
            del st.session_state[f"{key}_chosen"]  # Its bytes would take room too.
            show_error(busy)
            _draw_chooser(key)
            return None
        _draw_reading(key, chosen)
    return None if chosen.table is None else Upload(chosen.table, chosen.name, chosen.fingerprint)


def _draw_chooser(key: str) -> None:
    st.file_uploader(
        _("Your table: CSV or other text, Excel, ODS or Parquet"), key=f"{key}_file", on_change=_take_file, args=(key,)
    )
    with (
        st.popover(_("Or paste cells"), icon=":material/content_paste:", type="tertiary"),
        st.form(f"{key}_paste", border=False),
    ):
        st.text_area(_("Cells copied from a spreadsheet, with their header"), key=f"{key}_text", height=160)
        st.form_submit_button(_("Read the cells"), key=f"{key}_read", on_click=_take_text, args=(key,))


def _take_file(key: str) -> None:
    if file := st.session_state[f"{key}_file"]:
        _keep(key, file.getvalue(), file.name)
        release(file)


def _take_text(key: str) -> None:
    if (text := st.session_state[f"{key}_text"]).strip():
        _keep(key, text.encode(errors="replace"), "pasted.tsv")


def _keep(key: str, data: bytes, name: str) -> None:
    st.session_state[f"{key}_chosen"] = _Chosen(data, name, hashlib.sha256(data).hexdigest())


def _read(chosen: _Chosen, limits: Limits) -> None:
    if chosen.read_as == chosen.fingerprint and (chosen.table or chosen.error_language == language.get()):
        return
    chosen.table, chosen.read_as = None, ""
    with turn(costs.to_read(chosen.data)), st.spinner(_("Reading the table…")):
        try:
            chosen.table = read_table(chosen.data, limits=limits, **chosen.corrections)
        except InputError as error:
            chosen.error, chosen.error_language = str(error), language.get()
        chosen.read_as = chosen.fingerprint


def _draw_reading(key: str, chosen: _Chosen) -> None:
    line = st.container(horizontal=True, wrap=False, gap="xsmall")
    # A new label makes a new expander, which must open as the old one was.
    was_open = st.session_state.get(f"{key}_details", False)
    details = line.expander(_summary(chosen), was_open, key=f"{key}_details", on_change="rerun")
    if not details.open:
        _draw_remove(key, line, _("Remove"))
    else:
        with details:
            # New keys for each reading, so that every control shows what is now in force.
            prefix = f"{key}_{chosen.fingerprint[:12]}"
            if chosen.table is not None:
                draw_preview(prefix, chosen.table, chosen.corrections)
            draw_corrections(prefix, chosen.data, chosen.table, chosen.corrections)
            _draw_remove(key, details, _("Remove this table"))
    if chosen.table is None:
        show_error(chosen.error)


def _draw_remove(key: str, place: Any, label: str) -> None:
    place.button(
        label,
        key=f"{key}_remove",
        icon=":material/close:",
        type="tertiary",
        on_click=st.session_state.pop,
        args=(f"{key}_chosen", None),
    )


def _summary(chosen: _Chosen) -> str:
    table = chosen.table
    if table is None:
        return _("{name} couldn't be read. Open this to correct the reading.").format(name=plain(chosen.name))
    rows, features, aside, notes = len(table.frame), len(table.features), len(table.set_aside), len(table.notes)
    parts = [
        plain(chosen.name),
        ngettext("{count} row", "{count} rows", rows).format(count=rows),
        ngettext("{count} feature", "{count} features", features).format(count=features),
    ]
    if aside:
        parts.append(ngettext("{count} row set aside", "{count} rows set aside", aside).format(count=aside))
    if notes:
        parts.append(":orange[{}]".format(ngettext("{count} note", "{count} notes", notes).format(count=notes)))
    return " · ".join(parts)
