"""The figures of a map that was trained on a table. None of them grows with the number of rows."""

import numpy as np
import plotly.graph_objects as go

from nnviz.charts.cells import image_trace
from nnviz.charts.curves import curves
from nnviz.charts.maps import Trace, map_layout, markers, replay, value_map
from nnviz.charts.style import DISTANCE_SCALE, INK, literal, shade
from nnviz.clusters.mapping import TrainedMap
from nnviz.i18n import _, ngettext
from nnviz.som.quality import quantization_error, u_matrix
from nnviz.wording import amount

SIZE = 440
NAMES_IN_HOVER = 1_000  # over the whole map, within 3 to 12 for each unit
ROWS_FOR_CURVE = 2_000


def unit_hover(mapped: TrainedMap) -> list[str]:
    """For each unit, how many rows it wins and the names of the first few."""
    most = int(np.clip(NAMES_IN_HOVER // mapped.lattice.units, 3, 12))
    by_unit = np.argsort(mapped.winners.astype(np.uint16), kind="stable")
    starts = np.cumsum(mapped.hits) - mapped.hits
    shown = by_unit[np.arange(len(by_unit)) - starts.repeat(mapped.hits) < most]
    names = iter(mapped.table.names_at(mapped.positions[shown]))
    texts = []
    for hits in mapped.hits.tolist():
        count = ngettext("{count} row", "{count} rows", hits).format(count=amount(hits)) if hits else _("No rows")
        lines = [count, *(literal(next(names), 40) for _name in range(min(hits, most)))]
        texts.append("<br>".join(lines) + ("<br>…" if hits > most else ""))
    return texts


def row_dots(mapped: TrainedMap, hover: list[str], opacity: float) -> Trace:
    """A dot on each unit whose area shows its rows, or a small cross if it has none. Point n is unit n."""
    lattice, empty = mapped.lattice, mapped.hits == 0
    cell = min(40, 0.75 * SIZE / max(lattice.rows, lattice.cols))
    sizes = np.where(empty, 0.22 * cell, np.maximum(2, 0.62 * cell * np.sqrt(mapped.hits / mapped.hits.max())))
    dots = markers(
        lattice.coordinates,
        hover,
        size=sizes.round(1).tolist(),
        symbol=np.where(empty, "x-thin", "circle").tolist(),
        color=INK,
        opacity=opacity,
        line={"color": INK, "width": empty.astype(int).tolist()},
    )
    chosen = {"color": "rgb(200,20,60)", "opacity": 0.9, "size": max(6, 0.75 * cell)}
    return dots | {"selected": {"marker": chosen}, "unselected": {"marker": {"opacity": opacity / 2}}}


def feature_plane(mapped: TrainedMap, index: int, size: int) -> go.Figure:
    """One weight of every unit, in its column's own units."""
    return value_map(mapped.lattice, mapped.features[index].unscaled(mapped.weights[:, index]), size)


def training_replay(mapped: TrainedMap) -> go.Figure:
    """The U-matrix at each stage, on the scale of the last."""
    lattice = mapped.lattice
    distances = [u_matrix(snapshot.weights, lattice).ravel() for snapshot in mapped.snapshots]
    limits = (distances[-1].min(), distances[-1].max())
    pictures = [image_trace(lattice, shade(each, DISTANCE_SCALE, limits), SIZE) for each in distances]
    labels = [str(snapshot.step) for snapshot in mapped.snapshots]
    return replay(pictures, labels, _step_name(mapped), 280, opening=-1, **map_layout(lattice, SIZE))


def training_curves(mapped: TrainedMap) -> str:
    sample = mapped.data[:: -(-len(mapped.data) // ROWS_FOR_CURVE)]
    histories = {
        _("Error: mean distance to the winner"): [
            quantization_error(sample, each.weights) for each in mapped.snapshots
        ],
        _("Neighbourhood radius σ"): [each.radius for each in mapped.snapshots],
    }
    steps = [each.step for each in mapped.snapshots]
    return curves(steps, histories, _step_name(mapped))


def _step_name(mapped: TrainedMap) -> str:
    return _("Epoch") if mapped.recipe.settings.algorithm == "batch" else _("Iteration")
