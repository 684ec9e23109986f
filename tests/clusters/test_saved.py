import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nnviz
from nnviz.clusters.map_file import map_to_bytes
from tests.clusters.customers import customers

# Format 1, written out here so that no later change can stop such files from opening.
FORMAT_1 = b"""{"format": "nnviz-map", "version": 1,
"sha256": "1ab1ab53baef41df814bf43c62e895fe49a3a2c1e5287da7c1c989fbbfe1cac4", "map": {
"lattice": {"rows": 1, "cols": 2, "kind": "rect", "toroidal": false},
"features": [{"column": "price", "centre": 10.0, "spread": 2.0, "knee": null, "category": null},
             {"column": "size", "centre": 0.0, "spread": 1.0, "knee": null, "category": "large"}],
"clusters": [1, 2], "weights": [[-1.0, 0.0], [1.0, 1.0]]}}"""


@pytest.fixture(scope="module")
def result():
    return nnviz.find_clusters(customers())


@pytest.fixture(scope="module")
def saved(result):
    return map_to_bytes(result.cluster_map)


def test_format_1_opens():
    placed = nnviz.load_clusters(FORMAT_1).assign(
        pd.DataFrame({"price": [8, 12, 16], "size": ["small", "large", None]})
    )
    assert placed.labels.tolist() == [1, 2, 2]
    assert placed.distances.tolist() == [0, 0, 2]


def test_the_training_table_gets_its_clusters_again(result, tmp_path):
    result.save(tmp_path / "map")
    assert [path.name for path in tmp_path.iterdir()] == ["map"]
    placed = nnviz.load_clusters(tmp_path / "map").assign(customers())
    assert np.array_equal(placed, result.labels)
    assert np.array_equal(placed.distances, result.placement.distances)


@given(st.lists(st.integers(0, 299), min_size=1, max_size=6))
def test_a_rows_cluster_does_not_depend_on_its_company(result, rows):
    few = customers().iloc[rows][["spending", "class", "income"]].rename(columns={"income": " Income"})
    assert result.assign(few).labels.tolist() == result.labels[rows].tolist()


def test_an_ambiguous_amount_is_read_as_the_map_learned_it():
    frame = pd.DataFrame({"price": [300_000 + n for n in range(20)] + [900_000 + n for n in range(10)]})
    placed = nnviz.find_clusters(frame, clusters=2).assign(nnviz.read_table(b"name,price\na,899.500\nb,301.250\n"))
    assert placed.labels.tolist() == [2, 1]


def test_missing_and_unusable_columns_are_named(result):
    with pytest.raises(nnviz.InputError, match=r"lacks.*“spending”"):
        result.assign(customers().drop(columns="spending"))
    with pytest.raises(nnviz.InputError, match=r"“income”.*“plenty”"):
        result.assign(customers().assign(income="plenty"))


@given(st.data())
def test_a_damaged_file_is_refused_or_means_the_same(saved, data):
    at = data.draw(st.integers(0, len(saved) - 1))
    damaged = saved[:at] + data.draw(st.sampled_from([b"", b"7" + saved[at + 1 :], b"\xff" + saved[at + 1 :]]))
    try:
        assert map_to_bytes(nnviz.load_clusters(damaged)) == saved
    except nnviz.InputError as error:
        assert any(cause in str(error) for cause in ("damaged", "not a map", "newer"))


def test_a_newer_file_and_a_foreign_one_are_told_apart(saved):
    with pytest.raises(nnviz.InputError, match="newer"):
        nnviz.load_clusters(json.dumps(json.loads(saved) | {"version": 3}).encode())
    with pytest.raises(nnviz.InputError, match="not a map"):
        nnviz.load_clusters(b"a,b\n1,2\n")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda income: income * 1000, "times as large"),
        (lambda income: income / 1000, "times smaller"),
        (lambda income: income * np.nan, "blank in every row"),
        (lambda income: income.mask(income.index == 4, 90_000), "far outside the map, such as 90,000 (rows: 1)"),
    ],
)
def test_a_column_unlike_the_training_data_is_named_even_behind_fences(change, words):
    frame, new = customers(), customers(seed=1)
    frame.loc[0, "income"] = 123_456
    cluster_map = nnviz.load_clusters(map_to_bytes(nnviz.find_clusters(frame).cluster_map))
    assert cluster_map.features[0].fences
    assert not cluster_map.assign(new).warnings
    (warning,) = cluster_map.assign(new.assign(income=change(new["income"]))).warnings
    assert warning.startswith("“income”")
    assert words in warning


def test_unseen_categories_are_named_also_by_format_1():
    (warning,) = (
        nnviz.load_clusters(FORMAT_1).assign(pd.DataFrame({"price": [8, 12], "size": ["Large", "XL"]})).warnings
    )
    assert "“size” holds values that the map never saw, such as “XL”" in warning


def test_percentages_are_fractions_for_a_map_that_learned_fractions():
    result = nnviz.find_clusters(pd.DataFrame({"rate": np.r_[np.linspace(0.1, 0.2, 20), np.linspace(0.8, 0.9, 10)]}))
    placed = result.assign(nnviz.read_table(b"name,rate\na,15%\nb,85%\n"))
    assert (placed.labels.tolist(), placed.warnings) == ([1, 2], ())


@pytest.mark.parametrize("others", [b"", b"b,2.2,7\nc,2.5,8\n"])
def test_below_detection_keeps_the_value_that_it_had_in_training(others):
    learned = b"site,Pb,Zn\na,BDL,3.5\nb,0.02,3\nc,0.03,4\nd,BDL,2\ne,2.1,9\nf,2.4,8\ng,2.2,7\n"
    result = nnviz.find_clusters(nnviz.read_table(learned))
    new = nnviz.read_table(b"site,Pb,Zn\nz,BDL,3.5\na,BDL,2\n" + others)
    placed = nnviz.load_clusters(map_to_bytes(result.cluster_map)).assign(new)
    assert placed.distances[0] == result.placement.distances[0]
    assert placed.labels[0] == result.labels[0]


def test_categories_that_look_like_amounts_with_a_unit_still_match():
    frame = pd.DataFrame({"stay": ["2 hari", "9 hari", "lama", "singkat"] * 10})
    result = nnviz.find_clusters(frame, clusters=4)
    assert result.assign(frame[:2]).labels.tolist() == result.labels[:2].tolist()
