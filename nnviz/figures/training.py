"""The frames of a neuron's training: the table, one row's arithmetic, the neuron and the plane."""

from fractions import Fraction

from markupsafe import Markup

from nnviz.figures.html import render
from nnviz.figures.neuron import plane, wiring
from nnviz.i18n import _
from nnviz.supervised.exact import operand, written, written_vector
from nnviz.supervised.hebb import HebbRun
from nnviz.supervised.neuron import Step
from nnviz.supervised.notation import input_names, weight_names


def training_frames(run: HebbRun, theta: Fraction) -> list[Markup]:
    """The start, a frame for each row, and the result."""
    return [_frame(run, done, theta) for done in range(len(run.steps) + 2)]


def _frame(run: HebbRun, done: int, theta: Fraction) -> Markup:
    inputs = target = None
    sums = [["Δwᵢ = xᵢ·t", "Δb = t"], ["wᵢ ← wᵢ + Δwᵢ", "b ← b + Δb"]]
    if done == 0:
        weights, heading, remark = run.start, _("Start."), _("For each row, add input × target to every weight.")
    elif done > len(run.steps):
        weights, heading = run.weights, _("Trained: {weights}.").format(weights=written_vector(run.weights))
        remark = _("Each row added input × target to the weights. Press Play to watch it happen.")
    else:
        step = run.steps[done - 1]
        weights, inputs, target = step.weights, step.inputs, step.target
        heading, remark, sums = _("Row {row}.").format(row=done), _remark(step), _sums(step)
    return render(
        "training_frame.html",
        table=_table(run, done),
        heading=heading,
        remark=remark,
        sums=sums,
        wiring=wiring(weights, inputs, target),
        plane=plane(run.problem, weights, theta, inputs),
        theta=theta,
    )


def _table(run: HebbRun, done: int) -> Markup:
    names = weight_names(run.problem.width)
    groups = [
        (_("Input"), [*input_names(run.problem.width), "1"]),
        (_("Target"), ["t"]),
        (_("Weight change"), [f"Δ{name}" for name in names]),
        (_("New weights"), names),
    ]
    rows = [([""] * (2 * len(names) + 1) + list(map(written, run.start)), done == 0)]
    for number, step in enumerate(run.steps, 1):
        worked = map(written, step.change + step.weights) if number <= done else [""] * (2 * len(names))
        rows.append(([*map(written, step.inputs), "1", written(step.target), *worked], number == done))
    return render("table.html", title=_("Training table"), groups=groups, rows=rows)


def _remark(step: Step) -> str:
    if step.target == 0:
        return _("The target is 0, so every change is 0: this row teaches nothing.")
    if step.target > 0:
        return _("The target is positive, so the inputs are added to the weights.")
    return _("The target is negative, so the inputs are subtracted from the weights.")


def _sums(step: Step) -> list[list[str]]:
    names, t = weight_names(len(step.inputs)), operand(step.target)
    changes = [
        f"Δ{name} = {source}·t = {operand(x)}·{t} = {written(change)}"
        for name, source, x, change in zip(names, input_names(len(step.inputs)), step.inputs, step.change, strict=False)
    ]
    additions = [
        f"{name} = {written(old)} + {operand(change)} = {written(new)}"
        for name, old, change, new in zip(names, step.old_weights, step.change, step.weights, strict=True)
    ]
    return [[*changes, f"Δb = t = {written(step.change[-1])}"], additions]
