import csv
import datetime
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.errors import InputError
from nnviz.tables.formats import load
from nnviz.tables.read import read_table
from tests.tables.formats.files import export, xlsx


def lines(pattern, count=12):
    return "".join(pattern.format(n=n, m=200 + 7 * n) + "\n" for n in range(1, count + 1))


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("Day\t\n" + lines("March {n}, 2020\t{n},{m},{m}"), "\t"),
        ("Name, title\tTown, state\n" + lines("Ana{n}, MSc\tOmaha, NE"), "\t"),
        ("freq,unit,geo\t2020\n" + lines("A,EUR,C{n}\t{m}"), "\t"),
        ("a,\tb,\tc\n" + lines("{n},\t{m},\t3"), ","),
        ("a,b,c\t\n" + lines("{n},{m},3\t"), ","),
        ("a,b,c\n" + lines('{n},"x\ty",{m}'), ","),
        ("id,b,c\n" + lines("00{n}\t,{m},3"), ","),
        ("a;b\n" + lines("{n},5;{m},25"), ";"),
    ],
)
def test_tabs_win_unless_they_only_pad(text, separator):
    assert load(text.encode())[1].separator == separator


def test_a_guessed_code_page_is_named_with_a_cell():
    text = "name,size\nAnn,£1\nJosé Müller,2\nBo,5\n"
    assert [note for note in read_table(text.encode("mac_roman")).notes if "1252" in note and "“JosŽ MŸller”" in note]
    for sure in (read_table(text.encode("mac_roman"), encoding="mac_roman"), read_table(text.encode("utf-16"))):
        assert (sure.frame["name"][1], sure.reading.notes) == ("José Müller", ())


@pytest.mark.parametrize(
    "cell", ["x" * 150_000, "some words, and more\n" * 20_000, "y" * 9_000_000], ids=["long", "lines", "past a block"]
)
def test_one_very_long_cell_is_one_cell(cell):
    frame = pd.DataFrame({"remark": [cell, *"abcdefgh"], "a": np.arange(9) * 1.5, "b": np.arange(9) % 4 + 0.5})
    table = read_table(frame.to_csv(index=False).encode())
    assert table.cells()["remark"].tolist() == frame["remark"].tolist()
    assert table.frame["b"].tolist() == frame["b"].tolist()


def test_prose_is_called_so_and_a_table_of_sentences_is_not():
    sentences = [
        "The survey ran in March, and 1,200 people took part in it.",
        "Most of them lived in the towns along the coast.",
        "Some were young, some were old, and a few would not say.",
        "We thank all of them for the time that they gave us.",
    ]
    with pytest.raises(InputError, match="running text"):
        read_table("\n\n".join(["Chapter 1", *sentences]).encode())
    table = read_table(pd.DataFrame({"said": sentences, "stars": [1, 5, 2, 2]}).to_csv(index=False).encode())
    assert table.frame["said"].tolist() == sentences


def test_csv_keeps_cells_and_style_and_defuses_formulas():
    table = read_table(b"Title\ncode;=name;size;cluster\n00123;=1+1;1.239,71;a\n00124;@Ana;-3,5;a\n00125;-x;-;+A1\n")
    new = {"cluster": pd.array([1, 2, None]), "distance": np.array([0.5, -1.25, np.nan])}
    assert export(table, "csv", new).decode().splitlines() == [
        "code;'=name;size;cluster;cluster (2);distance",
        "00123;'=1+1;1.239,71;a;1;0,5",
        "00124;'@Ana;-3,5;a;2;-1,25",
        "00125;'-x;-;'+A1;;",
    ]


@pytest.mark.parametrize(
    ("pasted", "written"),
    [
        ("town\tx\nOmaha, NE\t1.5\nAmes\t2.25\n", 'town,x\r\n"Omaha, NE",1.5\r\nAmes,2.25\r\n'),
        ("kota\tx\nSolo\t1,5\nBatu\t2,25\n", "kota;x\r\nSolo;1,5\r\nBatu;2,25\r\n"),
    ],
)
def test_pasted_cells_become_a_real_csv(pasted, written):
    assert export(read_table(pasted.encode()), "csv").decode() == written


def test_a_workbook_keeps_its_meaning_as_csv():
    rows = [
        ["zip", "rate", "at", "took", "x"],
        [2131, 0.0725, datetime.time(8, 30), datetime.timedelta(hours=26), "#DIV/0!"],
        [10001, 0.9, datetime.datetime(2024, 3, 1, 9), None, 1.5],
    ]
    assert export(read_table(xlsx(rows, {"A": "00000", "B": "0.0%"}), header=1), "csv").decode().splitlines()[1:] == [
        "02131,7.25%,08:30:00,26:00:00,#DIV/0!",
        "10001,90%,2024-03-01 09:00:00,,1.5",
    ]


@given(st.lists(st.text('aé ,;"\n1.').map("x{}".format), min_size=2, max_size=8), st.sampled_from(",;|"))
def test_any_text_comes_back_as_it_was(cells, separator):
    rows = [["text", "n"], *([cell, str(number)] for number, cell in enumerate(cells))]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    out = export(read_table(file.getvalue().encode(), separator=separator, encoding="utf-8"), "csv")
    assert list(csv.reader(io.StringIO(out.decode("utf-8-sig")), delimiter=separator)) == rows


@pytest.mark.parametrize(("last", "start"), [("é", b"\xef\xbb\xbf"), ("e", b"")])
def test_pieces_keep_their_order_and_the_last_one_can_call_for_the_utf8_mark(monkeypatch, last, start):
    monkeypatch.setattr("nnviz.tables.formats.text._BATCH_CELLS", 20)
    data = "".join(["name,x\r\n", *(f"n{row},{row}.50\r\n" for row in range(95)), f"{last},1\r\n"]).encode()
    assert export(read_table(data, encoding="utf-8"), "csv") == start + data


def test_large_numbers_keep_their_digits():
    table = read_table(xlsx([["phone", "x"], [628120000001, 1.5], [20_000_000_000, 2.5]]))
    assert export(table, "csv").split()[1:] == [b"628120000001,1.5", b"20000000000,2.5"]
