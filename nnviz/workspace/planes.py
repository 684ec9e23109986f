"""The planes of many columns as plain pictures. As many plotly charts would take the browser seconds to build."""

from markupsafe import Markup

from nnviz.charts import map_scenes
from nnviz.charts.cells import extent, image_trace
from nnviz.charts.html import render
from nnviz.charts.scenes import Map
from nnviz.charts.style import rgb
from nnviz.clusters.find import Clustering
from nnviz.wording import amount

PIXELS = 400
CHAIN_ASPECT = 4  # A map of one row is stretched into a band.


def planes_html(result: Clustering, columns: list[str]) -> Markup:
    lattice, planes = result.mapped.lattice, []
    for cells in map_scenes.planes(result, columns=columns).panels:
        if isinstance(cells, Map) and (bar := cells.bar):
            ends = [amount(value) + unit for value, unit in zip((bar.low, bar.high), bar.words, strict=True)]
            picture = image_trace(lattice, cells.colours, PIXELS)["source"]
            planes.append((cells.title, picture, ", ".join(map(rgb, bar.scale)), ends))
    low, high = extent(lattice)
    width, height = high - low
    aspect = round(width / height, 3) if lattice.rows > 1 else CHAIN_ASPECT
    return render("workspace/planes.html", planes=planes, kind=lattice.kind, aspect=aspect)
