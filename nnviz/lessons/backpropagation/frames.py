"""The frames of the worked rows: one neuron at a time, forward, back, and then its new weights."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.backpropagation import ACTIVATIONS, forward
from nnviz.learn.exact import written, written_vector
from nnviz.lessons.backpropagation.picture import Wires, network
from nnviz.lessons.backpropagation.sheet import Names, prefixed
from nnviz.lessons.backpropagation.task import BackpropagationTask
from nnviz.worked.sheet import Place, Sheet
from nnviz.worked.sheet_html import sheet_table


@dataclass(frozen=True)
class FlowMoment:
    """What one frame shows. `cells` are worked out in it, and `labels` says which cell stands on which wire."""

    phase: str  # "forward", "backward", "update", or "" between rows
    heading: str
    remark: str
    neuron: str = ""
    cells: list[str] = field(default_factory=list)
    labels: Wires = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)


def backpropagation_frames(task: BackpropagationTask) -> list[Markup]:
    sheet, names = task.sheet(), task.names
    remark = _("Values flow forward to the output. Its miss flows back as δ, and then every weight changes.")
    frames = [_frame(task, sheet, 1, FlowMoment("", _("Start."), remark), set())]
    for row in sheet.rows[1:]:
        known = {*names.x, *names.t}
        for moment in _moments(task, names, sheet, row):
            known |= set(moment.cells)
            frames.append(_frame(task, sheet, row, moment, known))
    return frames


def _frame(task: BackpropagationTask, sheet: Sheet, row: int, moment: FlowMoment, known: set[str]) -> Markup:
    def cell(place: Place) -> str:
        """A weight keeps its old value until its turn."""
        name = place[1]
        if name in moment.cells:
            return Markup('<mark class="lit">{}</mark>').format(sheet.text(place))
        if name not in known and (0, name) in sheet.values:
            return Markup('<span class="quiet">{}</span>').format(sheet.text((row - 1, name)))
        return sheet.text(place) if name in known else ""

    weights = {
        name: sheet.values[row - (name not in known), name] for name in sheet.columns if (0, name) in sheet.values
    }
    values = {name: sheet.values[row, name] for name in known} | weights
    return render(
        "backpropagation/frame.html",
        moment=moment,
        settings=task.settings,
        lines=moment.lines + [sheet.working((row, name)) for name in moment.cells],
        picture=network(task.names, values, moment.neuron, moment.labels, moment.phase),
        table=sheet_table(sheet, cell, [row]),
    )


def _moments(task: BackpropagationTask, names: Names, sheet: Sheet, row: int) -> Iterator[FlowMoment]:
    done, index = divmod(row - 1, len(task.rows))
    heading = _("Epoch {epoch}, row {row}.") if done else _("Row {row}.")
    given = {"x": written_vector(task.inputs[index].tolist()), "t": written_vector(task.targets[index].tolist())}
    remark = _("Set the inputs to x = {x}. The output should be t = {t}.").format(**given)
    yield FlowMoment("forward", heading.format(epoch=done + 1, row=index + 1), remark)

    for neuron in names.z + names.y:
        heading = _("Forward to {neuron}.").format(neuron=neuron)
        remark = _("Multiply each input by its weight, add the bias, and squash the sum with the sigmoid.")
        yield FlowMoment("forward", heading, remark, neuron, ["net " + neuron, neuron], _labels(names.into[neuron]))

    for neuron in names.y + names.z:
        if neuron in names.y:
            remark, wires = _("δ is the miss, t − y, times the sigmoid's derivative."), []
        else:
            remark = _("A hidden neuron has no target. Its δ comes back along the old weights, times the derivative.")
            wires = names.leaving(neuron)
        heading = _("The δ of {neuron}.").format(neuron=neuron)
        yield FlowMoment("backward", heading, remark, neuron, ["δ" + neuron], _labels(wires))
        remark = _("Each wire into it will change by α·δ times what the wire carried.")
        if task.momentum and row > 1:
            remark += " " + _("Momentum adds μ times the wire's last change, marked ′.")
        heading, wires = _("The changes at {neuron}.").format(neuron=neuron), names.into[neuron]
        yield FlowMoment("backward", heading, remark, neuron, prefixed("Δ", wires), _labels(wires, "Δ"))

    for neuron in names.z + names.y:
        heading, wires = _("New weights for {neuron}.").format(neuron=neuron), names.into[neuron]
        yield FlowMoment("update", heading, _("Add each change to its old weight."), neuron, wires, _labels(wires))
    yield _outcome(task, names, sheet, row)


def _labels(weights: list[str], prefix: str = "") -> Wires:
    return {weight: prefix + weight for weight in weights}


def _outcome(task: BackpropagationTask, names: Names, sheet: Sheet, row: int) -> FlowMoment:
    """What the row has gained, and one weight's way from the output to its new value."""
    step = task.train()[row - 1]
    after = forward(step.hidden, step.output, ACTIVATIONS[task.activation], step.inputs)[1]
    line = _("For the same input, {y} would now be {after} in place of {before}. Its target is {target}.")
    remarks = [
        line.format(y=y, before=written(before), after=written(now), target=written(target))
        for y, before, now, target in zip(names.y, step.outputs, after, step.targets, strict=True)
    ]
    remark = " ".join(remarks + [_("Press Play to watch.")] * (row == task.worked))
    y, w = names.y[0], names.into[names.y[0]]
    chain = [sheet.working((row, name)) for name in (y, "δ" + y, "Δ" + w[0], w[0])]
    return FlowMoment("", _("The row is done."), remark, labels=_labels(w), lines=chain)
