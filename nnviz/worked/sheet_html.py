"""A sheet as an HTML table: half worked, blank for a student, marked, or printed for a class."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import segno
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.worked.attempt import Attempt
from nnviz.worked.exercises import Task
from nnviz.worked.marking import Mark, Marking
from nnviz.worked.sheet import Place, Question, Sheet

MOST_COLUMNS = 16  # With boxes in them, more don't fit across a laptop, so each row becomes a block.
MOST_BOXES_AT_ONCE, BOXES_TO_BEGIN = 64, 28


def sheet_table(
    sheet: Sheet, cell: Callable[[Place], str], rows: Iterable[int] | None = None, lit: int | None = None
) -> Markup:
    if sheet.across:
        return render("worked/stacked.html", sheet=sheet, rows=rows or sheet.rows, cell=cell)
    lines = [([cell((row, column)) for column in sheet.columns], row == lit) for row in rows or sheet.rows]
    edges = [column == columns[0] for _heading, columns in sheet.groups for column in columns]
    return render("worked/table.html", sheet=sheet, lines=lines, edges=[False, *edges[1:]])


def full_statement(task: Task, sheet: Sheet) -> str:
    """The task's own words, and how far to round if there is anything to round."""
    if all(round(sheet.values[place], 1) == sheet.values[place] for place in sheet.formulas):
        return task.statement()
    return task.statement() + " " + _("Rounding to {count} decimals is enough.").format(count=sheet.decimals)


def answer_form(sheet: Sheet, attempt: Attempt, marking: Marking | None, question: Question | None) -> Markup:
    """An input for each of the sheet's boxes, in order, and then one for the question."""

    def cell(place: Place) -> str:
        if place not in sheet.formulas:
            return sheet.text(place)
        mark = marking.marks[place] if marking else Mark.BLANK
        label = _("Row {row}, {column}").format(row=place[0], column=place[1])
        return render("worked/answer_box.html", label=label, text=attempt.answers.get(place, ""), mark=mark)

    if len(sheet.columns) > MOST_COLUMNS and not sheet.across:
        sheet = replace(sheet, across=tuple(min(len(columns), 5) for _heading, columns in sheet.groups))
    in_view = _rows_in_view(sheet, attempt)
    table, later = sheet_table(sheet, cell, sheet.rows[:in_view]), sheet.rows[in_view:]
    rest = later and sheet_table(sheet, cell, later)
    closing = attempt.closing
    return render("worked/answer_form.html", table=table, later=later, rest=rest, question=question, closing=closing)


def _rows_in_view(sheet: Sheet, attempt: Attempt) -> int:
    """A long table opens on its first rows, and then keeps one row ahead of the student."""
    if len(sheet.boxes) <= MOST_BOXES_AT_ONCE:
        return len(sheet.rows)
    reached = max((row for (row, _column), text in attempt.answers.items() if text), default=0)
    return 1 + max(reached + 1, sheet.boxes[BOXES_TO_BEGIN - 1][0])


def marking_text(marking: Marking, verdict: tuple[bool, str] | None) -> Markup:
    counts = {str(mark): marking.count(mark) for mark in Mark}
    return render("worked/marking.html", marking=marking, counts=counts, verdict=verdict)


def worksheets(
    title: str, seed: int, tasks: Sequence[Task], links: Sequence[str], questions: Sequence[Question | None], key: bool
) -> Markup:
    """A page for each student or, with `key`, all the answers."""
    pages = []
    for task, link, question in zip(tasks, links, questions, strict=True):
        sheet = task.sheet()
        table = sheet_table(sheet, sheet.text if key else sheet.given_text)
        code = None if key else segno.make(link, mask=0).svg_data_uri(scale=2)  # Nobody types a link from paper.
        statement = full_statement(task, sheet)
        pages.append({"statement": statement, "table": table, "link": link, "code": code, "question": question})
    return render("worked/worksheets.html", title=title, seed=seed, pages=pages, key=key)
