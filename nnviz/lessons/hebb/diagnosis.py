"""Why Hebb's rule fails where it does, and which gates it solves."""

from nnviz.i18n import _
from nnviz.learn.exact import written_vector
from nnviz.learn.gates import truth_table
from nnviz.learn.hebb import train_hebb
from nnviz.learn.neuron import Run
from nnviz.learn.separability import separating_weights
from nnviz.learn.threshold import working_thresholds


def failure_cause(run: Run) -> str | None:
    if working_thresholds(run.problem, run.weights):
        return None
    weights = separating_weights(run.problem)
    if weights is None:
        return _(
            "No straight line parts the rows that should fire from the others, so one neuron can't learn this "
            "by any rule. It takes a hidden layer."
        )
    if 0 in run.problem.targets:
        return _(
            "Rows with target 0 teach nothing, so the weights never hear where the neuron should stay off. "
            "A line does exist: the weights {weights} work at θ = 0. In bipolar encoding every row teaches."
        ).format(weights=written_vector(weights))
    return _(
        "A line exists, but Hebb's rule missed it: the weights {weights} work at θ = 0. The rule adds up every row "
        "without checking its own output, so it can't correct a mistake."
    ).format(weights=written_vector(weights))


def outcome(outputs: str, encoding: str) -> str:
    """After one epoch from zero weights: "zero" if θ = 0 works, "tuned" if another θ does, else "fails"."""
    problem = truth_table(outputs, encoding)
    working = train_hebb(problem.inputs, problem.targets).threshold_range
    return "fails" if working is None else "zero" if working[0] < 0 <= working[1] else "tuned"
