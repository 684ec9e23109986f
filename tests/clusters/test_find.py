import numpy as np
import pandas as pd
import pytest

import nnviz
from nnviz.clusters.description.code import reproducing_code
from nnviz.clusters.description.profiles import profile, worst_fitting
from nnviz.clusters.description.summary import agreements, summary_lines
from tests.clusters.customers import customers


@pytest.fixture(scope="module")
def result():
    return nnviz.find_clusters(customers())


def test_clusters_are_the_kinds_numbered_by_size(result):
    assert result.labels.tolist() == customers()["class"].map({"saver": 1, "spender": 2, "student": 3}).tolist()
    assert agreements(result)[0].rand_index == 1


def test_the_som_places_rows_where_the_result_says(result):
    assert result.som.predict(result.mapped.data).tolist() == result.placement.units.tolist()


def test_another_count_needs_no_training(result):
    assert result.with_count(5).mapped is result.mapped
    assert set(result.with_count(5).labels) == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("scaling", ["auto", "standard", "range", "robust", "log", "none"])
def test_traits_quote_the_means_that_pandas_finds(scaling):
    frame = customers().astype({"income": float})
    frame.loc[::7, "income"] = np.nan
    result = nnviz.find_clusters(frame, clusters=3, scaling=scaling)
    for number, each in enumerate(result.profiles, 1):
        assert each.traits
        for trait in each.traits:
            assert trait.value == pytest.approx(frame[trait.column][result.labels == number].mean())
            assert trait.reference == pytest.approx(frame[trait.column].mean())
        assert set(result.labels[list(each.typical)]) == {number}


def test_the_summary_names_what_sets_a_cluster_apart(result):
    saver = summary_lines(result)[1]
    assert saver.startswith("  1. 150 rows (50%): low spending (")
    assert "high income" in saver
    assert "class: saver (100% against 50% overall)" in saver


def test_a_selection_is_compared_with_the_rest(result):
    (trait, *_others) = profile(result.totals, result.unit_labels == 3, against_rest=True).traits
    assert trait.phrase() == "low income"
    assert trait.reference == pytest.approx(customers().query("`class` != 'student'")["income"].mean())


def test_worst_rows_come_first(result):
    assert worst_fitting(result.mapped, 5).tolist() == np.argsort(-result.placement.distances)[:5].tolist()


def test_a_total_row_and_a_blank_row_get_no_cluster():
    frame = pd.concat([customers(), pd.DataFrame({"id": ["Total", "none"], "income": [22_000, np.nan]})])
    labels = nnviz.find_clusters(frame.reset_index(drop=True)).labels
    assert labels[-2:].tolist() == [0, 0]
    assert labels[:-2].all()


def test_the_code_reproduces_the_result(tmp_path):
    path = tmp_path / "it's a table.csv"
    customers().to_csv(path, index=False)
    table = nnviz.read_table(path, set_aside=[3], roles={"class": "feature"})
    options = {"clusters": 6, "random_state": 4, "scaling": "range", "weights": {"income": 2}, "radius": (3, 0.5)}
    result = nnviz.find_clusters(table, **options)
    namespace = {}
    exec(reproducing_code(result, str(path)), namespace)
    assert np.array_equal(namespace["result"].mapped.weights, result.mapped.weights)
    assert np.array_equal(namespace["result"].labels, result.labels)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"clusters": 0}, "0"), ({"scaling": "z"}, "scaling"), ({"weights": {"age": 2}}, "age"), ({"size": 3}, "size")],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(nnviz.InputError, match=cause):
        nnviz.find_clusters(customers(), **options)


def test_order_and_names_reach_exports_and_new_rows(result, tmp_path):
    named = result.ordered_by("spending").named(["Rendah", "Sedang", "Tinggi"])
    expected = customers()["class"].map({"saver": "Rendah", "student": "Sedang", "spender": "Tinggi"}).tolist()
    named.write(tmp_path / "out.csv")
    named.save(tmp_path / "map.json")
    assert pd.read_csv(tmp_path / "out.csv")["cluster name"].tolist() == expected
    placed = nnviz.load_clusters(tmp_path / "map.json").assign(customers())
    assert placed.new_columns()["cluster name"].tolist() == expected


def test_a_name_stays_with_its_rows_in_another_order(result):
    assert result.named(["saver", "spender", "student"]).ordered_by("spending").names == ("saver", "student", "spender")


@pytest.mark.parametrize(("names", "cause"), [(["a", "b"], "3 clusters, but 2"), (["a", "b", " a"], "both called “a”")])
def test_bad_names_are_refused(result, names, cause):
    with pytest.raises(nnviz.InputError, match=cause):
        result.named(names)
