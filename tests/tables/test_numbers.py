import numpy as np
import pandas as pd
import pytest

from nnviz.tables.read import read_table


def column(*cells, beside="7", **corrections):
    return read_table("".join(["x\tother\n", *(f"{cell}\t{beside}\n" for cell in cells)]).encode(), **corrections)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["18,98", "8.97", "8.975", "3,5"], [18.98, 8.97, 8.975, 3.5]),
        (["3,995.383", "599.994"], [3995.383, 599.994]),
        (["1.234.567", "627.534"], [1234567, 627534]),
        (["Rp 1.500", "Rp12.000,-"], [1500, 12000]),
        (["$1,200.50", "-$3", "($4.25)"], [1200.5, -3, -4.25]),
        (["7,5 %", "−3%"], [7.5, -3]),
        (["1\u00a0234,5", "1'000", "1,5E3"], [1234.5, 1000, 1500]),
        (["１２．５", "－３", "４０"], [12.5, -3, 40]),
        (["12,34,567", "5*"], [1234567, 5]),
        (["1", "-", "...", "?", "N/A", "None", "#DIV/0!", "2"], [1, *[np.nan] * 6, 2]),
        (["1", "inf", "-Infinity", "1e999", "2"], [1, np.nan, np.nan, np.nan, 2]),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, values):
    np.testing.assert_array_equal(column(*cells).frame["x"], values)


@pytest.mark.parametrize(("beside", "value", "other"), [("1,5", 627534, "."), ("1.5", 627.534, ",")])
def test_other_columns_settle_an_open_case_and_the_other_reading_is_offered(beside, value, other):
    table = column("627.534", "602.999", beside=beside)
    assert table.frame["x"][0] == value
    assert f"set the decimal mark to “{other}”" in table.notes[0]
    assert column("627.534", "602.999", beside=beside, decimal={"x": other}).frame["x"][0] != value


def test_a_chosen_mark_never_turns_8_97_into_897():
    assert column("8.97", "1.250", decimal=",").frame["x"].tolist() == [8.97, 1250]


@pytest.mark.parametrize(("last", "value"), [("2,5", 2.5), ("oops", np.nan)])
def test_the_odd_value_in_the_last_row_is_caught(last, value):
    table = column(*["1.25", "3.5"] * 350_000, last)
    np.testing.assert_array_equal(table.frame["x"].tail(2), [3.5, value])
    assert "“x”" in table.notes[0]


def test_a_damaged_column_is_named_with_a_bad_cell_and_can_be_switched_on():
    cells = [f"{number}.06.00" if number % 3 else f"{number}.75" for number in range(20, 40)]
    table = column(*cells)
    assert table.features == []
    assert "“x”" in table.notes[0] and "20.06.00" in table.notes[0]
    assert column(*cells, roles={"x": "feature"}).frame["x"].count() == 7


@pytest.mark.parametrize("cells", [["00123", "00456", "10001"], ["3201234567890123456", "3201234567890123457"]])
def test_codes_keep_every_digit(cells):
    assert column(*cells).frame["x"].tolist() == cells


def test_a_leading_zero_far_down_a_column_of_postcodes_is_kept():
    assert column(*range(10_001, 10_200), "02134").frame["x"].iloc[-1] == "02134"


def commas(name, cells, **others):
    frame = pd.DataFrame({"place": [f"P{row}" for row in range(len(cells))], name: cells, **others})
    return read_table(frame.to_csv(index=False).encode())


@pytest.mark.parametrize("count", [8, 40, 3000])
@pytest.mark.parametrize("in_another_column", [False, True])
def test_one_typo_rescales_nothing_and_the_note_stays(count, in_another_column):
    amounts = [84_670 + 7 * row for row in range(count)]
    cells, other = [f"{amount:,}" for amount in amounts], [str(row % 7) for row in range(count)]
    (other if in_another_column else cells)[-1] = "12,50"
    table = commas("x", cells, other=other)
    assert table.frame["x"].tolist()[:-1] == amounts[:-1]
    assert "“84,670” is read as 84670" in table.notes[0]
    assert table.frame["other" if in_another_column else "x"].iloc[-1] == 12.5


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("Jumlah Penduduk", ["116.594", "38.195", "1.691"], [116594, 38195, 1691]),
        ("Harga (Rp)", ["15.000", "7.500", "120.000"], [15000, 7500, 120000]),
        ("x", ["116.594", "950", "70.870"], [116594, 950, 70870]),
        ("Jumlah Penduduk (ribu)", ["116.594", "38.195", "1.691"], [116.594, 38.195, 1.691]),
        ("Rasio Penduduk", ["0.391", "1.204", "1.691"], [0.391, 1.204, 1.691]),
        ("price", ["1.459", "1.529", "1.611"], [1.459, 1.529, 1.611]),
        ("length", ["5.763", "5.554", "5.291"], [5.763, 5.554, 5.291]),
    ],
)
def test_whole_amounts_with_dots_are_thousands_and_fractions_stay(name, cells, values):
    assert commas(name, cells).frame[name].tolist() == values
    beside = commas(name, cells, gini=["0.391", "0.402", "0.350"]).frame
    assert (beside[name].tolist(), beside["gini"].tolist()) == (values, [0.391, 0.402, 0.35])
