from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from PIL import Image

import nnviz
from nnviz.charts.cells import borders
from nnviz.charts.long_names import brief_name, wrapped
from nnviz.charts.plotly_maps import UNITS_TRACE
from nnviz.reports.figures import FIGURES, figure_file, page_figure, plotly_figure, scene_of
from nnviz.som.lattice import Lattice
from nnviz.tables.samples import SAMPLES
from tests.clusters.customers import customers

DRAWN_ALONE = [name for name in FIGURES if name != "path"]


@pytest.fixture(scope="module")
def result():
    return nnviz.find_clusters(customers(), clusters=3)


def panel(result, name, /, **options):
    return scene_of(result, name, **options).panels[0]


def svg_texts(data):
    return [text.text for text in ElementTree.fromstring(data).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize(
    "shape", [{"rows": 10, "cols": 10, "lattice": "rect"}, {"rows": 1, "cols": 30}, {"rows": 6, "toroidal": True}]
)
def test_every_figure_draws_with_more_units_than_rows_and_marks_the_empty_ones(shape):
    result = nnviz.find_clusters(customers().head(20), clusters=3, **shape)
    maps = [plotly_figure(result, "map", column=column, found_units=[0]) for column in (None, "income", "class")]
    for figure in [*maps, *(plotly_figure(result, name) for name in [*DRAWN_ALONE, "replay"])]:
        assert go.Figure(figure.to_dict()).data  # which checks every property
    crossed = np.array(maps[0].to_dict()["data"][UNITS_TRACE]["marker"]["symbol"]) == "x-thin"
    assert set(np.flatnonzero(~crossed)) == set(result.placement.units)
    assert svg_texts(figure_file(result, "u_matrix", "svg"))


def test_a_lone_cell_is_outlined_by_its_hexagon():
    lattice = Lattice(3, 3)
    segments = borders(lattice, np.arange(9) == 4)
    assert len(segments) == 6
    assert np.linalg.norm(segments - lattice.coordinates[4], axis=-1) == pytest.approx(3**-0.5)


def test_the_map_does_not_grow_with_the_rows():
    def size(copies):
        result = nnviz.find_clusters(pd.concat([customers(seed) for seed in range(copies)]), rows=8, cols=8, clusters=3)
        return len(plotly_figure(result, "map").to_json())

    assert size(60) < 1.2 * size(6)


def test_a_bare_u_matrix_is_the_same_at_every_count(result):
    first, second = (page_figure(each, "u_matrix", outlined=False)[0] for each in (result, result.with_count(5)))
    assert first.to_json() == second.to_json()


def test_counts_and_shares_are_those_of_each_units_rows():
    frame = customers().assign(card=np.random.default_rng(0).choice(["Gold", "plain", None], 300))
    result = nnviz.find_clusters(frame)
    by_unit = (frame["card"] == "Gold").groupby(result.placement.units)
    assert panel(result, "counts").texts == {unit: [str(size)] for unit, size in by_unit.size().items()}
    notes = panel(result, "map", column="card", category="gold").notes
    shown = [float(notes[unit].partition("%")[0]) for unit in by_unit.groups]
    assert shown == pytest.approx(100 * by_unit.mean().to_numpy(), abs=0.51)


def test_a_wedge_grows_with_its_weight(result):
    for (_colour, wedges), weights in zip(panel(result, "fans").wedges, result.mapped.weights.T, strict=True):
        lengths = np.linalg.norm(wedges[:, 1] - wedges[:, 0], axis=1)
        assert np.corrcoef(lengths, weights)[0, 1] == pytest.approx(1)
        assert lengths.max() < 0.5


def test_a_click_on_an_index_gives_a_count_and_its_best_has_a_star(result):
    silhouette = plotly_figure(result, "indices").to_dict()["data"][0]
    assert list(silhouette["x"]) == result.indices.index.tolist()
    assert silhouette["x"][silhouette["marker"]["symbol"].index("star")] == result.indices["silhouette"].idxmax()


def test_a_path_visits_a_names_units_in_the_order_of_time():
    frame = SAMPLES["gapminder"].load()
    result = nnviz.find_clusters(frame, clusters=3)
    units = pd.Series(result.placement.units, frame["year"])[(frame["country"] == "Indonesia").to_numpy()].sort_index()
    path = panel(result, "path", name="Indonesia").path
    assert [unit for unit, _label in path] == units[units != units.shift()].tolist()
    assert (path[0][1][:4], path[-1][1][-4:]) == ("1952", "2007")
    assert go.Figure(plotly_figure(result, "path", name="Indonesia").to_dict()).data
    assert path[0][1] in svg_texts(figure_file(result, "path", "svg", name="Indonesia"))


def test_a_label_is_whole_or_absent():
    start = "Persentase rumah tangga yang memiliki akses terhadap"
    frame = customers().rename(columns={"income": f"{start} air minum (%)", "spending": f"{start} sanitasi layak"})
    labels = {" ".join(badge.lines) for badge in panel(nnviz.find_clusters(frame, clusters=3), "map").badges}
    assert labels == {"low …sanitasi layak", "high …sanitasi layak", "low …air minum"}
    assert brief_name("Yield (kg)", ["Yield (kg)", "Yield (t)"]) == "Yield (kg)"
    assert wrapped(f"{start} sanitasi layak", 20, 2) == ["Persentase rumah", "…sanitasi layak"]


def test_no_two_clusters_get_the_same_label_while_they_have_other_traits(result):
    labels = [badge.lines for badge in panel(result.with_count(4), "map").badges]
    assert len(set(labels)) == 4


def test_a_name_too_long_for_the_map_is_in_its_key(result):
    long = "Customers earning considerably, nevertheless spending little"
    _figure, key = page_figure(result.named([long, "b", "c"]), "map")
    assert long in key
    assert not page_figure(result.named(["a", "b", "c"]), "map")[1]


def test_users_text_stays_text_in_every_painter():
    column, names = "$\\frac{a$ <b>&", ["_under", "$x^2$ and $y", "<a href=x>%{y}"]
    result = nnviz.find_clusters(customers().rename(columns={"income": column + "\x07"}), clusters=3).named(names)
    assert "1 _under" in svg_texts(figure_file(result, "map", "svg"))
    texts = [text.strip() for text in svg_texts(figure_file(result, "profiles", "svg"))]
    assert {column, *names} <= set(texts)
    for name in DRAWN_ALONE:
        figure = plotly_figure(result, name).to_dict()
        drawn = str(figure["data"]) + str(figure["layout"] | {"template": None})
        assert [raw for raw in ("<a href", "%{y}", "$x", "$\\", " <b>&") if raw in drawn] == []


def test_a_png_is_as_wide_as_a_page_at_300_dots_to_the_inch(result):
    picture = Image.open(BytesIO(figure_file(result, "map", "png")))
    assert (picture.width, round(picture.info["dpi"][0])) == (1830, 300)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("pie", {}, "u_matrix"),
        ("map", {"colour": "income"}, "colour"),
        ("map", {"column": "age"}, "age"),
        ("map", {"column": "class", "category": "miser"}, "miser"),
        ("spread", {"columns": ["class"]}, "class"),
        ("fans", {"columns": []}, "1 to 8"),
        ("path", {"name": "x"}, "recur"),
    ],
)
def test_a_figure_that_cant_be_drawn_says_why(result, name, options, cause):
    with pytest.raises(nnviz.InputError, match=cause):
        plotly_figure(result, name, **options)
