import pandas as pd
import pytest

from nnviz.tables.read import as_table
from nnviz.tables.search import find_rows

PLACES = ["Sleman", "Kota Bogor", "Kabupaten Bogor", "Kab. Bantul", "Kulon Progo", "São Tomé"]


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("sleman", [0]),
        ("Kab. Sleman", [0]),
        ("Kabupaten  Kulon Progo", [4]),
        ("bogor", [1, 2]),
        ("Kab. Bogor", [2]),
        ("Kabupaten Bantul", [3]),
        ("SÃO", [5]),
        ("row 2", [1]),
        ("Kota Depok", []),
        ("(.*", []),
        ("", []),
    ],
)
def test_a_place_is_found_however_its_title_is_written(query, rows):
    table = as_table(pd.DataFrame({"place": PLACES, "size": [1.5, 2.5, 0.5, 4.5, 3.5, 9.5]}))
    assert find_rows(table, query).tolist() == rows


def test_every_name_that_a_card_prints_finds_its_own_row():
    table = as_table(pd.DataFrame({"CustomerID": range(1, 201), "a": [row % 7 + 0.5 for row in range(200)]}))
    assert table.names_at([45]) == ["CustomerID 46"]
    for row, name in enumerate(table.names_at(range(50))):
        assert find_rows(table, name).tolist() == [row]
