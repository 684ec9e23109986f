"""Limits, flags, units, codes for missing and worded scales, and the look-alikes that must stay as they are."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from nnviz.tables.read import read_table

NAN = np.nan
AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def column(cells, name="x", **corrections):
    lines = [f"site\t{name}\n", *(f"S{row}\t{cell}\n" for row, cell in enumerate(cells))]
    return read_table("".join(lines).encode(), **corrections)


@pytest.mark.parametrize(
    ("name", "cells", "values", "said"),
    [
        ("x", ["<0.01", "< 0.01", "0.2", "0.9"], [0.005, 0.005, 0.2, 0.9], "“<0.01” is 0.005"),
        ("x", ["<0,5", "1,5", "2,5"], [0.25, 1.5, 2.5], "half the limit"),
        ("x", [">100", "20", "30"], [100, 20, 30], "“>100”"),
        ("x", ["BDL", "BDL", "BDL", "<LOD", "0.4", "3"], [0.2, 0.2, 0.2, 0.2, 0.4, 3], "“BDL”"),
        ("Pb (mg/L)", ["ND", "n.d.", "0.4", "3"], [0.2, 0.2, 0.4, 3], "“no data”"),
        ("x", ["ND", "<0.4", "BDL", "3"], [0.2, 0.2, 0.2, 3], "“no data”"),
        ("sales", ["ND", "0.4", "3"], [NAN, 0.4, 3], "“not detected”"),
        ("x", ["3.1 e", "2 bp", ": m", "4(p)", "5"], [3.1, 2, NAN, 4, 5], "“3.1 e”"),
        ("x", ["12%", "15%", "0.14", "0.07"], [12, 15, 14, 7], "0.14 is read as 14%"),
        ("x", ["0.4%", "0.9%", "0.5"], [0.4, 0.9, 0.5], "percent sign"),
        ("x", ["$12", "Rp 5000", "USD 3"], [12, 5000, 3], "“Rp”"),
        ("x", [-999, -999, -999, 2.5, 1900], [NAN, NAN, NAN, 2.5, 1900], "“-999”"),
        ("x", [-20.5, 31, -9999, 4], [-20.5, 31, NAN, 4], "“-9999”"),
        ("rain", [0, 8888, 9999, 120.5, 8888], [0, NAN, NAN, 120.5, NAN], "“8888”, “9999”"),
        ("age", [20, 99, 999, 45], [20, 99, NAN, 45], "“999”"),
        ("q1", [1, 5, 3, 99], [1, 5, 3, NAN], "“99”"),
        ("x", [12, -32768, 48], [12, NAN, 48], "“-32768”"),
        ("x", ["(5)", "3", "4"], [-5, 3, 4], "negative"),
        ("x", ["65 kg", "70,5kg", "58", "-"], [65, 70.5, 58, NAN], "“kg”"),
        ("usia", ["19 tahun", "21 Tahun", "20"], [19, 21, 20], "unit"),
    ],
)
def test_a_cell_that_stands_for_another_value_gets_it_with_a_note(name, cells, values, said):
    table = column(cells, name)
    np.testing.assert_array_equal(table.frame[name], values)
    assert table.features == [name] and name in table.interpreted
    assert said in " ".join(table.notes)
    assert table.cells()[name].tolist() == [str(cell) for cell in cells]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("price", [15, 20, 999, 999, 35]),
        ("x", [19, 49, 999, 29, 99]),
        ("x", [120, 640, 999, 999, 300]),
        ("x", [500, 9999, 4200, 7000]),
        ("balance", [-999, -400, 800, 2500]),
        ("score", [55, 99, 72, 99]),
        ("x", [0, 999, 0, 999]),
        ("amount", [20, 75, 999, 196]),
        ("cases", [1, 2, 3, 5, 8, 20, 60, 150, 888]),
        ("customer id", [1, 2, 3, 9999]),
    ],
)
def test_a_value_that_only_looks_like_a_code_stays(name, cells):
    assert column(cells, name).frame[name].tolist() == cells


@pytest.mark.parametrize(
    ("name", "stored", "values"),
    [
        ("Jumlah Kasus", [950, 1.613, 12, 7.036], [950, 1613, 12, 7036]),
        ("Jumlah Panen", [950, 1.5, 12, 7.25], [950, 1.5, 12, 7.25]),
        ("Jumlah Kasus (ribu)", [950, 1.613, 12, 7.036], [950, 1.613, 12, 7.036]),
        ("x", [116.594, "1.204.331", 70.87, 950], [116_594, 1_204_331, 70_870, 950]),
        ("depth", [950, 1.613, 12, 7.036], [950, 1.613, 12, 7.036]),
    ],
)
def test_a_count_that_a_spreadsheet_stored_as_a_fraction_gets_its_thousands_back(name, stored, values):
    file = io.BytesIO()
    pd.DataFrame({name: stored}).to_excel(file, index=False, engine="xlsxwriter")
    table = read_table(file.getvalue())
    assert (table.frame[name].tolist(), bool(table.notes)) == (values, values != stored)


def test_large_changes_with_a_sign_are_no_phone_numbers():
    assert column(["+12000000000", "-3000000000", "+45000000000"]).features == ["x"]


def test_bands_are_a_category():
    assert column(["<30", ">30", "<30", ">30"]).frame["x"].tolist() == ["<30", ">30", "<30", ">30"]


@pytest.mark.parametrize("cells", [["1 kg", "500 g", "2 kg", "750 g"], ["1 year", "2-5 years", "1 year", "over 5"]])
def test_numbers_in_mixed_units_or_bands_stay_words(cells):
    assert column(cells).frame["x"].tolist() == cells


@pytest.mark.parametrize(
    ("lines", "values"),
    [
        (["Rp 70.000\t1.5", "Rp 8.500\t2.25"], [70_000, 8500]),
        (["84,672\t1.5", "12,5\t2.25", "9,113\t3.5", "70,871\t4", "3,331\t5", "1,234\t6"], [84_672, 12.5]),
        (["84,672\t1", "12,5\t2", "9,113\t3", "70,871\t4", "3,331\t5", "1,234\t6"], [84.672, 12.5]),
    ],
)
def test_a_mark_that_is_not_certain_keeps_its_note(lines, values):
    table = read_table("\n".join(["x\ty", *lines]).encode())
    assert table.frame["x"].tolist()[:2] == values
    assert table.reading.ambiguous == ("x",) and "set the decimal mark" in " ".join(table.notes)


def test_a_typo_among_answers_is_missing_and_the_scale_holds():
    table = column([*AGREE * 5, "Agre"])
    np.testing.assert_array_equal(table.frame["x"].tail(3), [4, 5, NAN])
    assert "“Agre”" in " ".join(table.notes)
    assert not column([*AGREE, "Red", "Blue"] * 5).scales


def test_each_guess_can_be_overruled():
    assert column([-999, 1, 2], as_written=["x"]).frame["x"][0] == -999
    assert column(["2 kg", "3 kg"] * 2, as_written=["x"]).frame["x"][0] == "2 kg"
    assert column(["ND", 1, 2], not_detected=True).frame["x"][0] == 0.5
    assert np.isnan(column(["ND", 1, 2], "Pb ppm", not_detected=False).frame["Pb ppm"][0])
    assert column(AGREE * 2, as_written=["x"]).frame["x"].tolist() == AGREE * 2
    assert [column([cell, 1, 2]).reading.not_detected for cell in ("ND", 3)] == [False, None]


def test_percentages_are_the_same_in_text_and_in_a_workbook():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "x")
        sheet.write_column(1, 0, [0.9, 0.07, 0.285], book.add_format({"num_format": "0.0%"}))
    for table in read_table(file.getvalue()), column(["90%", "7%", "28.5%"]):
        assert (table.frame["x"].tolist(), table.reading.percent, table.notes) == ([90, 7, 28.5], ("x",), ())


def test_notes_of_one_kind_are_one():
    rows = [[f"c{number}" for number in range(40)], ["3.1 e"] * 40, ["2.5"] * 40, ["4 p"] * 40]
    (note,) = read_table("\n".join(map(",".join, rows)).encode()).notes
    assert "“c0”, “c1”, “c2”, “c3”, “c4”, … (+35)" in note and "(80 in all)" in note
    assert str(pickle.loads(pickle.dumps(note))) == note


@pytest.mark.parametrize(
    "words",
    [
        AGREE,
        ["1 - Strongly Disagree", "2 - Disagree", "Somewhat disagree", "somewhat agree", "5 - Strongly Agree"],
        ["Sangat Tidak Setuju", "Tidak Setuju", "Kurang Setuju", "Ragu-ragu", "Setuju", "Sangat Setuju"],
        ["Tidak Setuju (TS)", "Setuju (S)", "Sangat Setuju (SS)"],
        ["Disagree", "Neither agree or disagree", "Agree"],
        ["Sangat Kurang", "Kurang", "Cukup", "Baik", "Sangat Baik"],
        ["STS", "TS", "N", "S", "SS"],
        ["Never", "Rarely", "Sometimes", "Often", "Always"],
        ["Tidak pernah", "Jarang", "Kadang-kadang", "Sering", "Selalu"],
        ["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"],
        ["Poor", "Fair", "Good", "Very good", "Excellent"],
        ["Sangat tidak puas", "Tidak puas", "Cukup puas", "Puas", "Sangat puas"],
    ],
)
def test_a_worded_scale_keeps_its_order_and_a_lone_new_row_gets_the_same_number(words):
    table = column([*words, "Don't know", *words])
    values = table.frame["x"].to_numpy()
    assert (np.diff(values[: len(words)]) > 0).all() and np.isnan(values[len(words)])
    assert list(table.scales["x"]) == words
    assert read_table(pd.DataFrame({"x": words[-1:]}), roles={"x": "feature"}).frame["x"][0] == values[-1]
