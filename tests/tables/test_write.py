import csv
import datetime
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import load_workbook

from nnviz.errors import InputError
from nnviz.tables.read import as_table, read_table
from nnviz.tables.write import XLSX_ROWS, table_pieces

TABLE = read_table(b"Title\ncode;=name;size;cluster;empty\n00123;=1+1;1.239,71;a;\n00124;@Ana;-3,5;a;\n00125;-x;-;a;\n")
EXTRA = {"cluster": pd.array([1, 2, None]), "distance": np.array([0.5, -1.25, np.nan])}


def write_table(table, extra, kind):
    return b"".join(table_pieces(table, extra, kind))


def sheet_rows(data):
    return load_workbook(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_csv_keeps_cells_and_style_and_defuses_formulas():
    assert write_table(TABLE, EXTRA, "csv").decode().splitlines() == [
        "code;'=name;size;cluster;empty;cluster (2);distance",
        "00123;'=1+1;1.239,71;a;;1;0,5",
        "00124;'@Ana;-3,5;a;;2;-1,25",
        "00125;'-x;-;a;;;",
    ]


def test_xlsx_has_numbers_as_numbers_and_no_formulas():
    data = write_table(TABLE, EXTRA, "xlsx")
    assert sheet_rows(data) == [
        ["code", "=name", "size", "cluster", "empty", "cluster (2)", "distance"],
        ["00123", "=1+1", 1239.71, "a", "", 1, 0.5],
        ["00124", "@Ana", -3.5, "a", "", 2, -1.25],
        ["00125", "-x", "-", "a", "", "", ""],
    ]
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_types_survive_from_workbook_to_workbook():
    rows = [[datetime.date(2024, 3, 1), True, "007", 1.5], [datetime.date(2024, 3, 2), False, "<r>x</r>", -2]]
    first = write_table(as_table(pd.DataFrame(rows, columns=list("abcd"))), {}, "xlsx")
    assert sheet_rows(write_table(read_table(first), {}, "xlsx"))[1:] == rows
    assert write_table(read_table(first), {}, "csv").splitlines()[1] == b"2024-03-01,True,007,1.5"


@given(st.lists(st.text('aé ,;"\n1.').map("x{}".format), min_size=2, max_size=8), st.sampled_from(",;\t"))
def test_any_text_comes_back_as_it_was(cells, separator):
    rows = [["text", "n"], *([cell, str(number)] for number, cell in enumerate(cells))]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    out = write_table(read_table(file.getvalue().encode(), separator=separator, encoding="utf-8"), {}, "csv")
    assert list(csv.reader(io.StringIO(out.decode("utf-8-sig")), delimiter=separator)) == rows


def test_what_a_sheet_cannot_hold_is_refused():
    with pytest.raises(InputError, match="1,048,576 rows"):
        write_table(as_table(np.arange(XLSX_ROWS, dtype=float)[:, None]), {}, "xlsx")
    with pytest.raises(InputError, match="row 2 is longer"):
        write_table(as_table(pd.DataFrame({"a": ["x", "y" * 40_000]})), {}, "xlsx")


@pytest.mark.parametrize(("last", "start"), [("é", b"\xef\xbb\xbf"), ("e", b"")])
def test_pieces_keep_their_order_and_the_last_one_can_call_for_the_utf8_mark(monkeypatch, last, start):
    monkeypatch.setattr("nnviz.tables.write._BATCH_CELLS", 20)
    data = "".join(["name,x\r\n", *(f"n{row},{row}.50\r\n" for row in range(95)), f"{last},1\r\n"]).encode()
    assert write_table(read_table(data, encoding="utf-8"), {}, "csv") == start + data
