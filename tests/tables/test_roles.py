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
        ("student", SCATTERED * 1777, "name"),
        ("SKU", SCATTERED, "name"),
        ("No. KTP", SCATTERED + 3_201_000_000_000, "name"),
        ("No Peserta", SCATTERED + 2_100_000, "name"),
        ("Customer Key", SCATTERED, "name"),
        ("CLIENTNUM", SCATTERED + 708_000_000, "name"),
        ("No Responden", SCATTERED, "name"),
        ("kdkab", SCATTERED + 3000, "name"),
        ("contact", [f"+62812{number}0417" for number in SCATTERED], "name"),
        ("product num", [1, 2, 3, 2] * 10, "feature"),
        ("weight", SCATTERED + 1650, "feature"),
        ("saldo", 200_001 + SCATTERED % 12 + SCATTERED % 7 * 100, "feature"),
        ("Kelas 7", [28, 30, 31, 32] * 10, "feature"),
        ("iso_num", SCATTERED, "name"),
        ("ym", 202_201 + np.arange(COUNT) % 12, "category"),
        ("when", 20_220_101 + np.arange(COUNT) % 28 + np.arange(COUNT) // 28 * 100, "name"),
        ("semester", [1, 2] * 20, "category"),
        ("Semester 1", SCATTERED - 300, "feature"),
        ("students", SCATTERED, "feature"),
        ("Siswa", SCATTERED, "feature"),
        ("income", SCATTERED * 1777, "feature"),
        ("price", SCATTERED + 1650, "feature"),
        ("ISO", [100, 200, 400, 800] * 10, "feature"),
        ("NO 2", SCATTERED, "feature"),
        ("latitude", MEASURED["u"] - 9, "feature"),
        ("risk", ["low", "high"] * 20, "category"),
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


@pytest.mark.parametrize(
    ("names", "kept"),
    [(("koordinat y", "koordinat x"), False), (("lat_deg", "long_deg"), False), (("lat pulldown", "long jump"), True)],
)
def test_only_coordinates_are_left_out_as_coordinates(names, kept):
    table = as_table(pd.DataFrame({names[0]: MEASURED["u"] - 9, names[1]: MEASURED["v"] + 9, **MEASURED}))
    assert table.features == [*(names if kept else ()), *MEASURED]


def test_a_distance_of_ones_own_is_no_earlier_result():
    own = {"cluster": ["north", "south"] * 20, "unit": ["km", "mi"] * 20, "distance": MEASURED["u"] + 1}
    assert as_table(pd.DataFrame(own | MEASURED)).features == ["distance", *MEASURED]


def test_a_country_under_another_name_is_no_group():
    names = ["Soviet Union", "Republic of South Africa", "Chad", "Peru", "Japan", "Kenya", "European Union"]
    assert list(as_table(pd.DataFrame({"country": names, "x": MEASURED["u"][:7]})).set_aside) == [6]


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


def test_every_column_that_is_left_out_has_its_reason():
    frame = pd.DataFrame({"id": SCATTERED, "lat": MEASURED["u"], "lon": MEASURED["v"], **MEASURED, "k": 1})
    table = read_table(frame.assign(sex=["m", "f"] * 20), roles={"w": "ignored"})
    assert table.left_out == {
        "id": "an ID or code",
        "lat": "a coordinate",
        "lon": "a coordinate",
        "w": "your choice",
        "k": "the same in every row",
        "sex": "a category",
    }
    assert read_table(frame[["id", "lat", "lon"]]).features == ["lat", "lon"]


def test_distinct_amounts_in_a_first_column_without_a_name_are_measurements():
    frame = pd.DataFrame({"pay": SCATTERED * 171, **MEASURED})
    assert len(read_table(frame.to_csv(index=False, header=False).encode()).features) == 4


@pytest.mark.parametrize("added", [["cluster", "unit", "distance"], ["cluster", "unit", "distance (2)"]])
def test_the_columns_of_our_own_export_change_no_role(added):
    frame = pd.DataFrame({"distance" if "distance" not in added else "t": SCATTERED, **MEASURED, "won": [0, 1] * 20})
    again = frame.assign(**dict(zip(added, ([1, 2] * 20, SCATTERED % 9, SCATTERED / 700), strict=True)))
    assert read_table(again).roles == {**read_table(frame).roles, **dict.fromkeys(added, "ignored")}


def test_numbers_that_may_be_dates_get_a_note():
    table = read_table(pd.DataFrame({"start": SCATTERED + 44_627, **MEASURED}))
    assert "start" in table.features and "44927 is 2023-01-01" in table.notes[0]


@pytest.mark.parametrize("answers", [["Disagree", "Neutral", "Agree"], ["Ya", "Tidak"], ["a", "b", "c", "d"]])
def test_a_survey_is_clustered_on_its_answers(answers):
    questions = pd.DataFrame(np.random.default_rng(0).choice(answers, (COUNT, 5))).add_prefix("q")
    table = read_table(questions.assign(age=SCATTERED % 40 + 18, town=[f"T{row % 13}" for row in range(COUNT)]))
    assert (table.features, table.roles["age"]) == (list(questions), "category")


def test_a_few_categories_beside_measurements_only_describe():
    frame = pd.DataFrame(np.random.default_rng(0).choice(["a", "b"], (COUNT, 4))).add_prefix("k").assign(**MEASURED)
    assert read_table(frame).features == list(MEASURED)


def test_a_table_with_no_measurements_says_so():
    table = read_table(b"name,phone,mail\nAna,0811,a@b.id\nEka,0812,e@b.id\nBudi,0813,u@b.id\n")
    assert table.features == [] and "no measurements" in table.notes[-1]


@pytest.mark.parametrize(
    ("countries", "groups"),
    [
        (
            [
                "South Africa",
                "Central African Republic",
                "United States",
                "Egypt, Arab Rep.",
                "Peru",
                "Chad",
                "Lao PDR",
            ],
            ["Euro area", "High income", "World", "Sub-Saharan Africa", "OECD members"],
        ),
        (["Jerman", "Afrika Selatan", "Amerika Serikat", "Jepang"], ["Uni Eropa", "ASEAN"]),
        (["A,AT", "A,BE", "A,DE", "A,FR"], ["A,EA20", "A,EU27_2020"]),
        (["Europe", "Asia", "Africa", "Oceania", "Australia"], []),
        (["Low income", "High income", "Students", "Retired"], []),
    ],
)
def test_groups_among_countries_are_set_aside(countries, groups):
    names = [*countries, *groups]
    table = read_table(pd.DataFrame({"place": names, "x": MEASURED["u"][: len(names)]}))
    assert [names[row] for row in table.set_aside] == groups
