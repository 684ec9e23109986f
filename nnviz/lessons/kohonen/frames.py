"""The frames of Kohonen's nine steps: the step that is lit, its arithmetic, and the neurons on the move."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.charts.style import rgb
from nnviz.i18n import _, ngettext
from nnviz.learn.exact import operand, written, written_vector
from nnviz.learn.kohonen import KohonenStep
from nnviz.lessons.kohonen.task import KohonenTask
from nnviz.som.pca import principal_axes
from nnviz.worked.nearest import distance_name, weight_names
from nnviz.worked.sheet import Sheet

PICTURE_RADIUS = 96
FIRST_ARITHMETIC = 4  # the frame of step 5 for the first input


@dataclass(frozen=True, eq=False)
class Moment:
    """What one frame shows. `lines` holds the arithmetic of each neuron that has any."""

    step: int
    remark: str
    weights: np.ndarray
    shown: KohonenStep | None = None
    index: int = 0  # of the input that is shown
    lines: dict[int, list[str]] = field(default_factory=dict)


def kohonen_frames(task: KohonenTask) -> list[Markup]:
    inputs, edges = np.array(task.inputs, float), task.lattice.edges.tolist()
    everything = np.vstack([inputs, np.array(task.start, float)])
    are_colours = inputs.shape[1] == 3 and everything.min() >= 0 and everything.max() <= 1
    flatten = _flattening(inputs, everything)
    flat = everything @ flatten
    middle, half_width = (flat.min(axis=0) + flat.max(axis=0)) / 2, np.ptp(flat, axis=0).max() / 2 or 1

    def placed(points: np.ndarray) -> list[list[float]]:
        return ((points @ flatten - middle) / half_width * [PICTURE_RADIUS, -PICTURE_RADIUS]).round(1).tolist()

    return [
        render(
            "kohonen/frame.html",
            moment=moment,
            inputs=inputs,
            targets=placed(inputs),
            places=placed(moment.weights),
            edges=edges,
            is_bubble=task.neighborhood == "bubble",
            colour=lambda point: rgb(255 * point) if are_colours else None,
        )
        for moment in _moments(task)
    ]


def _flattening(inputs: np.ndarray, everything: np.ndarray) -> np.ndarray:
    """A matrix that takes weights to the page: as they are if they are flat, else along the inputs' two main axes."""
    if inputs.shape[1] <= 2:
        return np.eye(inputs.shape[1], 2)
    spread = inputs if len(inputs) > 2 else everything
    return principal_axes(spread - spread.mean(axis=0), 2)[1].T


def _moments(task: KohonenTask) -> Iterator[Moment]:
    sheet, weights = task.sheet(), np.array(task.start, float)
    yield Moment(1, _("Each neuron starts with one weight for each part of the input."), weights)
    remark = _("The learning rate is α = {rate}, and the neighbourhood radius is {radius}.")
    yield Moment(2, remark.format(rate=written(task.rate), radius=written(task.radius)), weights)
    for row, shown in enumerate(task.train(), 1):
        done, index = divmod(row - 1, len(task.inputs))
        epoch, is_last = {"epoch": done + 1, "epochs": task.epochs}, index + 1 == len(task.inputs)
        if index == 0:
            yield Moment(3, _("Epoch {epoch} of {epochs} begins.").format(**epoch), weights)
        yield from _one_input(task, sheet, row, index, shown, weights)
        weights = np.array(shown.weights, float)
        if task.decay_after == "input" or is_last:
            yield Moment(8, _decay_sentence(task, shown), weights)
        if is_last:
            if done + 1 < task.epochs:
                remark = _("That was epoch {epoch} of {epochs}, so go back to step 3.")
            else:
                remark = ngettext(
                    "The limit of {epochs} epoch is reached, so training stops.",
                    "The limit of {epochs} epochs is reached, so training stops.",
                    task.epochs,
                )
            yield Moment(9, remark.format(**epoch), weights)


def _one_input(
    task: KohonenTask, sheet: Sheet, row: int, index: int, shown: KohonenStep, before: np.ndarray
) -> Iterator[Moment]:
    units, vector = range(len(before)), written_vector(shown.inputs)
    moment = Moment(4, _("Take input {number}: x = {x}.").format(number=index + 1, x=vector), before, shown, index)
    yield moment

    squares = {unit: [sheet.working((row, distance_name(unit)))] for unit in units}
    remark = _("Measure from x = {x} to each neuron. The squares rank them just as the distances do.")
    yield replace(moment, step=5, remark=remark.format(x=vector), lines=squares)

    is_bell = task.neighborhood == "gaussian" and shown.radius > 0
    neighbours = [str(unit + 1) for unit in units if shown.shares[unit] and unit != shown.winner]
    lengths = {unit: [f"D = √{written(d)} = {written(d**0.5)}"] for unit, d in enumerate(map(float, shown.squares))}
    if is_bell:
        remark = _(
            "Neuron {winner} is nearest, so it wins. Each neuron gets Θ = exp(−d²/2R²), "
            "where d is its distance from the winner on the map, and R = {radius}."
        )
        for unit, d in enumerate(task.apart[shown.winner]):
            exponent = f"−{written(d**2)}/(2·{written(float(shown.radius))}²)"
            lengths[unit].append(f"Θ = exp({exponent}) = {written(float(shown.shares[unit]))}")
    elif neighbours:
        remark = _("Neuron {winner} is nearest, so it wins. Its neighbours within the radius {radius}: {neighbours}.")
    else:
        remark = _("Neuron {winner} is nearest, so it wins. It has no neighbour within the radius {radius}.")
    remark = remark.format(winner=shown.winner + 1, radius=written(shown.radius), neighbours=", ".join(neighbours))
    yield replace(moment, step=6, remark=remark, lines=lengths)

    names = {unit: weight_names(unit, len(shown.inputs)) for unit in units if shown.shares[unit]}
    updates = {unit: [sheet.working((row, name)) for name in weights] for unit, weights in names.items()}
    if is_bell:
        remark = _("Move towards the input: w ← w + Θ·α·(x − w), with Θ = exp(−d²/2R²).")
    else:
        remark = _("Move towards the input: w ← w + Θ·α·(x − w). Θ is 1 within the radius, and 0 beyond it.")
    yield replace(moment, step=7, remark=remark, weights=np.array(shown.weights, float), lines=updates)


def _decay_sentence(task: KohonenTask, shown: KohonenStep) -> str:
    pairs = (task.rate_decay, shown.rate), (task.radius_decay, shown.radius)
    rate, radius = (f"{operand(factor)}·{operand(value)} = {written(factor * value)}" for factor, value in pairs)
    return _("Now α = {rate}, and the radius is {radius}.").format(rate=rate, radius=radius)
