import io
import json
import tomllib
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from nnviz.clusters.find import find_clusters
from nnviz.clusters.map_file import load_clusters, map_to_bytes
from nnviz.clusters.mapping import Recipe, map_size, map_table
from nnviz.errors import InputError
from nnviz.hosting import turns
from nnviz.som.settings import Settings
from nnviz.tables.limits import HOSTED
from nnviz.tables.read import as_table, read_table
from nnviz.web.memory import shared
from tests.web.apps import PROJECT, opened, texts


def uploaded(columns, **query):
    app = opened("som", source="upload", **query)
    frame = pd.DataFrame({f"m{column}": [(row * column) % 13 + 0.5 for row in range(30)] for column in range(columns)})
    app.file_uploader(key="table_file").upload("t.csv", frame.to_csv(index=False).encode()).run()
    assert not app.exception
    return app


def test_the_repository_is_configured_for_the_hosted_limits():
    settings = tomllib.loads((PROJECT / ".streamlit" / "config.toml").read_text())
    assert settings["server"]["maxUploadSize"] == HOSTED.megabytes


def test_the_size_of_a_map_is_known_before_it_is_made():
    frame = pd.DataFrame({"x": [0.5 * (row % 9) for row in range(200)]})
    frame["few"], frame["many"], frame["out"] = [*"abcd"] * 50, [f"kind {row % 40}" for row in range(200)], frame["x"]
    table = as_table(frame).read_again(roles=dict.fromkeys(frame, "feature"))
    recipe = Recipe(Settings(3, 4), weights={"out": 0})
    mapped = map_table(table, recipe)
    assert map_size(table, recipe) == (*mapped.data.shape, mapped.lattice.units) == (200, 35, 12)


@pytest.mark.parametrize("size", [(40_000, 30, 100), (100, 600, 50)])
def test_categories_cannot_multiply_a_table_past_the_limits(size):
    with pytest.raises(InputError, match="fewer categories"):
        HOSTED.check_map(*size)


@pytest.mark.parametrize("write", [pd.DataFrame.to_excel, pd.DataFrame.to_parquet])
def test_a_small_file_cannot_repeat_a_long_text_past_the_limit(write):
    file = io.BytesIO()
    write(pd.DataFrame({"x": range(900), "note": "a" * 30_000}), file)
    with pytest.raises(InputError, match=r"unpacks to 25\.\d MB"):
        read_table(file.getvalue(), limits=HOSTED)


def test_a_link_cannot_ask_for_too_many_weights():
    assert "limit of 400,000 weights" in texts(uploaded(200, map_rows="50", map_cols="50"))


def test_a_saved_map_is_measured_before_it_is_parsed():
    saved = map_to_bytes(
        find_clusters(pd.DataFrame({"x": [0.5, 1.5, 4.5], "y": [2.5, 1.5, 0.5]}), rows=9, cols=9).cluster_map
    )
    assert load_clusters(saved, HOSTED).lattice.units == 81
    for data, limits in ((saved, replace(HOSTED, map_weights=20)), (json.dumps([[]] * 500_000).encode(), HOSTED)):
        with pytest.raises(InputError, match="too large for a saved map"):
            load_clusters(data, limits)


def test_a_class_shares_a_result_for_as_long_as_anyone_holds_it():
    def make():
        return np.zeros(1)

    held = shared("sample 7", make)
    assert shared("sample 7", make) is held is not shared("sample 8", make)
    held += 1
    del held
    assert shared("sample 7", make) == 0


def test_training_that_outlasts_its_turn_is_stopped(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", -1)
    assert "Training was stopped" in texts(opened("som", source="sample", seed="31"))
    assert turns._queue == []


def test_a_full_server_says_so_and_takes_the_table_later(monkeypatch):
    with monkeypatch.context() as full:
        full.setenv("NNVIZ_MEMORY_MB", "50")
        app = uploaded(3)
    assert "too little memory" in texts(app)
    app.file_uploader(key="table_file").upload("u.csv", b"a,b\n1.5,2.5\n3.5,1.5\n4.5,0.5\n").run()
    assert app.get("plotly_chart")
