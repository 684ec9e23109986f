"""Six rules side by side: each one's decision region as it changes, its error, and why it stopped."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache

import numpy as np
import plotly.graph_objects as go
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.charts.style import GREY, data_uri, figure
from nnviz.i18n import _, ngettext
from nnviz.learn.neuron import Problem
from nnviz.learn.separability import separating_weights
from nnviz.lessons.neuron.pictures import frame_of
from nnviz.lessons.rules.comparison import Stage, Stop, Trial
from nnviz.wording import amount

FRAMES, PIXELS, POINTS_IN_CURVE = 28, 72, 150
RADIUS, POINTS_RADIUS = 80, 46  # of the picture and of the rows in it, in the units of frame.html
# Okabe and Ito's colours, for colour-blind readers. Dashes tell the lines apart as well.
COLOURS = ("rgb(230,159,0)", "rgb(204,121,167)", "rgb(213,94,0)", "rgb(0,124,200)", "rgb(0,158,115)", "rgb(86,180,233)")


def comparison_frames(problem: Problem, trials: Sequence[Trial], title: str) -> list[Markup]:
    """Every rule after the same amount of work, which grows by the same factor from frame to frame."""
    inputs, should_fire = np.array(problem.inputs, float), np.array(problem.targets) > 0
    separable = separating_weights(problem) is not None
    centre, reach = frame_of(problem)
    places = ((inputs - centre) / reach * POINTS_RADIUS).round(1).tolist()

    @cache
    def panel(trial: Trial, stage: Stage) -> dict[str, object]:
        right = trial.respond(stage.weights, inputs) * np.where(should_fire, 1, -1) > 0
        return {
            "name": _(trial.name),
            "region": _region(trial, stage, centre, reach) if problem.width == 2 else None,
            "rows": list(zip(problem.inputs, should_fire.tolist(), right.tolist(), places, strict=True)),
            "blank": not stage.weights.any(),
            "error": amount(round(stage.error, 4), 2),
            "work": amount(stage.work),
            "reason": _stop_reason(trial, bool(right.all()), separable) if stage is trial.stages[-1] else None,
        }

    def latest(trial: Trial, work: int) -> Stage:
        return trial.stages[bisect_right(trial.stages, work, key=lambda stage: stage.work) - 1]

    most = max(trial.stages[-1].work for trial in trials)
    return [
        render(
            "rules/frame.html",
            title=title,
            panels=[panel(trial, latest(trial, work)) for trial in trials],
        )
        for work in [0, *np.unique(np.geomspace(1, most, FRAMES).round().astype(int)).tolist()]
    ]


def _region(trial: Trial, stage: Stage, centre: np.ndarray, reach: np.ndarray) -> str:
    """Blue where the output is positive and orange where it is negative, deeper as it nears ±1."""
    axis = np.linspace(-1, 1, PIXELS) * RADIUS / POINTS_RADIUS
    grid = centre + reach * np.dstack(np.meshgrid(axis, axis[::-1])).reshape(-1, 2)
    outputs = trial.respond(stage.weights, grid).round(9).clip(-1, 1).reshape(PIXELS, PIXELS, 1)
    opacity = np.where(outputs == 0, 0, 35 + 8 * np.round(7 * np.abs(outputs)))
    return data_uri(np.dstack([np.where(outputs > 0, (66, 122, 232), (236, 130, 40)), opacity]).astype(np.uint8))


def _stop_reason(trial: Trial, all_right: bool, separable: bool) -> str:
    if trial.stop is Stop.ERROR_LIMIT:
        return _("Reached the error limit in epoch {epochs}.").format(epochs=trial.epochs)
    if trial.stop is Stop.DIVERGED:
        reason = _("Diverged in epoch {epochs}: each step overshot by more than the last. Lower the learning rate.")
        return reason.format(epochs=trial.epochs)
    if trial.stop is Stop.FINISHED:
        return _("Done after its single pass. It can't mend a mistake.")
    if trial.one_neuron and not separable:
        reason = _("No straight line can do this.")
    elif trial.stop is not Stop.STUCK:
        reason = _("It was still learning.")
    elif trial.one_neuron and all_right:
        reason = _("Every sign is right, but a linear output can't get closer.")
    elif trial.one_neuron:
        reason = _("It is stuck, no better than halfway. Try a lower learning rate.")
    else:
        reason = _("It is stuck, no better than halfway. Try another seed, or a lower learning rate.")
    limit = ngettext(
        "Stopped at the limit of {epochs} epoch.", "Stopped at the limit of {epochs} epochs.", trial.epochs
    )
    return f"{limit.format(epochs=trial.epochs)} {reason}"


def error_chart(trials: Sequence[Trial], error_limit: float) -> go.Figure:
    lines = []
    for trial, colour, dash in zip(trials, COLOURS, ["solid", "dot", "dash"] * 2, strict=True):
        stages = _thinned(trial)
        lines.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "name": _(trial.name),
                "x": [stage.work for stage in stages],
                "y": [round(stage.error, 4) for stage in stages],
                "line": {"color": colour, "dash": dash, "width": 1.8 if trial.one_neuron else 3},
                "marker": {"size": [0] * (len(stages) - 1) + [9], "opacity": 1, "line": {"width": 0}},
            }
        )
    limit = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": error_limit, "y1": error_limit}
    return figure(
        lines,
        xaxis={"type": "log", "dtick": 1, "title": {"text": _("Work: evaluations of the network")}, "fixedrange": True},
        yaxis={"range": [-0.1, 4.1], "title": {"text": _("Error")}, "fixedrange": True},
        shapes=[limit | {"line": {"color": GREY, "width": 1}}],
        legend={"orientation": "h", "y": 1, "yanchor": "bottom"},
        showlegend=True,
        height=380,
    )


def _thinned(trial: Trial) -> list[Stage]:
    """The first epoch's every update, then only the ends of epochs, so that swings within one don't blot the chart."""
    per_epoch = max(1, (len(trial.stages) - 1) // trial.epochs)
    ends = np.geomspace(1, trial.epochs, POINTS_IN_CURVE).round().astype(int) * per_epoch
    return [trial.stages[index] for index in sorted({*range(1, per_epoch), *ends.tolist(), len(trial.stages) - 1})]
