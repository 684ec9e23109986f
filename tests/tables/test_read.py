"""Formats, layouts and corrections."""

import csv
import datetime
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from nnviz.tables.read import as_table, read_table

ROWS = [["Côte d'Azur", 1.125, 20], ["Bali", 627.534, 31], ["Oslo", -2.5, 7], ["Lima", 4.0, 12]]
FRAME = pd.DataFrame(ROWS, columns=["place", "a", "b"])


def read(text, **corrections):
    return read_table(text.encode(), **corrections)


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def saved_as(kind):
    file = io.BytesIO()
    if kind == "xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("data")
        for (row, column), value in np.ndenumerate(np.array([list(FRAME), *ROWS], dtype=object)):
            sheet.write(row, column, value)
        book.save(file)
    elif kind == "parquet":
        FRAME.to_parquet(file)
    else:
        FRAME.to_excel(file, index=False, engine={"xlsx": "xlsxwriter", "ods": "odf"}[kind])
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "parquet"])
def test_every_format_gives_the_same_table_whatever_the_file_is_called(kind, tmp_path):
    (tmp_path / "table.csv").write_bytes(saved_as(kind))
    table = read_table(tmp_path / "table.csv")
    assert (table.reading.format, table.features) == (kind, ["a", "b"])
    assert table.frame.to_numpy().tolist() == ROWS


@given(data=st.data())
def test_random_tables_in_every_style_read_back_equal(data):
    width, height = data.draw(st.integers(2, 5)), data.draw(st.integers(3, 12))
    cell = st.integers(-(10**9), 10**9).map(lambda cents: cents / 100)
    values = [data.draw(st.lists(cell, min_size=width, max_size=width)) for _ in range(height)]
    values[data.draw(st.integers(0, height - 1))][data.draw(st.integers(0, width - 1))] = np.nan
    spelling = st.tuples(
        st.sampled_from([",.", ".,", " ,", "'."]), st.booleans(), st.sampled_from(["{}", "{}%", "€{}"])
    )
    spellings = [data.draw(spelling) for _ in range(width)]
    missing = data.draw(st.sampled_from(["", "-", "...", "?", "n/a", "NA"]))

    def spell(value, marks, grouped, unit):
        digits = f"{value:,.2f}" if grouped else f"{value:.2f}"
        return missing if np.isnan(value) else unit.format(digits.translate(str.maketrans(",.", marks)))

    word = st.sampled_from(["Café", "Saint John", "a, b", "c; d", 'the "e"', "f\ng"])
    names = [f"{data.draw(word)} no{row}" for row in range(height)]
    header = ["place", *(f"size {letter}" for letter in "abcde"[:width])]
    rows = [
        [name, *(spell(v, *how) for v, how in zip(row, spellings, strict=True))]
        for name, row in zip(names, values, strict=True)
    ]
    rows.insert(data.draw(st.integers(0, height)), [])
    above = data.draw(st.sampled_from([[], [["Sizes, 2023"]], [["# made by hand"], []], [["Updated", "2024"], []]]))
    below = data.draw(st.sampled_from([[], [[], ["All sizes are rounded"]], [["Source: a survey"]]]))
    rows = [*above, header, *rows, *below]
    style = data.draw(st.sampled_from([",", ";", "\t", "|", "xlsx"]))
    if style == "xlsx":
        content = workbook(data=rows)
    else:
        if data.draw(st.booleans()):
            rows = [row + [""] * (width + 1 - len(row)) for row in rows]
        text = io.StringIO()
        csv.writer(text, delimiter=style, lineterminator=data.draw(st.sampled_from(["\n", "\r\n"]))).writerows(rows)
        content = text.getvalue().encode(data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))

    frame = read_table(content, as_written=header).frame
    assert list(frame) == header
    assert frame["place"].tolist() == names
    np.testing.assert_array_equal(frame[header[1:]], values)


@given(
    st.lists(st.lists(st.floats(-1e9, 1e9), min_size=3, max_size=3), min_size=2, max_size=9),
    st.sampled_from([" ", "   ", "\t\t"]),
)
def test_whitespace_tables_read_back_equal(rows, gap):
    text = "".join(f" {gap.join(f'{value:.17e}' for value in row)} \n" for row in rows)
    assert read(text, as_written=["column 1", "column 2", "column 3"]).frame.to_numpy().tolist() == rows


BODY = "A,1.5,20\nB,2.5,31\nC,4,7\n"


@pytest.mark.parametrize(
    ("above", "names"),
    [
        ("", ["column 1", "column 2", "column 3"]),
        (",x,x\n", ["column 1", "x", "x (2)"]),
        ("Year,2023\n\nplace,2020,2021\n", ["place", "2020", "2021"]),
        ("Sizes,,\nplace,People,\n,men,women\n", ["place", "People | men", "People | women"]),
        ("place,,\n,Poverty,\n,March,May\n", ["place", "March", "May"]),
        ("place,height,weight\n,m,kg\n", ["place", "height | m", "weight | kg"]),
        ("place,x,y\n(1),(2),(3)\n", ["place", "x", "y"]),
        ("x,y\n", ["column 1", "x", "y"]),
        ("# place,x,y\n", ["place", "x", "y"]),
    ],
)
def test_the_header_is_found(above, names):
    frame = read(above + BODY).frame
    assert (list(frame), len(frame)) == (names, 3)


@pytest.mark.parametrize(
    ("text", "shape", "first_name"),
    [
        ("name,pay\nA,2000\nB,3500\nC,1500\n", (3, 2), "name"),
        ("name,a,b\nA,lost,lost\nB,1,2\nC,3,2\nD,9,1\n", (4, 3), "name"),
        ("name,a,b\nA,,\nB,1,2\nC,3,5\nD,,\n,,\nEstimates,,\n", (4, 3), "name"),
        ("sample,400,450,500\nA,0.1,0.2,0.3\nB,0.2,0.5,0.1\n", (2, 4), "sample"),
        ("0,1,2\n1.5,2.5,1\n1,3.5,4.5\n", (2, 3), "0"),
        ("x\n1,5\n2,5\n3,25\n", (3, 1), "x"),
        ("a,b\r1,2,\r3,5,\r7,7,", (3, 2), "a"),
        ('"a" "b"\n"Fiat 128" 1.5 2\n"Ford T" 3.5 4\n', (2, 3), "column 1"),
        ("Survey\nBy Ana, Budi\n\nq,r,s\n" + "a,b,c\nb,c,c\n" * 3, (6, 3), "q"),
        ("p,x,s\ne,x,y\np,b,y\ne,b,s\n", (4, 3), "column 1"),
    ],
)
def test_no_data_row_is_lost_or_invented(text, shape, first_name):
    frame = read(text).frame
    assert (frame.shape, frame.columns[0]) == (shape, first_name)


def test_footnotes_are_left_out_with_a_note_but_many_thin_rows_are_data():
    table = read(f"n,a,b\n{BODY}\nSource: a survey\n" + ",,\n" * 5000)
    assert (len(table.frame), table.notes) == (
        3,
        ("The lines below the table, from “Source: a survey” on, are left out.",),
    )
    assert len(read(f"n,a,b\n{BODY * 100}" + "D,,\n" * 1000).frame) == 1300


def test_short_rows_keep_their_places_in_a_long_file():
    rows = [f"{number},1.5" + ",2" * (number % 40_000 != 7) for number in range(120_000)]
    frame = read("\n".join(["Title", "a,b,c", *rows])).frame
    assert frame["a"].tolist() == list(range(120_000))
    assert frame.index[frame["c"].isna()].tolist() == [7, 40_007, 80_007]


def test_a_row_with_too_many_cells_is_set_aside():
    table = read("n,a,b\nA,1,2\nB, Inc,3,4\nC,5,6\nD,7,9\nE,2,2\n")
    assert table.set_aside == {1: "It has more cells than the other rows."}


def test_the_sheet_with_the_table_is_chosen_and_another_can_be():
    data = workbook(cover=[["Report"]], first=[list(FRAME), *ROWS], second=[["x"], [1], [2]])
    assert read_table(data).reading.sheet == "first"
    assert read_table(data, sheet="second").frame["x"].tolist() == [1, 2]


def test_a_workbook_keeps_its_types_and_its_numbers_are_never_reread():
    day = datetime.date(2024, 3, 1)
    table = read_table(workbook(data=[["when", "a", "b"], [day, 627.534, "1,5"], [day, "1.250", "2,5"], [day, 2.5, 3]]))
    assert table.frame["a"].tolist() == [627.534, 1250, 2.5]
    assert table.cells().iloc[0].tolist() == [day, 627.534, "1,5"]


def test_corrections_are_obeyed_and_reproduce_the_reading():
    data = "x:y\nname:a:b\nÄ:1.250:1\nB:2.500:5\nTotal:3.750:6\n".encode("cp850")
    given = {"header": 2, "separator": ":", "encoding": "cp850", "decimal": {"a": ","}, "roles": {"b": "label"}}
    table = read_table(data, **given, set_aside={0: True, 2: False})
    assert table.frame.iloc[0].tolist() == ["Ä", 1250, 1]
    assert (table.features, list(table.set_aside)) == (["a"], [0])
    assert read_table(data, **table.corrections).frame.equals(table.frame)
    assert len(read("a,b\n1,2\n3,4\n", header=0).frame) == 3
    assert list(read("a,b\nc,d\n1,2\n3,4\n", header=(1, 2)).frame) == ["a | c", "b | d"]


def test_a_frame_keeps_its_rows_and_is_left_unchanged():
    frame = pd.DataFrame(
        {0: [1.0, 2.0, 3.0], ("a", "b"): [1.0, np.inf, 0.0], 2.5: ["1,5", "2", None]}, index=list("pqr")
    )
    before = frame.copy()
    table = as_table(frame)
    assert table.features == ["0", "a | b", "2.5"]
    assert table.names_at(range(3)) == ["p", "q", "r"]
    assert table.frame.isna().sum().tolist() == [0, 0, 1, 1]
    assert frame.equals(before)
    assert as_table(table) is table


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_whole_floats_in_an_array_are_all_features(columns):
    array = np.column_stack([np.arange(30), 2000 + np.arange(30) % 7, np.arange(30) % 2]).astype(float)
    assert len(as_table(array[:, :columns]).features) == columns


def test_reading_text_loads_no_heavy_library():
    code = "import sys, nnviz.tables.formats, nnviz; nnviz.read_table(b'a\\n1\\n2'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"sklearn", "scipy", "streamlit", "python_calamine", "xlsxwriter"} & set(loaded)
