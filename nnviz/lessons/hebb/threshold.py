"""The test against θ: each row's output, the number line, and what they add up to in words."""

import math
from fractions import Fraction
from functools import partial

from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.errors import InputError
from nnviz.i18n import _, ngettext
from nnviz.learn.exact import Vector, exact, operand, written, written_vector
from nnviz.learn.neuron import Problem, Run, net_input
from nnviz.learn.separability import separating_weights
from nnviz.learn.threshold import Response, deciding_rows, fires, responses, working_thresholds
from nnviz.lessons.neuron.pictures import number_line, plane, wiring
from nnviz.lessons.neuron.task import NeuronTask
from nnviz.worked.marking import Marking
from nnviz.worked.notation import net_sum, weight_names
from nnviz.worked.sheet import Question


def threshold_test(problem: Problem, weights: Vector, theta: Fraction) -> Markup:
    return render(
        "hebb/threshold.html",
        number_line=number_line(problem, weights, theta),
        table=_table(problem, weights, theta, bias=True),
        score=_score(problem, weights, theta),
        range_sentence=range_sentence(problem, weights),
        convention_sentence=_convention_sentence(problem, weights),
    )


def by_hand_test(problem: Problem, weights: Vector, theta: Fraction) -> Markup:
    all_right, is_flat = all(row.right for row in responses(problem, weights, theta)), problem.width == 2
    if all_right:
        advice = _("These weights solve it. Other weights do too, and training is a way to find some.")
    elif working_thresholds(problem, weights):
        advice = _("These weights can work. Only θ has to move.")
    elif separating_weights(problem):
        advice = _("No θ works with these weights, so change a weight. A negative one holds the neuron back.")
    else:
        advice = _("No weights can get every row right, because no straight line parts these rows.")
    return render(
        "hebb/by_hand.html",
        wiring=wiring(weights, bias=False),
        picture=(plane if is_flat else number_line)(problem, weights, theta),
        is_flat=is_flat,
        table=_table(problem, weights, theta, bias=False),
        score=_score(problem, weights, theta),
        all_right=all_right,
        advice=advice,
    )


def _table(problem: Problem, weights: Vector, theta: Fraction, bias: bool) -> Markup:
    def worked(row: Response) -> str:
        products = (f"{operand(w)}·{operand(x)}" for w, x in zip(weights, row.inputs, strict=False))
        return net_sum(weights, row.inputs) if bias else f"{' + '.join(products)} = {written(row.net)}"

    rows = [(row, worked(row)) for row in responses(problem, weights, theta)]
    return render("hebb/test_table.html", rows=rows, off=problem.off, bias=bias)


def _score(problem: Problem, weights: Vector, theta: Fraction) -> str:
    right, rows = sum(row.right for row in responses(problem, weights, theta)), len(problem.targets)
    return ngettext(
        "At θ = {theta}, {right} of {rows} row is right.", "At θ = {theta}, {right} of {rows} rows are right.", rows
    ).format(theta=written(theta), right=right, rows=rows)


def range_sentence(problem: Problem, weights: Vector) -> str:
    off, on = deciding_rows(problem, weights)
    if off and on and off.net >= on.net:
        return _(
            "No θ works. Input {on} must fire, with u = {on_net}, but input {off} must not, with u = {off_net}: "
            "any θ that lets the first fire lets the second fire too."
        ).format(
            on=written_vector(on.inputs),
            on_net=written(on.net),
            off=written_vector(off.inputs),
            off_net=written(off.net),
        )
    inequality = f"{f'{written(off.net)} < ' if off else ''}θ{f' ≤ {written(on.net)}' if on else ''}"
    return _("Every row is right for {inequality}.").format(inequality=inequality)


def _convention_sentence(problem: Problem, weights: Vector) -> str:
    low, high = working_thresholds(problem, weights) or (math.inf, -math.inf)
    if low < 0 <= high:
        return _("θ = 0 works, so this is a success whether θ is fixed at 0, as in most textbooks, or tuned.")
    if low < high:
        return _(
            "Success or failure? Most textbooks fix θ = 0, and call these weights a failure. "
            "Courses that tune θ after training call the same weights a success."
        )
    return _("So this is a failure whether θ is fixed at 0, as in most textbooks, or tuned.")


def own_input_sentence(problem: Problem, weights: Vector, inputs: Vector, theta: Fraction) -> str:
    if fires(net_input(weights, inputs), theta):
        sentence = _("u = {sum}. That reaches θ = {theta}, so the neuron fires: f(u) = 1.")
    else:
        sentence = _("u = {sum}. That is below θ = {theta}, so the neuron stays off: f(u) = {off}.")
    return sentence.format(sum=net_sum(weights, inputs), theta=written(theta), off=written(problem.off))


def threshold_question(task: NeuronTask) -> Question:
    run = task.train()
    return Question(
        symbol="θ",
        prompt=_("Then choose a threshold θ that gets every row right."),
        hint=_("If no θ works, write a dash."),
        answer=range_sentence(run.problem, run.weights),
        verdict=partial(threshold_verdict, run),
    )


def threshold_verdict(run: Run, marking: Marking, text: str) -> tuple[bool, str]:
    """Mark a student's θ against their own last weights, so that a slip in the table isn't counted twice."""
    last = (Fraction(marking.values[len(run.steps), name]) for name in weight_names(run.problem.width))
    weights = tuple(last) if marking.mistakes else run.weights
    working = working_thresholds(run.problem, weights)
    try:
        theta = None if text in ("-", "−", "–", "—") else exact(text)
    except InputError:
        return False, _("Still to do: write one number for θ, or a dash if none works.")
    right = working is None if theta is None else working is not None and working[0] < theta <= working[1]
    verdict = (
        _("Your θ is right for the weights {weights}.") if right else _("Your θ is wrong for the weights {weights}.")
    )
    return right, f"{verdict.format(weights=written_vector(weights))} {range_sentence(run.problem, weights)}"
