"""Parquet, ARFF, and files that are no tables."""

import zipfile

import pyarrow as pa
import pytest
from pyarrow import parquet

from nnviz.errors import InputError
from nnviz.tables.read import read_table
from tests.tables.formats.files import export, opened, saved

ARFF = """% Weather
@RELATION\tweather
@attribute 'wind speed' integer
@attribute day DATE "yyyy-MM-dd"
@attribute place string
@attribute flow {10050,15519,17527}
@data
1.5,2024-03-01,'Solo, Jawa',10050
% a remark
?,2024-03-02,Bogotá,17527
{0 7, 1 2024-03-03, 2 Batu, 3 15519}
"""


def test_long_ids_keep_their_digits_beside_a_blank():
    ids = [2**60 + 1, None, 2**60 + 3]
    table = read_table(saved(lambda file: parquet.write_table(pa.table({"id": ids, "x": [1.5, 2, 4]}), file)))
    assert export(table, "csv").decode().split() == ["id,x", f"{ids[0]},1.5", ",2", f"{ids[2]},4"]
    assert opened(export(table, "xlsx")).active["A2"].value == str(ids[0])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_arff_gives_its_names_and_values(line_end):
    frame = read_table(ARFF.replace("\n", line_end).encode()).frame
    assert frame["wind speed"].fillna(-1).tolist() == [1.5, -1, 7]
    assert frame["place"].tolist() == ["Solo, Jawa", "Bogotá", "Batu"]
    assert frame["flow"].tolist() == [10050, 17527, 15519]


@pytest.mark.parametrize(
    ("text", "cause"), [(ARFF + "1,2\n", "Row 4 of the ARFF"), (ARFF.replace("string", "words"), "Line 5 of the ARFF")]
)
def test_a_fault_in_arff_is_placed(text, cause):
    with pytest.raises(InputError, match=cause):
        read_table(text.encode())


def docx(file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", "<w:document/>")


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (saved(docx), "Word document"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "Word document"),
        (rb"{\rtf1\ansi Hello}", "Word document"),
        (b"%PDF-1.4\n1 0 obj\n", "PDF"),
        (b'{"format": "nnviz-map", "version": 1}', "map that nnviz saved"),
        (b'[{"a": 1}, {"a": 2}]', "JSON"),
    ],
)
def test_a_file_that_is_no_table_is_called_what_it_is(data, kind):
    with pytest.raises(InputError, match=kind):
        read_table(data)
