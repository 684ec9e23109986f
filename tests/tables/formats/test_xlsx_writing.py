import datetime
import io
import zipfile
from dataclasses import replace
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from nnviz.errors import InputError
from nnviz.tables.formats import WRITABLE, left_behind
from nnviz.tables.read import as_table, read_table
from nnviz.tables.reshape import one_row_per
from tests.tables.formats.files import export, opened, values, xlsx

SMALL = as_table(pd.DataFrame({"x": [1.5, 2.5]}))


def shown(sheet, row):
    return [(cell.value, cell.number_format) for cell in sheet[row]]


def test_numbers_become_numbers_and_nothing_becomes_a_formula():
    table = read_table(b"code;=name;size;cluster\n00123;=1+1;1.239,71;a\n00124;#N/A;-3,5;a\n00125;-x;-;\n")
    data = export(table, "xlsx", {"cluster": pd.array([1, 2, None]), "distance": np.array([0.5, -1.25, np.nan])})
    sheet = opened(data).active
    assert values(sheet) == [
        ["code", "=name", "size", "cluster", "cluster (2)", "distance"],
        ["00123", "=1+1", 1239.71, "a", 1, 0.5],
        ["00124", "#N/A", -3.5, "a", 2, -1.25],
        ["00125", "-x", "-", None, None, None],
    ]
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


def test_a_text_files_cells_look_as_they_did():
    text = "kode,phone,price,income,serial\n"
    text += '11.10,+628120000001,2.50,"84,672",123456789012\n11.11,+628120000002,3.25,950,5\n'
    roles = {"kode": "category", "phone": "feature", "price": "feature", "serial": "name"}
    sheet = opened(export(read_table(text.encode(), roles=roles, decimal="."), "xlsx")).active
    assert shown(sheet, 2) == [
        ("11.10", "General"),
        ("+628120000001", "General"),
        (2.5, "0.00"),
        (84672, "#,##0"),
        (123456789012, "0"),
    ]
    assert values(sheet)[2] == ["11.11", "+628120000002", 3.25, 950, 5]


def test_interpreted_cells_are_exported_as_typed():
    usual = np.random.default_rng(0).uniform(1, 9, 40).round(2)
    typed = [*usual.tolist(), -999, -999, "<0.5", "n/a"]
    table = read_table(pd.DataFrame({"Pb": typed, "Zn": np.resize(usual, 44)}).to_csv(index=False).encode())
    assert table.frame["Pb"].tolist()[40:] == pytest.approx([np.nan, np.nan, 0.25, np.nan], nan_ok=True)
    assert [row[0] for row in values(opened(export(table, "xlsx")).active)[1:]] == typed


def test_a_workbook_keeps_its_types_formats_and_errors():
    row = [datetime.datetime(2024, 3, 1), datetime.time(8, 30), datetime.timedelta(hours=26), True, "007", -2.5]
    rows = [list("abcdefgh"), [*row, "#DIV/0!", 1234.5], [*row, 4, datetime.datetime(2024, 3, 1, 9, 15, 30)]]
    data = xlsx(rows, {"A": "dd/mm/yyyy", "B": "h:mm", "F": '"Rp" #,##0.00;[Red]-0'})
    before, after = opened(data).active, opened(export(read_table(data, header=1), "xlsx")).active
    assert [shown(after, row) for row in (1, 2, 3)] == [shown(before, row) for row in (1, 2, 3)]
    assert after["G2"].data_type == "e"


def test_a_frames_values_arrive_whole():
    frame = pd.DataFrame(
        {
            "id": [2**60 + 1, 7],
            "when": pd.to_datetime(["2024-03-01 09:00", None]).tz_localize("Asia/Jakarta"),
            "born": [datetime.date(1850, 1, 2), datetime.date(1990, 1, 2)],
            "x": [np.inf, 0.1 + 0.2],
            "exact": [Decimal("1.25"), Decimal(10**20 + 1)],
            "kind": pd.Categorical(["a", None]),
        }
    )
    assert values(opened(export(as_table(frame), "xlsx")).active)[1:] == [
        [str(2**60 + 1), datetime.datetime(2024, 3, 1, 9), "1850-01-02", "inf", 1.25, "a"],
        [7, None, datetime.datetime(1990, 1, 2), 0.1 + 0.2, str(10**20 + 1), None],
    ]


@settings(max_examples=40)
@given(st.lists(st.text(min_size=1) | st.sampled_from(["_x000D_", "<r>x</r>", " a\r\n", "\x01"]), min_size=1))
def test_any_text_stays_that_text(texts):
    sheet = opened(export(SMALL, "xlsx", sheets={"more": pd.DataFrame({texts[0]: texts})}))["more"]
    assert [unescape(cell.value) for cell in sheet["A"]] == [texts[0], *texts]


def test_further_sheets_follow_under_names_that_excel_allows():
    summary = pd.DataFrame({"name": ["=SUM(A1)", "12"], 2024: [0.5, np.nan]})
    names = ["Means & <spread>", "sheet1", "a/b" + "c" * 40]
    book = opened(export(SMALL, "xlsx", sheets=dict(zip(names, [summary, summary[:0], pd.DataFrame()], strict=True))))
    assert book.sheetnames == ["Sheet1", "Means & <spread>", "sheet1 (2)", "a b" + "c" * 28]
    assert values(book.worksheets[1]) == [["name", "2024"], ["=SUM(A1)", 0.5], ["12", None]]
    assert book.worksheets[1]["A2"].data_type == "s"


def test_a_long_wide_table_comes_in_pieces_that_fit_together(monkeypatch):
    monkeypatch.setattr("nnviz.tables.formats.xlsx_rows._BATCH_CELLS", 1)
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(1100, 28)).round(3)).add_prefix("x")
    pieces = list(WRITABLE["xlsx"].pieces(read_table(frame.to_csv(index=False).encode()), {}))
    assert len(pieces) > 3
    assert zipfile.ZipFile(io.BytesIO(b"".join(pieces))).testzip() is None
    pd.testing.assert_frame_equal(pd.read_excel(io.BytesIO(b"".join(pieces)), engine="calamine"), frame)


def test_what_a_sheet_cannot_hold_is_refused():
    with pytest.raises(InputError, match="1,048,576 rows"):
        export(SMALL, "xlsx", sheets={"long": pd.DataFrame({"a": range(2**20)})})
    with pytest.raises(InputError, match="row 2 is longer"):
        export(as_table(pd.DataFrame({"a": ["x", "y" * 40_000]})), "xlsx")


def test_an_export_says_what_it_does_not_carry():
    table = read_table(xlsx([["A title"], [], ["a", "b"], [1, 2.5], [3, 1.5]]))
    said = " ".join(left_behind(table, WRITABLE["csv"]))
    assert all(words in said for words in ("formulas", "above and below", "number formats"))
    assert "number formats" not in " ".join(left_behind(table, WRITABLE["xlsx"]))
    assert left_behind(read_table(b"a,b\n1,2.5\n3,1.5\n"), WRITABLE["csv"]) == []


def test_a_table_that_was_rolled_up_is_written():
    table = one_row_per(read_table(b"customer,amount\nAna,1.5\nBo,2.25\nAna,4\nBo,1\nCy,3\n"), "customer")
    assert values(opened(export(table, "xlsx")).active) == [list(table.frame), *table.frame.to_numpy().tolist()]


def test_a_name_stands_to_the_right_above_numbers():
    table = read_table(b"site,code,x\nA,007,1.5\nB,012,2.5\n")
    book = openpyxl.load_workbook(io.BytesIO(b"".join(WRITABLE["xlsx"].pieces(table, {"cluster": [1, 2]}))))
    assert [cell.alignment.horizontal for cell in book.active[1]] == [None, None, "right", "right"]
    assert all(cell.font.bold for cell in book.active[1])


def test_an_export_from_xlsb_says_that_formats_are_lost():
    table = replace(SMALL, reading=replace(SMALL.reading, format="xlsb"))
    assert "xlsb" in " ".join(left_behind(table)) and not left_behind(SMALL)
