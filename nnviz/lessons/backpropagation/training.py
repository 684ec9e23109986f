"""Training on to the error limit or the epoch limit, with the error's curve and each neuron's regions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.charts.style import data_uri
from nnviz.i18n import _
from nnviz.learn.backpropagation import ACTIVATIONS, forward
from nnviz.lessons.backpropagation.task import BackpropagationTask
from nnviz.wording import amount

MAX_EPOCHS = 20_000
MOST_STAGES = 48
PIXELS, SIDE = 40, 160  # a region's resolution, and its size in the units of training.html
REACH = 0.9  # how far a region extends from the middle of the inputs, as a share of their range
WIDTH, HEIGHT = 330, 130  # of the error curve
STALLED = 0.98  # A run is stuck if the second half of its epochs left this share of the error.


@dataclass(frozen=True, eq=False)
class Checkpoint:
    epoch: int
    hidden: np.ndarray
    output: np.ndarray
    error: float  # the mean of (t − y)² over the rows and outputs


@dataclass(frozen=True, eq=False)
class Replay:
    """Unlike a bare list, this can be shared by a whole class."""

    frames: list[Markup]


def train_on(
    task: BackpropagationTask,
    error_limit: float,
    epoch_limit: int,
    report: Callable[[float], None] = lambda share: None,
) -> list[Checkpoint]:
    """The start, the end, and evenly spaced epochs between them."""
    inputs, targets, f = task.inputs, task.targets, ACTIVATIONS[task.activation]

    def stage(epoch: int, hidden: np.ndarray, output: np.ndarray) -> Checkpoint:
        return Checkpoint(epoch, hidden, output, float(np.mean((targets - forward(hidden, output, f, inputs)[1]) ** 2)))

    stages, gap = [stage(0, *task.start)], 1
    for epoch, steps in enumerate(task.epochs(), 1):
        latest = stage(epoch, steps[-1].hidden, steps[-1].output)
        if latest.error <= error_limit or epoch == epoch_limit:
            break
        if epoch % gap == 0:
            stages.append(latest)
        if len(stages) > MOST_STAGES:
            stages, gap = stages[::2], 2 * gap
        report(epoch / epoch_limit)
    return [*stages, latest]


def training_frames(task: BackpropagationTask, stages: list[Checkpoint], error_limit: float) -> list[Markup]:
    names, inputs, f = task.names, task.inputs, ACTIVATIONS[task.activation]
    top, last, midway = max(error_limit, *(stage.error for stage in stages)) or 1, stages[-1], (f.lowest + 1) / 2
    points = [
        (round(WIDTH * stage.epoch / last.epoch, 1), round(HEIGHT * (1 - stage.error / top), 1)) for stage in stages
    ]
    middle, reach = (
        (inputs.min(axis=0) + inputs.max(axis=0)) / 2,
        REACH * np.where(np.ptp(inputs, 0), np.ptp(inputs, 0), 1),
    )
    places = ((inputs - middle) / reach * SIDE / 2).round(1).tolist()

    def regions(stage: Checkpoint) -> dict[str, str]:
        if len(names.x) != 2:
            return {}
        axis = np.linspace(-1, 1, PIXELS)
        grid = middle + reach * np.dstack(np.meshgrid(axis, -axis))
        levels = (np.dstack(forward(stage.hidden, stage.output, f, grid)) - midway) / (1 - midway)
        return {name: _shaded(levels[..., index]) for index, name in enumerate(names.z + names.y)}

    return [
        render(
            "backpropagation/training.html",
            names=names,
            stage=stage,
            remark=_ending(task, stages, error_limit) if stage is last else _("Learning…"),
            rows=list(zip(task.rows, forward(stage.hidden, stage.output, f, inputs)[1].round(4).tolist(), strict=True)),
            layers=[stage.hidden.round(4).tolist(), stage.output.round(4).tolist()],
            regions=regions(stage),
            marks=list(zip(places, (task.targets > midway).tolist(), strict=True)),
            curve={"all": points, "so_far": points[: index + 1], "top": top, "epochs": last.epoch},
            limit=round(HEIGHT * (1 - error_limit / top), 1),
        )
        for index, stage in enumerate(stages)
    ]


def _shaded(levels: np.ndarray) -> str:
    """From orange at −1, through clear at 0, to blue at 1."""
    colours = np.where(levels[..., None] > 0, (66, 122, 232), (236, 130, 40))
    return data_uri(np.dstack([colours, 5 * np.round(24 * np.abs(levels))]).astype(np.uint8))


def _ending(task: BackpropagationTask, stages: list[Checkpoint], error_limit: float) -> str:
    lowest, last = ACTIVATIONS[task.activation].lowest, stages[-1]
    if last.error <= error_limit:
        return _("The error has reached its limit, {limit}.").format(limit=amount(error_limit))
    if task.targets.min() < lowest or task.targets.max() > 1:
        reason = _("This sigmoid stays between {low} and 1, so some targets are out of its reach.")
        reason = reason.format(low=amount(lowest))
    elif last.error > STALLED * stages[(len(stages) - 1) // 2].error:
        reason = _("The error has hardly fallen lately. Try more epochs, another rate, or other starting weights.")
    else:
        reason = _("It is still learning.")
    return _("That is the epoch limit.") + " " + reason
