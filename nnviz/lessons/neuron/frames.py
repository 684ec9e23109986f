"""The frames of a neuron's training: the table, one row's arithmetic, the neuron and the plane."""

from fractions import Fraction

from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.exact import written, written_vector
from nnviz.learn.neuron import Run
from nnviz.lessons.neuron.pictures import plane, wiring
from nnviz.lessons.neuron.task import NeuronTask
from nnviz.worked.sheet import Place, Sheet
from nnviz.worked.sheet_html import sheet_table


def training_frames(task: NeuronTask, theta: Fraction) -> list[Markup]:
    """The start, a frame for each row, and the result."""
    run, sheet = task.train(), task.sheet()
    return [_frame(task, run, sheet, done, theta) for done in range(len(run.steps) + 2)]


def _frame(task: NeuronTask, run: Run, sheet: Sheet, done: int, theta: Fraction) -> Markup:
    inputs = target = None
    rule, dead_band, sums = task.rule, task.rule.dead_band, _rule_in_short(task)
    if done == 0:
        weights, heading, remark = run.start, _("Start."), _(rule.summary)
    elif done > len(run.steps):
        weights, heading = run.weights, _("Trained: {weights}.").format(weights=written_vector(run.weights))
        remark = rule.ending(run) + " " + _("Press Play to watch.")
    else:
        step = run.steps[done - 1]
        weights, inputs, target = step.weights, step.inputs, step.target
        heading, remark = _row_heading(run, done), rule.remark(step)
        worked = ([(done, column) for column in columns] for _heading, columns in sheet.groups)
        sums = [list(map(sheet.working, places)) for places in worked if places[0] in sheet.formulas]
    return render(
        "neuron/frame.html",
        title=task.rows.title,
        is_long=len(run.problem.targets) > 5,
        table=_epoch_table(run, sheet, done),
        heading=heading,
        remark=remark,
        sums=sums,
        wiring=wiring(weights, inputs, target),
        plane=plane(run.problem, weights, theta, inputs, dead_band) if run.problem.width == 2 else None,
        condition=f"u ≥ {written(theta)}" if dead_band is None else f"u > {written(dead_band)}",
    )


def _rule_in_short(task: NeuronTask) -> list[list[str]]:
    rate, signal = "" if task.rate == 1 else "α·", task.rule.signal.replace("t−u", "(t − u)")
    sums = [*task.rule.definitions(), [f"Δwᵢ = {rate}xᵢ·{signal}", f"Δb = {rate}{signal}"]]
    return [*sums, ["wᵢ ← wᵢ + Δwᵢ", "b ← b + Δb"]] + [[f"α = {written(task.rate)}"]] * bool(rate)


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
