"""A worked table as text: out as CSV, Markdown or LaTeX, and back in from whatever a student pastes."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.wording import local, number_marks
from nnviz.worked.sheet import Place, Sheet

_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_GREEK = {"Δ": "Delta", "α": "alpha", "δ": "delta", "θ": "theta", "Θ": "Theta", "μ": "mu", "Σ": "Sigma", "·": "cdot"}
_LATEX = str.maketrans({sign: f"\\{name} " for sign, name in _GREEK.items()} | {"²": "^2", "−": "-", ",": "{,}"})
_NUMBER = r"[-+−–]?[.,]?\d[\d.,/]*"


def _cells(sheet: Sheet) -> list[list[str]]:
    return [[sheet.text((row, column)).replace("−", "-") for column in sheet.columns] for row in sheet.rows]


def to_csv(sheet: Sheet) -> bytes:
    """Decimals only, since a spreadsheet takes 1/3 for a date. The mark at the start tells Excel that it is UTF-8."""
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if number_marks()[0] == "," else ",")
    writer.writerow(column.translate(_DIGITS) for column in sheet.columns)
    for row in sheet.rows:
        values = (sheet.values.get((row, column)) for column in sheet.columns)
        writer.writerow("" if value is None else local(f"{round(float(value), 9):.10g}") for value in values)
    return text.getvalue().encode("utf-8-sig")


def to_markdown(sheet: Sheet) -> str:
    lines = [sheet.columns, ["--:"] * len(sheet.columns), *_cells(sheet)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def to_latex(sheet: Sheet) -> str:
    def line(cells: list[str]) -> str:
        maths = (re.sub("[₀-₉]+", lambda digits: f"_{{{digits[0].translate(_DIGITS)}}}", cell) for cell in cells)
        return " & ".join(f"${cell.translate(_LATEX)}$" if cell else "" for cell in maths) + r" \\"

    alignment = "|".join("r" * len(columns) for _heading, columns in sheet.groups)
    lines = [rf"\begin{{tabular}}{{{alignment}}}", line(sheet.columns), r"\hline", *map(line, _cells(sheet))]
    return "\n".join([*lines, r"\end{tabular}", ""])


def read_pasted(text: str, sheet: Sheet) -> dict[Place, str]:
    """Each line holds a whole row, or just its answers. Headings and the row of starting weights may be there too."""
    rows = sheet.rows[1:]
    lines = list(_lines_of_numbers(text))
    if len(lines) == len(rows) + 1 and len(lines[0]) == sum(row == 0 for row, _column in sheet.values):
        del lines[0]
    if len(lines) != len(rows):
        message = _("The table needs {needed} rows of numbers, but the pasted text has {found}.")
        raise InputError(message.format(needed=len(rows), found=len(lines)))
    answers: dict[Place, str] = {}
    for row, numbers in zip(rows, lines, strict=True):
        columns = [column for column in sheet.columns if (row, column) in sheet.values]
        asked = [column for column in columns if (row, column) in sheet.formulas]
        if len(numbers) not in (len(columns), len(asked)):
            message = _("Row {row} has {found} numbers. Give all {whole} of its columns, or only the {asked} answers.")
            raise InputError(message.format(row=row, found=len(numbers), whole=len(columns), asked=len(asked)))
        cells = dict(zip(columns if len(numbers) == len(columns) else asked, numbers, strict=True))
        answers |= {(row, column): cells[column] for column in asked}
    return answers


def _lines_of_numbers(text: str) -> Iterator[list[str]]:
    for line in text.splitlines():
        line = re.sub(r"[$()\[\]\"]|\\\\", " ", line.replace("{,}", ","))
        # A comma is a decimal comma unless a space follows it, or nothing else parts the cells.
        cells = re.split(r"[\s|;&]+|,\s+", line.strip()) if re.search(r"\S[\s|;&]+\S", line) else line.split(",")
        cells = [cell.strip() for cell in cells if cell.strip()]
        numbers = [cell for cell in cells if re.fullmatch(_NUMBER, cell)]
        if len(numbers) > len(cells) / 2:
            yield numbers
