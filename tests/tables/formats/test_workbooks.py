"""Reading xlsx, xls and ods."""

import pytest
import xlsxwriter
import xlwt

from nnviz.errors import InputError
from nnviz.tables.formats import sheet_names
from nnviz.tables.read import read_table
from tests.tables.formats.files import as_ods, export, opened, saved, xlsx

ROWS = [
    ["province", "district", "rate", "size"],
    ["North", "A", 0.9, 7],
    [None, "B", 0.07, 31],
    [None, "C", 0.125, 12],
    ["South", "D", 0.5, 48],
    [None, "E", 0.33, 5],
]


def as_xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    styles = {2: xlwt.easyxf(num_format_str="0.0%"), 3: xlwt.easyxf(num_format_str="000")}
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if cell == "North":
                sheet.write_merge(1, 3, 0, 0, cell)
            elif cell is not None:
                sheet.write(row, column, cell, styles.get(column, xlwt.easyxf()))
    return saved(book.save)


BOOKS = {"xlsx": lambda rows: xlsx(rows, {"C": "0.0%", "D": "000"}, ["A2:A4"]), "xls": as_xls, "ods": as_ods}


@pytest.mark.parametrize("kind", BOOKS)
def test_a_merged_cell_holds_for_its_rows_and_no_others(kind):
    table = read_table(BOOKS[kind](ROWS))
    assert table.frame["province"].fillna("").tolist() == ["North", "North", "North", "South", ""]


def test_a_record_merged_over_two_rows_counts_once():
    rows = [["name", "x"], ["A", 1.5], [], ["B", 4], [], ["C", 2]]
    assert read_table(xlsx(rows, merges=["A2:A3", "B2:B3", "A4:A5", "B4:B5"])).frame["x"].tolist() == [1.5, 4, 2]


@pytest.mark.parametrize("kind", BOOKS)
def test_a_percentage_is_what_it_shows(kind):
    assert read_table(BOOKS[kind](ROWS)).frame["rate"].tolist() == pytest.approx([90, 7, 12.5, 50, 33])


@pytest.mark.parametrize("code", ['0.0"%"', r"0.0\%", "0.0_%"])
def test_a_percent_sign_that_is_mere_text_scales_nothing(code):
    assert read_table(xlsx(ROWS, {"D": code})).frame["size"].tolist() == [7, 31, 12, 48, 5]


@pytest.mark.parametrize("kind", BOOKS)
def test_number_formats_reach_the_export(kind):
    cells = opened(export(read_table(BOOKS[kind]([["A title"], [], *ROWS] if kind == "ods" else ROWS)), "xlsx")).active
    assert [(cell.value, cell.number_format) for cell in cells[2][2:]] == [(0.9, "0.0%"), (7, "000")]


def with_stray_cell(file):
    with xlsxwriter.Workbook(file) as book:
        notes, data = book.add_worksheet("Notes"), book.add_worksheet("Data")
        notes.write("A1", "x")
        notes.write("XFD1048576", "y")
        data.write("XFD1048576", None, book.add_format({"bg_color": "yellow"}))
        for number, row in enumerate(ROWS):
            data.write_row(number, 0, row)


@pytest.mark.parametrize("data", [saved(with_stray_cell), as_ods(ROWS, stray=True)], ids=["xlsx", "ods"])
def test_a_stray_cell_blocks_only_its_own_sheet(data):
    assert read_table(data).reading.sheet == "Data"
    with pytest.raises(InputError, match="the limit is"):
        read_table(data, sheet="Notes")


def test_sheets_are_offered_only_for_a_sound_workbook():
    assert sheet_names(saved(with_stray_cell)) == ("Notes", "Data")
    assert sheet_names(saved(with_stray_cell)[:900]) == sheet_names(b"a,b\n") == ()
