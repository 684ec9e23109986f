"""Headers, units, and several tables on a sheet."""

import pytest

from nnviz.errors import InputError
from nnviz.tables.read import read_table

NUMBERS = "1.5,2.1,7.3\n3.1,4.2,2.8\n2.2,1.4,5.5\n4.1,3.3,6.1\n"
NAMED = "".join(f"{name},{line}\n" for name, line in zip("ABCD", NUMBERS.split(), strict=True))
FIRST = "Name,2022,2023\nA,1,2\nB,3,4\nC,5,7\nD,2,9\n"
SECOND = "Name,2024,2025\nA,70,80\nB,71,60\nC,65,90\n"


def read(text, **corrections):
    return read_table(text.encode(), **corrections)


@pytest.mark.parametrize(
    "row",
    ["<0.5,<0.1,3.2", "<0.5,<0.1,<2", "pending,pending,3.2", "lost,lost,lost", "BDL,ND,ND", "3 e,2 p,1 e", "-,-,-"],
)
def test_a_first_row_of_data_never_becomes_header(row):
    table = read(f"Pb,Cd,Zn\n{row}\n{NUMBERS}")
    assert list(table.frame) == ["Pb", "Cd", "Zn"]
    assert table.cells().iloc[0].tolist() == row.split(",")


@pytest.mark.parametrize("row", ["<0.5,<0.1,3.2", "pending,pending,3.2", "1,2,3.5", "2,4,9"])
def test_nor_does_it_without_a_header(row):
    assert len(read(f"{row}\n{NUMBERS}").frame) == 5


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("name,400,410,420", ["name", "400", "410", "420"]),
        ("leaf,400.5,402.5,404.5", ["leaf", "400.5", "402.5", "404.5"]),
        (",0,15,60", ["column 1", "0", "15", "60"]),
        ("sample,101,205,150", ["sample", "101", "205", "150"]),
        ("town,<15,15-64,>64", ["town", "<15", "15-64", ">64"]),
        ("town,1 d,7 d,14 d", ["town", "1 d", "7 d", "14 d"]),
        ("site,Pb,Cd,pH\nUnit,mg/L,mg/L,-", ["site", "Pb | mg/L", "Cd | mg/L", "pH"]),
        ("site,a,b,c\n,-,-,-", ["site", "a", "b", "c"]),
        ("site,a,b,c\n,%,%,°C", ["site", "a | %", "b | %", "c | °C"]),
        ("site,a,b,c\n-,(cm),(kg),[s]", ["site", "a | (cm)", "b | (kg)", "c | [s]"]),
        ("site,a,b,c\n,2021,2022,2022", ["site", "a | 2021", "b | 2022", "c | 2022"]),
    ],
)
def test_numbers_and_units_can_be_a_header(header, names):
    frame = read(f"{header}\n{NAMED}").frame
    assert (list(frame), len(frame)) == (names, 4)


@pytest.mark.parametrize("between", ["", "\n", ",,\n,,\n", "Source: a survey\n\nTable 2\n", "\nTable 2\n\n"])
def test_a_second_table_is_another_table(between):
    first = read(FIRST + between + SECOND)
    assert (first.frame["2022"].tolist(), len(first.reading.tables)) == ([1, 3, 5, 2], 2)
    assert "2 tables" in first.notes[0]
    second = first.read_again(table=2)
    assert second.frame["2024"].tolist() == [70, 71, 65]
    assert second.cells()["2025"].tolist() == ["80", "60", "90"]
    lines = (FIRST + between + SECOND).splitlines()
    assert [lines[row] for row in second.source_rows] == SECOND.splitlines()[1:]
    assert first.read_again(header=second.reading.header).frame.equals(second.frame)


def test_a_legend_below_a_table_is_another_table():
    table = read(f"site,a,b,c\n{NAMED}\ncode,meaning,unit,source\na,apples,kg,BPS\nb,pears,kg,BPS\n")
    assert (table.features, len(table.frame), table.reading.tables) == (["a", "b", "c"], 4, ("site", "code"))


@pytest.mark.parametrize("header", ["leaf,400,410,420", "No,1,2,3", "Responden,1,2,3"])
def test_numbers_are_a_header_above_numbers_like_them(header):
    assert read(f"{header}\n1,500,2,3\n2,3,420,8\n3,220,1,5\n4,410,330,1\n").features == header.split(",")[1:]


def test_a_table_that_is_not_there_is_refused():
    with pytest.raises(InputError, match="no table 3"):
        read(f"{FIRST}\n{SECOND}", table=3)


def test_tables_side_by_side_are_two_but_a_spacer_parts_nothing():
    table = read("town,a,b,,shop,c\nA,1,2,,P,7\nB,3,5,,Q,9\nC,4,1,,R,8\nD,2,2,,,\n")
    assert list(table.frame) == ["town", "a", "b"]
    assert table.read_again(table=2).frame.to_numpy().tolist() == [["P", 7], ["Q", 9], ["R", 8]]
    assert read("town,a,b,,c,d\nA,1,2,,5,7\nB,3,5,,6,9\nC,4,1,,2,8\n").features == ["a", "b", "c", "d"]


@pytest.mark.parametrize("header", ["site,a,b,c\n", "site,a,b,c\n,m,m,kg\n", "site,2020,2021,2022\n"])
@pytest.mark.parametrize("between", ["", "\n", "\nTable 1 (continued)\n"])
def test_a_repeated_header_continues_the_table(header, between):
    table = read(header + NAMED + between + header + NAMED)
    assert (table.frame["site"].tolist(), table.reading.tables) == ([*"ABCDABCD"], ())
    assert table.cells()["site"].tolist() == [*"ABCDABCD"]
    assert "comes again" in table.notes[-1]


@pytest.mark.parametrize("row", ["E,1,2,3", "E,lost,lost,lost", "E,,,", "E,1950,2010,1900", "North,,,\nE,1,2,3"])
def test_a_gap_between_rows_parts_nothing(row):
    table = read(f"site,a,b,c\n{NAMED}\n{row}\n{NAMED}")
    assert (table.reading.tables, len(table.frame)) == ((), 9 + row.count("\n"))


def test_facts_above_a_table_are_not_the_table():
    table = read(f"Station,Bogor\nHeight,207\nLatitude,-6.5\nLongitude,106.7\n\nsite,a,b,c\n{NAMED}")
    assert table.features == ["a", "b", "c"]


def test_a_wide_table_keeps_every_name():
    names = [str(400 + 2 * step) for step in range(300)]
    rows = [[f"{(row * 7 + step * 13) % 100 / 100}" for step in range(300)] for row in range(6)]
    assert read("\n".join(map(",".join, [names, *rows]))).features == names


def test_cutting_the_table_anew_keeps_what_was_said_of_the_columns_that_remain():
    data = "Café,a,b\nA,1,2\nB,3,5\nC,4,1\n".encode("cp1252")
    table = read_table(data, roles={"Café": "ignored", "b": "label"}, decimal={"Café": ","}, set_aside=[0])
    again = table.read_again(encoding="cp850")
    assert again.corrections == {"encoding": "cp850", "roles": {"b": "label"}, "set_aside": [0]}
    assert table.read_again(header=0).corrections == {"header": 0}
    assert table.read_again(header=1).roles["b"] == "label"
    with pytest.raises(InputError, match="no column “z”"):
        table.read_again(roles={"z": "name"})


def test_a_last_row_with_a_long_name_and_no_numbers_is_no_footnote():
    rows = [f"Town {number},city,ID,{number},{number * 7 % 5},3.5,9" for number in range(6)]
    last = "Trust Territory of the Pacific Islands,obsolete,TT,,,,"
    assert len(read_table("\n".join(["name,status,code,a,b,c,d", *rows, last]).encode()).frame) == 7
