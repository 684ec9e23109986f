import re
from pathlib import Path

import docx
import pandas as pd
import pytest
from typer.testing import CliRunner

from nnviz.cli import app
from tests.clusters.customers import customers
from tests.reports.pictures import blank_pictures  # noqa: F401

pytestmark = pytest.mark.usefixtures("blank_pictures")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    customers().to_csv("in.csv", index=False)


def nnviz(arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def names():
    return sorted(path.name for path in Path().iterdir())


def test_cluster_then_assign():
    clustered = nnviz("cluster in.csv --out out.csv --save map --report report.html")
    assert "The 300 rows form 3 clusters." in clustered.stdout
    lines, written = Path("in.csv").read_text().splitlines(), Path("out.csv").read_text().splitlines()
    assert written[0] == f"{lines[0]},cluster,unit,distance"
    assert [line.rsplit(",", 3)[0] for line in written] == lines

    assert nnviz("assign map in.csv --out again.csv").exit_code == 0
    assert Path("again.csv").read_bytes() == Path("out.csv").read_bytes()
    Path("one.csv").write_text("spending,income\n50,20\n")
    assert nnviz("assign map one.csv").exit_code == 0
    assert pd.read_csv("one_clusters.csv")["cluster"].tolist() == [3]


def test_the_default_output_never_replaces_a_file():
    nnviz("cluster in.csv")
    nnviz("cluster in.csv --clusters 4")
    assert names() == ["in.csv", "in_clusters.csv", "in_clusters_2.csv"]


def test_corrections_reach_the_reader():
    nnviz("cluster in.csv --out out.csv --header 1 --separator , --decimal . --role income=ignored --set-aside 2")
    clusters = pd.read_csv("out.csv")["cluster"]
    assert clusters.isna().to_numpy().nonzero()[0].tolist() == [1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("cluster in.csv --out ./in.csv", "would overwrite"),
        ("cluster in.csv --save in.csv", "would overwrite"),
        ("cluster in.csv --out a.csv --report a.csv", "would overwrite"),
        ("cluster in.csv --out out.pdf", "must end in"),
        ("cluster in.csv --report nowhere/report.html", "doesn't exist"),
        ("cluster in.csv --clusters 9999", "9999"),
        ("cluster in.csv --role income", "COLUMN=VALUE"),
        ("cluster in.csv --report " + "x" * 300, "can't be written"),
        ("cluster in.csv --report r.pdf --figures f", "must end in .docx or .html"),
        ("cluster in.csv --figures in.csv", "can't be made"),
        ("cluster in.csv --figures f --where class=miser", "miser"),
        ("cluster in.csv --where class", "COLUMN=VALUE"),
        ("cluster in.csv --across class", "needs --per"),
        ("cluster in.csv --order-by age", "age"),
        ("cluster in.csv --clusters 3 --names a,b", "3"),
        ("cluster absent.csv", "can't be opened"),
        ("assign in.csv in.csv", "not a map"),
    ],
)
def test_an_error_is_a_sentence_and_changes_no_file(arguments, cause):
    before = Path("in.csv").read_bytes()
    result = nnviz(arguments)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert (names(), Path("in.csv").read_bytes()) == (["in.csv"], before)


@pytest.mark.parametrize("option", ["--save", "--report"])
def test_a_map_or_report_replaces_only_its_own_kind(option):
    Path("other.csv").write_text("a,b\n1,2\n")
    assert "another kind of file" in nnviz(f"cluster in.csv {option} other.csv").stderr
    assert (names(), Path("other.csv").read_text()) == (["in.csv", "other.csv"], "a,b\n1,2\n")
    assert [nnviz(f"cluster in.csv {option} own").exit_code for _twice in range(2)] == [0, 0]


def test_a_minus_sign_survives_a_code_page_without_one():
    pd.DataFrame({"low": [-50.5, -51, -52, -1.5, -2, -3] * 5, "x": [1.5, 2, 3, 9, 8, 7] * 5}).to_csv(
        "in.csv", index=False
    )
    said = CliRunner(charset="cp1252").invoke(app, "cluster in.csv --clusters 2").stdout
    assert "-51" in said
    assert "?" not in said


def test_rows_are_kept_summed_up_ordered_and_named_in_every_output():
    shops = [customers(seed).assign(shop=shop) for seed, shop in enumerate(["a=1", "b", "c"])]
    frame = pd.concat(shops).drop(columns="class")
    frame.to_csv("in.csv", index=False)
    options = ["--where", "shop=a=1", "--where", "SHOP=b", "--per", "id", "--order-by", "sum of income"]
    options += ["--names", 'Low, "Mid, or so",High', "--out", "out.xlsx", "--report", "r.docx", "--figures", "f"]
    said = nnviz(["cluster", "in.csv", *options]).stdout
    assert "Trained on: " in said
    assert "  2. Mid, or so, " in said

    book = pd.read_excel("out.xlsx", sheet_name=None, engine="openpyxl")
    rows = next(iter(book.values()))
    sums = frame.query("shop != 'c'").groupby("id")["income"].sum()
    assert sorted(rows["sum of income"]) == pytest.approx(sorted(sums))
    means = rows.groupby("cluster name")["sum of income"].mean().sort_values()
    assert means.index.tolist() == book["Summary"]["Cluster name"].tolist() == ["Low", "Mid, or so", "High"]
    assert "nnviz.one_row_per(table, column='id'" in docx.Document("r.docx").paragraphs[-1].text
    assert Path("f/map.svg").exists()


def test_the_summary_says_which_columns_are_left_out_and_offers_one_row_for_each_name():
    pd.concat([customers(seed) for seed in range(3)]).to_csv("in.csv", index=False)
    said = nnviz("cluster in.csv").stdout
    assert re.search(r"Not trained on \(.+\): “id”", said)
    assert 'add --per "id"' in said
