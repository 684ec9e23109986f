"""Everything that is refused is refused in words."""

import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from typer.testing import CliRunner

from nnviz.cli import app
from nnviz.errors import InputError
from nnviz.tables.limits import HOSTED
from nnviz.tables.read import read_table
from tests.tables.formats.files import as_ods, saved

GOOD = b"a,b\n1,2\n3,5\n"


def sheet_with(*places):
    def save(file):
        with xlsxwriter.Workbook(file) as book:
            sheet = book.add_worksheet()
            for place in places:
                sheet.write(place, 1)

    return saved(save)


def archive(name, content):
    def save(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
            packed.writestr(name, content)

    return saved(save)


PARQUET = saved(pd.DataFrame({"a": range(100)}).to_parquet)
REFUSED = {
    "is empty": b" \n\n",
    "header but no rows": b"a,b,c\n",
    "only one row": b"a,b\n1,2\n",
    "picture": saved(lambda file: Image.new("RGB", (9, 9)).save(file, "PNG")),
    "workbook is damaged": sheet_with("A1", "A2")[:900],
    "“Sheet1” is empty": sheet_with(),
    "ZIP archive": archive("table.csv", GOOD),
    "Parquet file is damaged": PARQUET[:-20],
    "HTML": b"<html><table></table></html>",
    "row 3 isn't closed": b'n,a\nA,1\n"B,3\nC,5\nD,7\n',
    "16,384 columns": sheet_with("A1", "XFD1048576"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_gets_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_table(REFUSED[cause])


@pytest.mark.parametrize(
    ("data", "limit", "cause"),
    [
        (GOOD * 100_000, {"megabytes": 1}, "limit is 1 MB"),
        (GOOD, {"columns": 1}, "2 columns"),
        (GOOD * 10, {"cells": 20}, "limit is 20 cells"),
        (PARQUET, {"cells": 20}, "limit is 20 cells"),
        (sheet_with("A1", "E9"), {"workbook_cells": 20}, "limit is 20 cells"),
        (GOOD + b"\n" * 9_000_000, {}, f"limit is {HOSTED.cells:,} cells"),
        (as_ods([[1, 2]], first_repeated=900_000), {}, "at least 900,000 rows"),
        (archive("xl/workbook.xml", " " * 3_000_000), {"unpacked_megabytes": 1}, "unpacks to"),
    ],
    ids=["size", "columns", "cells", "parquet", "workbook", "empty lines", "ods", "unpacked"],
)
def test_each_limit_is_named(data, limit, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, limits=replace(HOSTED, **limit))


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        ({"header": 9}, "row 9"),
        ({"header": -1}, "not -1"),
        ({"separator": "::"}, "::"),
        ({"encoding": "klingon"}, "klingon"),
        ({"decimal": ";"}, "not “;”"),
        ({"roles": {"z": "feature"}}, "no column “z”"),
        ({"roles": {"a": "boss"}}, "no role “boss”"),
        ({"set_aside": [2]}, "position 2"),
    ],
)
def test_a_bad_correction_is_quoted(correction, cause):
    with pytest.raises(InputError, match=cause):
        read_table(GOOD, **correction)


def test_one_row_can_be_allowed():
    assert read_table(b"a,b\n1,2\n", limits=replace(HOSTED, one_row_allowed=True)).frame["b"].tolist() == [2]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="absent"):
        read_table(tmp_path / "absent.csv")


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*',,;\t \n\n\n\r"#-.a1é', "2020", "1,5", "Total", "inf"]), max_size=40),
    st.sampled_from([None, 0, 2]),
)
def test_any_text_gives_a_sound_table_or_a_sentence(pieces, header):
    with suppress(InputError):
        table = read_table("".join(pieces).encode(), header=header)
        assert table.cells().shape == table.frame.shape
        assert list(table.roles) == list(table.frame)
        assert all(table.names_at(range(len(table.frame))))


def test_the_limit_on_inputs_holds_for_the_command(tmp_path):
    answers = np.random.default_rng(0).choice(list("abcdefghijklmnopqrst"), (200, 300))
    pd.DataFrame(answers).add_prefix("q").to_csv(tmp_path / "in.csv", index=False)
    result = CliRunner().invoke(app, ["cluster", str(tmp_path / "in.csv")])
    assert (result.exit_code, "limits are 5,000 inputs" in result.stderr) == (1, True)
