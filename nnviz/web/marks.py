"""The tab that marks a class. Names and marks stay in the lecturer's session, and never go into the link."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import fmean

import streamlit as st

from nnviz.charts.html import render
from nnviz.errors import InputError
from nnviz.hosting.patches import release_upload
from nnviz.hosting.settings import current_limits
from nnviz.hosting.turns import timed, turn
from nnviz.i18n import _, in_this_language, language
from nnviz.web import controls, player
from nnviz.web.memory import progress_bar, remembered
from nnviz.web.size_guard import size_guard
from nnviz.web.widgets import download, show_error
from nnviz.web.worksheets import choose_seed
from nnviz.wording import amount
from nnviz.worked import class_marks
from nnviz.worked.class_marks import Result
from nnviz.worked.exercises import MAX_STUDENTS, AnyTask, different_tasks
from nnviz.worked.hand_ins import MOST_HAND_INS, pasted_rows, read_hand_ins
from nnviz.worked.sheet import Question

MARKING_BYTES = 20_000_000


def marks_view(
    page: str,
    choose_kind: Callable[[], AnyTask],
    read: Callable[[Mapping[str, str]], AnyTask],
    question: Callable[[AnyTask], Question | None],
) -> None:
    st.write(_("Each student copies a link under Practice, “Hand it in”. The links are read here, and never opened."))
    text = _choose_links(f"hand_ins_{page}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        from_sheets = controls.switch("from_sheets", _("They worked the worksheets"))
        seed, kind = (choose_seed(), choose_kind()) if from_sheets else (0, None)
    if not text.strip():
        return

    def marked() -> list[Result]:
        hand_ins = read_hand_ins(pasted_rows(text))
        with turn(MARKING_BYTES), progress_bar(_("Marking…")) as progress:
            results = class_marks.mark_class(hand_ins, page, read, question, timed(progress))
        if kind is None:
            return class_marks.against_the_rest(results)
        return class_marks.against_worksheets(results, different_tasks(kind.at_random, MAX_STUDENTS, seed))

    with st.empty():
        results = remembered("marks", (text, kind, seed, language.get()), marked)
    scores = [each.score for each in results if each.score is not None]
    with st.container(horizontal=True, vertical_alignment="center"):
        summary = _("Marked: {count} of {all}. Mean score: {mean}.")
        st.subheader(
            summary.format(count=len(scores), all=len(results), mean=amount(fmean(scores or [0]))), anchor=False
        )
        download("CSV", f"marks_{page}.csv", partial(_marks_file, results, "csv"))
        download("Excel", f"marks_{page}.xlsx", partial(_marks_file, results, "xlsx"))
    player.show(render("worked/class_marks.html", results=results, slips=class_marks.commonest_slips(results)), "marks")


def _choose_links(key: str) -> str:
    """A file's cells go into the box, where the lecturer can see and mend them."""
    state = st.session_state
    files_taken = state.get(f"{key}_files", 0)
    file_key = f"{key}_file_{files_taken}"  # A new uploader is an empty one.

    def take_file() -> None:
        if file := state.get(file_key):
            state[f"{key}_files"] = files_taken + 1
            try:
                state[key] = _as_pasted(file.getvalue())
            except InputError as error:
                state[f"{key}_error"] = str(error)
            release_upload(file)

    box, uploader = st.columns([3, 2])
    label = _("The links, one on each line, with or without a name")
    text = box.text_area(label, key=key, height=140, persist_state="session")
    with uploader, size_guard(key):
        st.file_uploader(_("Or the sheet that a form collected"), key=file_key, on_change=in_this_language(take_file))
    st.button(_("Mark the links"), type="primary")  # A press takes the focus from the box, which sends its text.
    if error := state.pop(f"{key}_error", None):
        show_error(error)
    return text


def _as_pasted(data: bytes) -> str:
    from nnviz.hosting import costs  # The table readers are slow to import, and most visits to a lesson need none.
    from nnviz.tables import formats
    from nnviz.tables.grid import Grid

    with turn(costs.to_read(data)):
        cells, _reading = formats.load(data, limits=current_limits())
    if len(cells) > 2 * MOST_HAND_INS:
        raise InputError(_("Up to {most} links can be marked at once.").format(most=MOST_HAND_INS))
    rows = cells.rows(0, len(cells)) if isinstance(cells, Grid) else [cells.columns, *cells.to_numpy()]
    return "\n".join("\t".join(" ".join(str(cell or "").split()) for cell in row) for row in rows)


def _marks_file(results: Sequence[Result], ending: str) -> bytes:
    import pandas as pd

    from nnviz.tables import formats
    from nnviz.tables.read import as_table

    marks = pd.DataFrame(class_marks.marks_table(results), dtype=object)
    numbers = as_table(pd.DataFrame({"#": range(1, len(marks) + 1)}))
    return b"".join(formats.WRITABLE[ending].pieces(numbers, dict(marks.items())))
