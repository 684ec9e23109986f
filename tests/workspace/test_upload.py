from nnviz.workspace import upload
from tests.clusters.customers import customers
from tests.web.apps import opened, texts
from tests.workspace.desk import code, edit, labelled, run, send, uploaded

CELLS = "place\tpeople\tarea\nA\t627.534\t1\nB\t602.999\t7\nC\t520.754\t4\n"
READING, EXPERT = "table_details", "expert_en"


def correct(app, label, option):
    box = labelled(run(app, READING).selectbox, label)
    box.set_value(box.options.index(option))
    return run(app, READING)


def test_a_file_is_read_once_and_survives_a_visit_to_another_source(monkeypatch):
    app = uploaded(CELLS)
    monkeypatch.delattr(upload, "read_table")
    for source in ("sample", "upload"):
        app.query_params["source"] = source
        run(app)
    assert "3 rows" in app.expander[0].label


def test_pasted_cells_are_read():
    app = opened("som", source="upload")
    app.text_area(key="table_text").set_value(CELLS)
    assert "3 rows" in app.button(key="table_read").click().run().expander[0].label


def test_a_correction_goes_with_its_file():
    app = correct(uploaded(CELLS), "Decimal mark", "Comma: 1.234,5")
    assert "decimal=','" in code(app)
    app.button(key="table_remove").click().run()
    assert "decimal" not in code(send(app, CELLS.replace("A", "Z")))


def test_a_failed_reading_says_why_and_can_be_corrected():
    app = uploaded("a,b\n1,2\n")
    assert "only one row" in texts(app)
    assert "2 rows" in correct(app, "Header", "No header").expander[0].label


def test_the_editors_change_roles_rows_and_weights():
    columns = list(customers())
    app = edit(uploaded(customers()), EXPERT, "weight", 0, 2.5)
    edit(app, READING, "role", columns.index("spending"), "Ignored")
    edit(app, READING, "aside", 4, True)
    assert "The 299 rows" in texts(app)
    for choice in ("roles={'spending': 'ignored'}", "set_aside={4: True}", "weights={'income': 2.5}"):
        assert choice in code(app)


def test_a_class_shares_a_sample_map_but_never_an_upload(monkeypatch):
    from nnviz.workspace import page

    trained, train = [], page.cluster_table
    monkeypatch.setattr(page, "cluster_table", lambda *arguments: trained.append(1) or train(*arguments))
    visitors = [opened("som", source="sample", seed=seed) for seed in "778"]
    assert len(trained) == 2
    visitors += [uploaded(CELLS), uploaded(CELLS)]
    assert len(trained) == 4
