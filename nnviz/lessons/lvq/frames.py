"""The frames of LVQ: each input's distances and winner, the pull or the push, and at last a new vector's class."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.charts.style import rgb, tints
from nnviz.i18n import _
from nnviz.learn.exact import Vector, written, written_vector
from nnviz.learn.lvq import LvqRun
from nnviz.lessons.lvq.plane import Plane, region
from nnviz.lessons.lvq.task import LvqTask, classes_of
from nnviz.worked.nearest import distance_name, weight_names
from nnviz.worked.notation import indexed
from nnviz.worked.sheet import Place, Sheet
from nnviz.worked.sheet_html import sheet_table


@dataclass(frozen=True)
class LvqMoment:
    """What one frame shows. `lines` holds the arithmetic of each prototype that has any."""

    row: int
    heading: str
    remark: str
    weights: tuple[Vector, ...]
    shown: int | None = None  # which input, where the new vector comes after the last
    winner: int | None = None
    measuring: bool = False
    lines: dict[int, list[str]] = field(default_factory=dict)


def lvq_frames(task: LvqTask) -> list[Markup]:
    run, sheet, inputs = task.train(), task.sheet(), np.array([*task.inputs, task.new], float)
    moved = np.array([step.weights[step.winner] for step in run.steps], float)
    plane = Plane.around(np.array(task.prototypes, float), np.vstack([inputs, moved]))
    names = sorted(set(run.classes))
    colours = dict(zip(names, map(rgb, tints(np.arange(len(names)))), strict=True))

    def frame(moment: LvqMoment) -> Markup:
        places = plane.place(np.array(moment.weights, float))
        regions = [region(unit, places) for unit in range(len(places))] if len(task.new) <= 2 else []
        before = run.steps[moment.row - 2].weights if moment.row > 1 else task.prototypes
        return render(
            "lvq/frame.html",
            moment=moment,
            width=len(task.new),
            classes=run.classes,
            symbols=[indexed("w", number) for number in range(1, len(places) + 1)],
            colours=colours,
            targets=classes_of(task.rows),
            inputs=plane.place(inputs).tolist(),
            places=places.tolist(),
            origins=plane.place(np.array(before, float)).tolist(),
            regions=[" ".join(f"{x:.1f},{y:.1f}" for x, y in corners) for corners in regions],
            table=_epoch_table(task, sheet, moment),
        )

    return list(map(frame, _moments(task, run, sheet)))


def _moments(task: LvqTask, run: LvqRun[int], sheet: Sheet) -> Iterator[LvqMoment]:
    def measured(row: int, heading: str, remark: str, weights: tuple[Vector, ...], shown: int) -> LvqMoment:
        lines = {unit: [sheet.working((row, distance_name(unit)))] for unit in range(len(weights))}
        return LvqMoment(row, heading, remark, weights, shown, int(sheet.values[row, "J"]) - 1, True, lines)

    weights = task.prototypes
    yield LvqMoment(
        0, _("Start."), _("Each prototype stands for a class, and wins the inputs that are nearest to it."), weights
    )
    for row, step in enumerate(run.steps, 1):
        done, index = divmod(row - 1, len(task.rows))
        heading = (_("Row {row}.") if task.epochs == 1 else _("Epoch {epoch}, row {row}.")).format(
            epoch=done + 1, row=index + 1
        )
        facts = {"x": written_vector(step.inputs), "target": step.target, "winner": step.winner + 1}
        remark = _("x = {x} has class {target}. Prototype {winner} is nearest, so it wins.").format(**facts)
        yield (moment := measured(row, heading, remark, weights, index))

        if step.right:
            remark = _("The winner's class is {name}, which is right. Pull it closer: w ← w + α·(x − w).")
        else:
            remark = _("The winner's class is {name}, not {target}. Push it away: w ← w − α·(x − w).")
        remark, weights = remark.format(name=run.classes[step.winner], **facts), step.weights
        lines = {step.winner: [sheet.working((row, name)) for name in weight_names(step.winner, len(task.new))]}
        yield replace(moment, remark=remark, weights=weights, measuring=False, lines=lines)

        if index + 1 == len(task.rows) and row < len(run.steps) and task.decay != 1:
            rate = f"{written(task.decay)}·{written(step.rate)} = {written(task.decay * step.rate)}"
            heading = _("Epoch {epoch} is done.").format(epoch=done + 1)
            yield LvqMoment(row, heading, _("Reduce the rate: α = {rate}.").format(rate=rate), weights)

    right = sum(run.classify(x) == name for x, name in zip(task.inputs, classes_of(task.rows), strict=True))
    heading = _("The new vector {x} gets class {name}.").format(x=written_vector(task.new), name=run.classify(task.new))
    remark = _("That is the class of its nearest prototype. Training rows that come out right: {right} of {rows}.")
    remark = remark.format(right=right, rows=len(task.rows)) + " " + _("Press Play to watch.")
    yield measured(len(run.steps) + 1, heading, remark, weights, len(task.rows))


def _epoch_table(task: LvqTask, sheet: Sheet, moment: LvqMoment) -> Markup:
    """One epoch, filled in so far, below the weights that it starts from. The new vector follows the last."""
    length = len(task.rows)
    epoch = min(max(moment.row - 1, 0) // length, task.epochs - 1)
    top = epoch * length

    def cell(place: Place) -> str:
        row, column = place
        is_weight = (0, column) in sheet.values
        if row == top:
            return sheet.text(place) if is_weight else ""
        is_known = row < moment.row or (row == moment.row and not (is_weight and moment.measuring))
        return sheet.text(place) if is_known else sheet.given_text(place)

    return sheet_table(sheet, cell, range(top, top + length + 1 + (epoch + 1 == task.epochs)), lit=moment.row)
