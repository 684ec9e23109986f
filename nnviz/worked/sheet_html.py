"""A sheet as an HTML table: half worked, blank for a student, marked, or printed for a class."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import segno
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.worked.exercises import Task
from nnviz.worked.marking import Mark, Marking
from nnviz.worked.sheet import Place, Sheet


def sheet_table(
    sheet: Sheet, cell: Callable[[Place], str], rows: Iterable[int] | None = None, lit: int | None = None
) -> Markup:
    lines = [([cell((row, column)) for column in sheet.columns], row == lit) for row in rows or sheet.rows]
    edges = [column == columns[0] for _heading, columns in sheet.groups for column in columns]
    return render("worked/table.html", sheet=sheet, lines=lines, edges=[False, *edges[1:]])


def answer_form(sheet: Sheet, answers: Mapping[Place, str], marking: Marking | None, theta: str | None) -> Markup:
    """A box for each cell that has a formula, in the order of `answer_places`; then one for θ, unless that is None."""

    def cell(place: Place) -> str:
        if place not in sheet.formulas:
            return sheet.text(place)
        mark = marking.marks[place] if marking else Mark.BLANK
        label = _("Row {row}, {column}").format(row=place[0], column=place[1])
        return render("worked/answer_box.html", label=label, text=answers.get(place, ""), mark=mark)

    return render("worked/answer_form.html", table=sheet_table(sheet, cell), theta=theta)


def answer_places(sheet: Sheet) -> list[Place]:
    return [(row, column) for row in sheet.rows for column in sheet.columns if (row, column) in sheet.formulas]


def marking_text(marking: Marking, theta_verdict: tuple[bool, str] | None) -> Markup:
    counts = {str(mark): marking.count(mark) for mark in Mark}
    return render("worked/marking.html", marking=marking, counts=counts, theta_verdict=theta_verdict)


def worksheets(title: str, tasks: Sequence[Task], links: Sequence[str], notes: Sequence[str], *, key: bool) -> Markup:
    """A page for each student, or all the answers. Each note is the last line of its sheet."""
    pages = []
    for task, link, note in zip(tasks, links, notes, strict=True):
        sheet = task.sheet()
        table = sheet_table(sheet, sheet.text if key else sheet.given_text)
        code = None if key else segno.make(link, mask=0).svg_data_uri(scale=2)  # Nobody types a link from paper.
        pages.append({"statement": task.statement(), "table": table, "link": link, "code": code, "note": note})
    return render("worked/worksheets.html", title=title, pages=pages, key=key)
