"""Files for the tests, made and read by libraries other than those under test."""

import io

import openpyxl
from odf import opendocument
from odf import table as odf_table
from odf.text import P

from nnviz.tables.formats import WRITABLE


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def xlsx(rows, formats=(), merges=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for letter, code in dict(formats).items():
        for cell in book.active[letter][1:]:
            cell.number_format = code
    for merge in merges:
        book.active.merge_cells(merge)
    return saved(book.save)


def ods_cell(value):
    if value is None:
        return odf_table.CoveredTableCell()
    if isinstance(value, str):
        cell, shown = odf_table.TableCell(valuetype="string", numberrowsspanned=3 if value == "North" else 1), value
    else:
        kind, shown = ("percentage", f"{value:.1%}") if value < 1 else ("float", f"{value:03}")
        cell = odf_table.TableCell(valuetype=kind, value=value)
    cell.addElement(P(text=shown))
    return cell


def as_ods(rows, stray=False, first_repeated=1):
    book = opendocument.OpenDocumentSpreadsheet()
    if stray:
        book.spreadsheet.addElement(ods_sheet("Empty", []))
        book.spreadsheet.addElement(ods_sheet("Notes", [[None], [None] * 25 + ["x"]], first_repeated=1_000_000))
    book.spreadsheet.addElement(ods_sheet("Data", rows, first_repeated))
    return saved(book.save)


def ods_sheet(name, rows, first_repeated=1):
    sheet = odf_table.Table(name=name)
    for number, cells in enumerate(rows):
        row = odf_table.TableRow(numberrowsrepeated=1 if number else first_repeated)
        for cell in cells:
            row.addElement(ods_cell(cell))
        sheet.addElement(row)
    return sheet


def export(table, ending, new_columns=None, sheets=None):
    return b"".join(WRITABLE[ending].pieces(table, new_columns or {}, sheets))


def opened(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def values(sheet):
    return [list(row) for row in sheet.iter_rows(values_only=True)]
