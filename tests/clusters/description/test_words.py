import numpy as np
import pandas as pd
import pytest

import nnviz
from nnviz.clusters.description.code import reproducing_code
from nnviz.clusters.description.method import scaling_table, settings_lines
from nnviz.clusters.description.summary import headline, table_lines
from tests.clusters.customers import customers


def run(code, **names):
    exec(code, names)
    return names["result"]


def test_the_headline_says_when_clusters_are_only_segments():
    groups = nnviz.find_clusters(customers())
    cloud = nnviz.find_clusters(np.random.default_rng(0).normal(size=(300, 3)), clusters=3)
    assert headline(groups) == "The 300 rows form 3 clusters."
    assert headline(groups.with_count(5)) == "The 300 rows form 3 groups, and are cut into 5 segments as you asked."
    assert headline(cloud) == "The 300 rows form no separate groups, and are cut into 3 segments."


def test_the_code_repeats_every_step(tmp_path):
    path = tmp_path / "it's a table.csv"
    frame = pd.concat([customers(seed).assign(shop=shop) for seed, shop in enumerate("ABC")], ignore_index=True)
    frame.to_csv(path, index=False)
    table = nnviz.keep_rows(nnviz.read_table(path, set_aside=[3]), "shop", ["a", "b"])
    options = {"clusters": 3, "random_state": 4, "scaling": "range", "weights": {"sum of income": 2}}
    result = nnviz.find_clusters(nnviz.one_row_per(table, "id"), **options).ordered_by("sum of spending")
    result = result.named(["it's low", "mid", 'the "top"'])
    again = run(reproducing_code(result, str(path)))
    assert np.array_equal(again.mapped.weights, result.mapped.weights)
    assert (again.labels.tolist(), again.names) == (result.labels.tolist(), result.names)


def test_the_code_of_a_frame_with_given_starting_weights_runs():
    start = np.random.default_rng(0).normal(size=(600, 2))
    result = nnviz.find_clusters(customers(), rows=30, cols=20, init=start)
    assert np.array_equal(run(reproducing_code(result, None), frame=customers()).mapped.weights, result.mapped.weights)


def test_rows_set_aside_for_one_reason_get_one_note():
    table = nnviz.keep_rows(nnviz.read_table(customers(), set_aside=[1, 2, 3]), "class", ["saver", "student"])
    lines = table_lines(nnviz.find_clusters(table).mapped)
    assert [line[:21] for line in lines if "set aside" in line] == ["3 rows are set aside."]
    assert sum("Only the rows" in line for line in lines) == 1
    assert "Trained on: “income”, “spending”." in lines


def test_the_scaling_table_is_enough_to_scale_the_rows():
    mapped = nnviz.find_clusters(customers(), scaling="robust", weights={"income": 2}).mapped
    scaling = scaling_table(mapped).set_index("Column")
    scaled = (customers()[scaling.index] - scaling["Centre"]) / scaling["Divisor"]
    assert scaled.to_numpy() == pytest.approx(mapped.data)


def test_the_settings_are_those_of_the_run():
    options = {"algorithm": "online", "steps": 900, "radius": (3, 0.5), "learning_rate": (0.4, 0.02)}
    lines = dict(settings_lines(nnviz.find_clusters(customers(), rows=4, cols=5, random_state=7, **options)))
    assert (lines["Neurons"], lines["Iterations"], lines["Seed"]) == ("4 × 5 = 20", "900", "7")
    assert (lines["Neighbourhood radius σ"], lines["Learning rate α"]) == ("from 3 to 0.5", "from 0.4 to 0.02")
