import pandas as pd
import pyarrow as pa
import pytest

import nnviz
from nnviz.tables.samples import SAMPLES
from tests.clusters.customers import customers
from tests.tables.reshape.test_reshape import purchases
from tests.web.apps import opened, texts
from tests.workspace.desk import code, labelled, run, send, uploaded

VIEWS = [
    *({"tab": tab} for tab in ("clusters", "shape", "count", "years", "trust", "training", "download", "assign")),
    *({"tab": "profiles", "profile": part} for part in ("compare", "statistics", "spread", "members")),
    *({"tab": "columns", "view": part} for part in ("planes", "fans", "u_matrix", "share")),
]
TABLES = {
    "years": lambda: SAMPLES["gapminder"].load().head(240),
    "two rows": lambda: pd.DataFrame({"x": [1.5, 2.5]}),
    "categories": lambda: purchases()[["town", "kind"]],
    "blanks": lambda: customers().assign(income=lambda frame: frame["income"].where(frame["class"] != "student")),
}


def go(app, **query):
    app.query_params.update(query)
    return run(app)


@pytest.mark.parametrize("table", TABLES)
def test_every_view_can_be_drawn(table):
    app = uploaded(TABLES[table]())
    for view in VIEWS:
        assert "made no sense" not in texts(go(app, **view))
        assert "error" not in [icon.value.partition("/")[2][:5] for icon in app.markdown], view
    assert ("Over the years" in [tab.label for tab in app.tabs]) == (table == "years")


def test_the_printed_python_repeats_every_step_name_and_order(tmp_path, monkeypatch):
    app = uploaded(purchases(), tab="shape", k="2")
    labelled(app.selectbox, "Keep rows by").select("town").run()
    labelled(app.multiselect, "Values to keep").set_value(["Solo", "Kudus"]).run()
    labelled(app.button, "Keep these rows").click().run()
    labelled(app.button, "Make these rows").click().run()
    for column in ("count", "days since last day"):
        labelled(app.multiselect, "**Columns to train on").unselect(column).run()
    assert [button.label for button in app.button].count("Undo") == 3
    go(app, tab="clusters")
    labelled(run(app, "naming").text_input, "Name of cluster 1").set_value("Most")
    labelled(run(app, "naming").selectbox, "Number them").select("sum of amount")
    run(app, "naming")

    monkeypatch.chdir(tmp_path)
    purchases().to_csv("table.csv", index=False)
    exec(code(app), names := {})
    result = names["result"]
    assert result.mapped.table.features == ["sum of amount"]
    assert set(result.mapped.frame["town"]) == {"Solo", "Kudus"}
    assert result.order == "sum of amount"
    assert result.ordered_by(None).names[0] == "Most"


def test_names_stay_with_the_clusters_that_they_were_given_to():
    app = uploaded(customers())
    labelled(run(app, "naming").text_input, "Name of cluster 1").set_value("Savers")
    assert "Savers" in code(run(app, "naming"))
    assert "Savers" not in code(go(app, k="4"))
    assert "Savers" in code(go(app, k="3"))


def test_a_table_that_gives_no_map_can_still_be_shaped():
    app = uploaded(customers(), tab="shape")
    labelled(app.multiselect, "**Columns to train on").set_value([]).run()
    assert "no column to train on" in texts(app)
    labelled(app.multiselect, "**Columns to train on").select("income").run()
    assert "The 300 rows" in texts(app)


def test_new_purchases_are_summed_up_as_the_old_ones_were():
    app = uploaded(purchases())
    labelled(app.button, "Make one row for each").click().run()
    send(go(app, tab="assign"), purchases(seed=1, rows=200), key="new_rows_file")
    assert "The 200 rows become 30" in texts(app)
    old, new = (nnviz.one_row_per(frame, "customer_id") for frame in (purchases(), purchases(seed=1, rows=200)))
    expected = nnviz.find_clusters(old).assign(new).labels
    assert app.dataframe[0].value["Cluster"].tolist() == expected.astype(str).tolist()


def test_a_sample_and_an_upload_keep_their_own_settings():
    app = uploaded(customers(), scaling="robust")
    assert "robust" not in code(go(app, source="sample"))
    go(app, seed="5")
    assert "random_state=0, scaling='robust'" in code(go(app, source="upload"))


def test_rows_have_a_decimal_comma_in_indonesian():
    frame = pd.DataFrame({"name": [*"abc"], "x": [1.25, 2.5, 1234.5], "count": [7, 8, 2019]})
    styler = uploaded(frame, tab="shape", lang="id").dataframe[0].proto.arrow_data.styler
    shown = pa.ipc.open_stream(styler.display_values).read_pandas()
    assert shown.iloc[2].tolist() == ["3", "c", "1234,5", "2019"]


def test_a_link_to_the_training_tab_opens_the_replay():
    assert "Replay" in texts(opened("som", source="sample", tab="training"))
