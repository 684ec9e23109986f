"""The tables of each output, read back from its file and held against pandas."""

import re
import zipfile
from io import BytesIO
from types import SimpleNamespace

import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from lxml import html
from sklearn.metrics import silhouette_score

import nnviz
from nnviz.i18n import language
from nnviz.reports import findings, workbook
from nnviz.reports.contents import report
from nnviz.reports.document import CaptionedTable, Figure
from nnviz.reports.files import figures_zip, report_bytes
from tests.clusters.customers import customers
from tests.reports.pictures import blank_pictures  # noqa: F401

pytestmark = pytest.mark.usefixtures("blank_pictures")  # `word` is made before it, with real ones.

NAMES = ["Low", "Middle", "High"]
FIGURES = ["count", "mean", "median", "std", "min", "max"]
ATTACK = '=1+1 </td></w:t><img src=x onerror=alert(1)> {label} {0} & "\x01'


@pytest.fixture(scope="module")
def case():
    frame = customers()
    frame.loc[::11, "income"] = np.nan
    table = nnviz.keep_rows(frame, "spending", low=12)
    result = nnviz.find_clusters(table, clusters=3).ordered_by("spending").named(NAMES)
    return SimpleNamespace(result=result, rows=frame.assign(cluster=result.labels).query("cluster > 0"))


@pytest.fixture(scope="module")
def word(case):
    return docx.Document(BytesIO(report_bytes(case.result, "docx", "customers.csv")))


@pytest.fixture(scope="module")
def book(case, tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "out.xlsx"
    case.result.write(path)
    return pd.read_excel(path, sheet_name=None, engine="openpyxl", dtype={"id": str, "Member": str})


def word_tables(word):
    captions = [p.text for p in word.paragraphs if p.style.name == "Caption" and p.text.startswith("Table")]
    cells = [[[cell.text for cell in row.cells] for row in table.rows] for table in word.tables]
    return {caption.partition(". ")[2]: lines for caption, lines in zip(captions, cells, strict=True)}


def numbers(lines, first):
    return np.array([[float(cell.replace(",", "").replace("−", "-")) for cell in line[first:]] for line in lines[1:]])


def tables_of(document):
    return {block.caption.text: block for block in document.blocks if isinstance(block, CaptionedTable)}


def test_words_tables_are_those_of_pandas(case, word):
    tables, values = word_tables(word), case.rows[["income", "spending"]]
    groups = values.groupby(case.rows["cluster"])
    assert numbers(tables["Descriptive statistics"], 1) == pytest.approx(values.agg(FIGURES).T.to_numpy(), abs=0.051)
    means = tables["Mean of each column in each cluster"]
    assert means[0] == ["Column", *NAMES, "Overall"]
    assert numbers(means, 1) == pytest.approx(np.column_stack([groups.mean().T, values.mean()]), abs=0.051)
    each = np.vstack([groups[column].agg(FIGURES) for column in values])
    assert numbers(tables["Descriptive statistics of each cluster"], 2) == pytest.approx(each, abs=0.051)
    members = [line[2].split(", ") for line in tables["Members of each cluster"][1:]]
    assert members == case.rows.groupby("cluster")["id"].agg(list).tolist()
    indices = numbers(tables["Indices for each number of clusters"], 0)
    assert indices[:, :2] == pytest.approx(case.result.indices["silhouette"].reset_index().to_numpy(), abs=6e-4)


def test_captions_are_numbered_fields_that_the_text_refers_to(word):
    text = " ".join(paragraph.text for paragraph in word.paragraphs if paragraph.style.name == "Body Text")
    for kind, count in (("Table", len(word.tables)), ("Figure", len(word.inline_shapes))):
        captions = [p for p in word.paragraphs if p.style.name == "Caption" and p.text.startswith(kind)]
        assert [caption.text.partition(".")[0] for caption in captions] == [f"{kind} {n + 1}" for n in range(count)]
        assert all(f"SEQ {kind}" in caption._p.xml for caption in captions)
        assert all(re.search(rf"{kind} {n + 1}\b", text) for n in range(count))
    assert len(word.inline_shapes) == 10


def test_the_html_report_has_the_same_words_and_tables(case, word):
    page = html.fromstring(report_bytes(case.result, "html", "customers.csv"))
    tables = [[[cell.text_content() for cell in row] for row in table.iter("tr")] for table in page.iter("table")]
    for ours, theirs in zip(tables, word_tables(word).values(), strict=True):
        assert [line[1:] for line in ours] == [line[1:] for line in theirs]
    text = page.text_content()
    assert [paragraph.text for paragraph in word.paragraphs if paragraph.text not in text] == []
    assert [source[:5] for source in page.xpath("//@src | //@href")] == ["data:"] * len(word.inline_shapes)


def test_the_report_says_what_was_left_out_and_cites_what_it_lists(case, word):
    text = "\n".join(paragraph.text for paragraph in word.paragraphs if paragraph.style.name != "Bibliography")
    assert f"uses {len(case.rows)} of the table's 300 rows, and 2 of its 4 columns" in text
    assert "Only the rows in which “spending” is at least 12 are kept" in text
    assert ", ".join(line[0] for line in word_tables(word)["Columns that were not trained on"][1:]) == "“id”, “class”"
    for reference in (p.text for p in word.paragraphs if p.style.name == "Bibliography"):
        assert reference.partition(",")[0] in text


def test_an_indonesian_report_has_decimal_commas(case):
    token = language.set("id")
    try:
        table = tables_of(report(case.result, "x.csv"))["Statistik deskriptif"]
    finally:
        language.reset(token)
    assert (table.caption.word, table.lines[1][2]) == ("Tabel", f"{case.rows['spending'].mean():.1f}".replace(".", ","))


def test_the_workbooks_sheets_are_those_of_pandas(case, book):
    first, *others = book
    assert book[first]["cluster"].fillna(0).tolist() == case.result.labels.tolist()
    assert (others[0], others[-1]) == ("Summary", "Settings")
    groups, summary = case.rows.groupby("cluster"), book["Summary"]
    assert (summary["Cluster name"].tolist(), summary["Rows"].tolist()) == (NAMES, groups.size().tolist())
    assert summary["income (mean)"].to_numpy() == pytest.approx(groups["income"].mean(), rel=1e-4)
    income = book["Statistics"].query("Column == 'income' and Cluster != 'Overall'")
    assert income.iloc[:, 2:].to_numpy() == pytest.approx(groups["income"].agg(FIGURES).to_numpy(), rel=1e-4)
    assert book["Members"].groupby("Cluster")["Member"].agg(list).tolist() == groups["id"].agg(list).tolist()


def test_the_workbook_is_enough_to_check_the_result_elsewhere(tmp_path):
    nnviz.find_clusters(customers(), clusters=3).write(tmp_path / "out.xlsx")
    book, columns = pd.read_excel(tmp_path / "out.xlsx", sheet_name=None, engine="openpyxl"), ["income", "spending"]
    rows, neurons = book["Scaled rows"], book["Neuron weights"]
    distances = np.linalg.norm(rows[columns].to_numpy()[:, None] - neurons[columns].to_numpy(), axis=2)
    assert neurons["Cluster"][distances.argmin(axis=1)].tolist() == rows["Cluster"].tolist()
    silhouette = book["Indices"].set_index("Clusters").loc[3, "Silhouette"]
    assert silhouette == pytest.approx(silhouette_score(rows[columns], rows["Cluster"]), rel=1e-4)


def test_past_their_limits_the_outputs_say_what_they_leave_out(case, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_MEMBERS", 100)
    monkeypatch.setattr(workbook, "MOST_CELLS", 400)
    monkeypatch.setattr(findings, "MOST_MEMBERS", 100)
    sheets = workbook.sheets(case.result)
    assert not {"Members", "Scaled rows"} & sheets.keys()
    assert sheets["Settings"]["Value"].str.contains("is left out above").sum() == 2
    members = tables_of(report(case.result, None))["Members of each cluster"]
    assert members.lines[0][2].endswith(f" and {sum(case.rows['cluster'] == 1) - 20} more")
    assert "100 rows" in members.note


def test_a_wide_table_with_many_clusters_still_fits_the_page():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 90))).add_prefix("x")
    document = report(nnviz.find_clusters(frame, clusters=10), None)
    tables = tables_of(document).values()
    assert max(len(table.header) for table in tables) <= 9
    assert max(len(table.lines) for table in tables) <= findings.MOST_STATISTICS_LINES
    assert max(len(block.scene.panels) for block in document.blocks if isinstance(block, Figure)) <= 20


@pytest.mark.parametrize(
    ("frame", "count"),
    [
        (pd.DataFrame({"x": [1.5, 2.5]}), None),
        (customers(), 1),
        (pd.DataFrame({"colour": ["red", "blue", "green"] * 8, "size": ["big", "small"] * 12}), None),
    ],
    ids=["two rows", "one cluster", "no numbers"],
)
def test_the_least_of_results_has_a_report_and_a_workbook(frame, count, tmp_path):
    result = nnviz.find_clusters(frame, clusters=count)
    assert b"Kohonen" in report_bytes(result, "html")
    assert workbook.sheets(result)["Summary"]["Rows"].sum() == len(frame)


def test_users_text_stays_text(tmp_path):
    frame = customers().head(40).rename(columns={"income": ATTACK})
    frame["id"] = [f"{ATTACK} {number}" for number in range(40)]
    result, shown = nnviz.find_clusters(frame, clusters=2).named([ATTACK[:12], "Column"]), ATTACK[:-1]
    assert b"<img src=x" not in report_bytes(result, "html", ATTACK)
    assert "<img src=x" not in result._repr_html_()
    tables = word_tables(docx.Document(BytesIO(report_bytes(result, "docx", ATTACK))))
    assert tables["Descriptive statistics"][1][0].strip() == shown
    result.write(tmp_path / "out.xlsx")
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx") for row in sheet.rows for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}


def test_figures_come_as_png_and_svg_with_or_without_a_folder(case, tmp_path):
    case.result.save_figures(tmp_path / "figures")
    names = sorted(path.name for path in (tmp_path / "figures").iterdir())
    assert len(names) == 20
    assert {"map.png", "map.svg", "indices.svg"} <= set(names)
    archive = zipfile.ZipFile(BytesIO(figures_zip(case.result)))
    assert {name: archive.read(name) for name in names} == {n: (tmp_path / "figures" / n).read_bytes() for n in names}


def test_a_notebook_shows_the_map_and_the_cards(case):
    page = html.fromstring(case.result._repr_html_())
    assert len(page.xpath("//img")) == 1
    assert [card.findtext(".//strong") for card in page.find_class("card")] == NAMES
