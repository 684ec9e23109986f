"""A result's figures by name: for the page and notebooks in plotly, and as files for print."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go
from markupsafe import Markup

from nnviz.charts import map_scenes, plot_scenes
from nnviz.charts.cluster_text import key_text
from nnviz.charts.plotly_maps import training_replay
from nnviz.charts.plotly_plots import to_plotly
from nnviz.charts.scenes import Scene
from nnviz.clusters.description.columns import numeric_columns
from nnviz.clusters.find import Clustering
from nnviz.errors import InputError
from nnviz.i18n import N_, _
from nnviz.som.checks import check_choice

REPLAY = "replay"  # It moves, so it is no scene and has no file.


@dataclass(frozen=True)
class FigureKind:
    scene: Callable[..., Scene]
    title: str
    caption: str  # how to read it
    applies: Callable[[Clustering], bool] = lambda _result: True  # whether it can be drawn with no options


FIGURES = {
    "map": FigureKind(
        map_scenes.cluster_map,
        N_("The map and its clusters"),
        N_("Each cell is a neuron, and similar rows share a cell or lie close."),
    ),
    "u_matrix": FigureKind(
        map_scenes.u_matrix_map,
        N_("U-matrix"),
        N_("The darker a neuron, the more it differs from its neighbours. A dark ridge is a gap between groups."),
    ),
    "counts": FigureKind(
        map_scenes.counts_map,
        N_("Rows in each neuron"),
        N_("The colour shows how many rows a neuron wins. Grey neurons win none."),
    ),
    "fans": FigureKind(
        map_scenes.fans,
        N_("Fan of each neuron's weights"),
        N_("Each wedge is a column. The longer it is, the higher the neuron's weight in that column."),
    ),
    "planes": FigureKind(
        map_scenes.planes,
        N_("The map, column by column"),
        N_("Each small map is coloured by one column. Columns with similar pictures go together."),
    ),
    "path": FigureKind(
        map_scenes.path_map,
        N_("Path across the map"),
        N_("The arrows join the neurons of one name, from its first period to its last."),
        lambda _result: False,
    ),
    "profiles": FigureKind(
        plot_scenes.profiles,
        N_("Profiles of the clusters"),
        N_("A bar to the right is above the overall mean, and one to the left is below it. Its number is the mean."),
        lambda result: result.count > 1,
    ),
    "spread": FigureKind(
        plot_scenes.spreads,
        N_("Spread within each cluster"),
        N_(
            "A box holds the middle half of a cluster's rows. Its solid line is the median and its dashed line the "
            "mean. The whiskers reach from the 5th to the 95th percentile."
        ),
        lambda result: bool(numeric_columns(result.mapped)),
    ),
    "ranking": FigureKind(
        plot_scenes.ranked_columns,
        N_("Columns that tell the clusters apart"),
        N_("At 100% a column differs only between clusters. At 0% it is the same in all of them."),
        lambda result: result.count > 1,
    ),
    "indices": FigureKind(
        plot_scenes.indices,
        N_("Indices for each number of clusters"),
        N_("A star marks each index's best. The dashed line is the suggestion, and the band is the number in use."),
        lambda result: not result.indices.empty,
    ),
    "training": FigureKind(
        plot_scenes.training,
        N_("Progress of training"),
        N_("As the radius narrows, each neuron follows its own rows more closely, and the error falls."),
    ),
}


def caption(name: str) -> str:
    if name == REPLAY:
        return _("The U-matrix as the map learns. Dark ridges form where rows are scarce.")
    return _(FIGURES[name].caption)


def scene_of(result: Clustering, name: str, /, **options: Any) -> Scene:
    check_choice("name", name, tuple(FIGURES))
    try:
        inspect.signature(FIGURES[name].scene).bind(result, **options)
    except TypeError as error:
        raise InputError(_("The figure “{name}” can't be drawn: {reason}.").format(name=name, reason=error)) from None
    return FIGURES[name].scene(result, **options)


def plotly_figure(result: Clustering, name: str, /, **options: Any) -> go.Figure:
    """With its key inside it."""
    if name == REPLAY:
        return training_replay(result.mapped)
    return to_plotly(scene_of(result, name, **options), with_key=True)


def page_figure(result: Clustering, name: str, /, *, lasso: bool = False, **options: Any) -> tuple[go.Figure, Markup]:
    """The figure, and its key as HTML, which wraps on a phone as plotly's own does not. The key may be empty."""
    if name == REPLAY:
        return training_replay(result.mapped), Markup()
    scene = scene_of(result, name, **options)
    return to_plotly(scene, with_key=False, lasso=lasso), key_text(scene)


def figure_file(result: Clustering, name: str, kind: str, /, **options: Any) -> bytes:
    """As "png" or "svg"."""
    from nnviz.reports.painting import paint  # matplotlib is loaded only when a file is asked for.

    check_choice("kind", kind, ("png", "svg"))
    return paint(scene_of(result, name, **options), [kind])[kind]
