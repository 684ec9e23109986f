"""Roles of columns, and rows set aside."""

import numpy as np
import pandas as pd
import pytest

from nnviz.tables.read import as_table, read_table

COUNT = 40
MEASURED = {name: np.random.default_rng(seed).normal(50, 9, COUNT).round(2) for seed, name in enumerate("uvw")}
SCATTERED = np.arange(COUNT) * 37 % 101 + 300


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("CustomerID", SCATTERED, "name"),
        ("Kode Wilayah", SCATTERED, "name"),
        ("No.", range(1, COUNT + 1), "name"),
        ("respondent", range(1, COUNT + 1), "name"),
        ("city", [f"City {number}" for number in range(COUNT)], "name"),
        ("day", pd.date_range("2024-01-01", periods=COUNT), "name"),
        ("Order date", SCATTERED + 45_000.5, "name"),
        ("Tahun", [2020, 2021] * 20, "category"),
        ("sex", ["m", "f"] * 20, "category"),
        ("class", [1, 2, 3, 4] * 10, "label"),
        ("Species", ["a", "b"] * 20, "label"),
        ("unit", [5] * COUNT, "ignored"),
        ("empty", [None] * COUNT, "ignored"),
        ("no_of_children", [0, 1, 2, 3] * 10, "feature"),
        ("class size", [20, 25, 30, 31] * 10, "feature"),
        ("Umur (Tahun)", SCATTERED - 290, "feature"),
        ("Happiness index", SCATTERED, "feature"),
    ],
)
def test_files_and_frames_get_the_same_roles(name, values, role):
    frame = pd.DataFrame({name: values, **MEASURED})
    expected = {name: role, **dict.fromkeys(MEASURED, "feature")}
    assert as_table(frame).roles == expected
    assert read_table(frame.to_csv(index=False).encode()).roles == expected


def test_an_unnamed_class_is_a_label_but_one_rating_among_others_is_not():
    classes = pd.DataFrame({**MEASURED, "k": [1, 2, 3, 4] * 10})
    assert read_table(classes.to_csv(index=False, header=False).encode()).roles["column 4"] == "label"
    ratings = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (COUNT, 5)))
    assert len(read_table(ratings.to_csv(index=False, header=False).encode()).features) == 5


def test_a_survey_of_categories_has_features_and_its_answers_are_no_totals():
    rows = [
        f"1/{day}/2024 10:00,Person {day},{'Good' if day % 2 else 'Poor'},{'Yes' if day % 3 else 'No'}\n"
        for day in range(1, 12)
    ]
    table = read_table("".join(["Timestamp,Name,Food,Again\n", *rows, "2/1/2024 9:00,Eka,Average,No\n"]).encode())
    assert (table.features, table.set_aside, table.names_at([11])) == (["Food", "Again"], {}, ["Eka"])


def test_rows_without_a_name_are_numbered():
    assert read_table(b"n,a\nAna,1\n,2\nEka,4\n").names_at(range(3)) == ["Ana", "row 2", "Eka"]


@pytest.mark.parametrize(
    ("names", "last", "is_total"),
    [
        ("ABCDEF", "Grand Total,1,1", True),
        ("ABCDEF", "JUMLAH,1,1", True),
        ("ABCDEF", "Whole island,210,5.5", True),
        ("ABCDEF", "Whole island,230,5.5", False),
        ("ABCDEF", "Total Recall,1,1", False),
        (["Aceh", "Riau", "Jambi", "Bali", "Jawa Barat", "Papua"], "Indonesia,35,5.5", True),
        (["Chad", "Peru", "Papua New Guinea", "Laos", "Fiji", "Mali"], "Indonesia,35,5.5", False),
    ],
)
def test_a_total_is_set_aside_and_stays_in_the_table(names, last, is_total):
    rows = [f"{name},{10 * number},{number + 2.5}\n" for number, name in enumerate(names, 1)]
    table = read_table("".join(["place,people,rate\n", *rows, last]).encode())
    assert (len(table.frame), list(table.set_aside)) == (7, [6] if is_total else [])


def test_a_row_without_values_is_set_aside():
    assert read_table(b"n,a,b\nA,1,2\nB,-,\nC,3,-\nD,4,5\n").set_aside == {1: "It has no values."}
