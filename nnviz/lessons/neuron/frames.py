"""The frames of a neuron's training: the table, one row's arithmetic, the neuron and the plane."""

from fractions import Fraction

from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.delta import DeltaRun
from nnviz.learn.exact import written, written_vector
from nnviz.learn.neuron import Run, Step
from nnviz.learn.perceptron import PerceptronRun
from nnviz.lessons.neuron.pictures import plane, wiring
from nnviz.lessons.neuron.sheet import neuron_sheet
from nnviz.worked.sheet import Place, Sheet
from nnviz.worked.sheet_html import sheet_table


def training_frames(run: Run, theta: Fraction, title: str) -> list[Markup]:
    """The start, a frame for each row, and the result."""
    sheet = neuron_sheet(run)
    return [_frame(run, sheet, done, theta, title) for done in range(len(run.steps) + 2)]


def _frame(run: Run, sheet: Sheet, done: int, theta: Fraction, title: str) -> Markup:
    inputs = target = None
    rule, sums = _rule_in_short(run)
    if done == 0:
        weights, heading, remark = run.start, _("Start."), rule
    elif done > len(run.steps):
        weights, heading = run.weights, _("Trained: {weights}.").format(weights=written_vector(run.weights))
        remark = (_ending(run) or rule) + " " + _("Press Play to watch.")
    else:
        step = run.steps[done - 1]
        weights, inputs, target = step.weights, step.inputs, step.target
        heading, remark = _row_heading(run, done), _remark(run, step)
        worked = ([(done, column) for column in columns] for _heading, columns in sheet.groups)
        sums = [list(map(sheet.working, places)) for places in worked if places[0] in sheet.formulas]
    dead_band = run.threshold if isinstance(run, PerceptronRun) else None
    return render(
        "neuron/training_frame.html",
        title=title,
        table=_epoch_table(run, sheet, done),
        heading=heading,
        remark=remark,
        sums=sums,
        wiring=wiring(weights, inputs, target),
        plane=plane(run.problem, weights, theta, inputs, dead_band) if run.problem.width == 2 else None,
        condition=f"u ≥ {written(theta)}" if dead_band is None else f"u > {written(dead_band)}",
    )


def _rule_in_short(run: Run) -> tuple[str, list[list[str]]]:
    rate, signal = "" if run.rate == 1 else "α·", "(t − u)" if isinstance(run, DeltaRun) else "t"
    sums = [[f"Δwᵢ = {rate}xᵢ·{signal}", f"Δb = {rate}{signal}"], ["wᵢ ← wᵢ + Δwᵢ", "b ← b + Δb"]]
    if rate:
        sums.append([f"α = {written(run.rate)}"])
    if isinstance(run, PerceptronRun):
        band = written(run.threshold)
        sums.insert(0, [f"u > {band}: y = 1", f"u < {written(-run.threshold)}: y = −1", f"|u| ≤ {band}: y = 0"])
        return _("Where the output y is not the target, add input × target to every weight."), sums
    if isinstance(run, DeltaRun):
        return _("For each row, add input × miss to every weight. The miss is the target minus u."), sums
    return _("For each row, add input × target to every weight."), sums


def _ending(run: Run) -> str | None:
    if isinstance(run, PerceptronRun):
        if run.converged:
            return _("Epoch {epochs} changed nothing, so training stopped.").format(epochs=run.epochs)
        return _("The weights were still changing at the limit of {epochs} epochs.").format(epochs=run.epochs)
    if isinstance(run, DeltaRun) and any(run.rate * (1 + sum(x * x for x in row)) > 2 for row in run.problem.inputs):
        return _("This rate is too high: a step overshoots by more than it corrects, so the weights can grow for ever.")
    return None


def _epoch_table(run: Run, sheet: Sheet, done: int) -> Markup:
    """One epoch, filled in as far as row `done`, below the weights that it starts from."""
    length = len(run.problem.targets)
    top = min(max(done - 1, 0) // length, run.epochs - 1) * length

    def cell(place: Place) -> str:
        row, column = place
        if row == top:
            return sheet.text(place) if (0, column) in sheet.values else ""
        return sheet.text(place) if row <= done else sheet.given_text(place)

    return sheet_table(sheet, cell, range(top, top + length + 1), lit=done)


def _row_heading(run: Run, done: int) -> str:
    epoch, row = divmod(done - 1, len(run.problem.targets))
    template = _("Row {row}.") if run.epochs == 1 else _("Epoch {epoch}, row {row}.")
    return template.format(epoch=epoch + 1, row=row + 1)


def _remark(run: Run, step: Step) -> str:
    if isinstance(run, DeltaRun):
        return _("Each weight moves so as to bring u nearer to the target.")
    if isinstance(run, PerceptronRun):
        if any(step.change):
            return _("The output is not the target, so the weights change.")
        return _("The output is the target, so nothing changes.")
    if step.target == 0:
        return _("The target is 0, so every change is 0: this row teaches nothing.")
    if step.target > 0:
        return _("The target is positive, so the inputs are added to the weights.")
    return _("The target is negative, so the inputs are subtracted from the weights.")
