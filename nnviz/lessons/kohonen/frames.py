"""The frames of Kohonen's nine steps: the step that is lit, its arithmetic, and the neurons on the move."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.charts.style import rgb
from nnviz.i18n import _
from nnviz.learn.exact import written, written_vector
from nnviz.lessons.kohonen.by_hand import KohonenSetup, Presentation, present_all
from nnviz.lessons.kohonen.sheet import distance_name, kohonen_sheet, weight_names
from nnviz.worked.sheet import Sheet

PICTURE_RADIUS = 96


@dataclass(frozen=True, eq=False)
class Moment:
    """What one frame shows. `lines` holds the arithmetic of each neuron that has any."""

    step: int
    remark: str
    weights: np.ndarray
    shown: Presentation | None = None
    lines: dict[int, list[str]] = field(default_factory=dict)


def kohonen_frames(setup: KohonenSetup) -> list[Markup]:
    inputs, presentations = np.array(setup.inputs, float), present_all(setup)
    everything = np.vstack([inputs, presentations[0].before])
    are_colours = inputs.shape[1] == 3 and everything.min() >= 0 and everything.max() <= 1
    return [
        render(
            "kohonen/kohonen_frame.html",
            moment=moment,
            inputs=inputs,
            lattice=setup.lattice,
            place=partial(_placed, flatten=_flattening(inputs, everything), everything=everything),
            colour=lambda point: rgb(255 * point) if are_colours else None,
        )
        for moment in _moments(setup, presentations)
    ]


def _flattening(inputs: np.ndarray, everything: np.ndarray) -> np.ndarray:
    """A matrix that takes weights to the page: as they are if they are flat, else along the inputs' two main axes."""
    if inputs.shape[1] <= 2:
        return np.eye(inputs.shape[1], 2)
    spread = inputs if len(inputs) > 2 else everything
    axes = np.linalg.svd(spread - spread.mean(axis=0)).Vh[:2]
    return (axes * np.where(axes[:, :1] > 0, -1, 1)).T


def _placed(point: np.ndarray, flatten: np.ndarray, everything: np.ndarray) -> list[float]:
    flat = everything @ flatten
    middle, half_width = (flat.min(axis=0) + flat.max(axis=0)) / 2, np.ptp(flat, axis=0).max() / 2 or 1
    return ((point @ flatten - middle) / half_width * [PICTURE_RADIUS, -PICTURE_RADIUS]).round(1).tolist()


def _moments(setup: KohonenSetup, presentations: list[Presentation]) -> Iterator[Moment]:
    sheet, first, last_index = kohonen_sheet(setup, presentations), presentations[0], len(setup.inputs) - 1
    yield Moment(1, _("Each neuron starts with one weight for each part of the input."), first.before)
    remark = _("The learning rate is α = {rate}, and the neighbourhood radius is {radius}.")
    yield Moment(2, remark.format(rate=written(first.rate), radius=written(first.radius)), first.before)
    for row, shown in enumerate(presentations, 1):
        epoch = {"epoch": shown.epoch, "epochs": setup.epochs}
        if shown.index == 0:
            yield Moment(3, _("Epoch {epoch} of {epochs} begins.").format(**epoch), shown.before)
        yield from _one_input(setup, sheet, row, shown)
        if setup.decay_after == "input" or shown.index == last_index:
            yield Moment(8, _decay_sentence(setup, shown), shown.after)
        if shown.index == last_index:
            if shown.epoch < setup.epochs:
                remark = _("Only {epoch} of {epochs} epochs are done, so go back to step 3.")
            else:
                remark = _("The limit of {epochs} epochs is reached, so training stops. Press Play to watch it all.")
            yield Moment(9, remark.format(**epoch), shown.after)


def _one_input(setup: KohonenSetup, sheet: Sheet, row: int, shown: Presentation) -> Iterator[Moment]:
    units, vector = range(len(setup.start)), written_vector(setup.inputs[shown.index])
    moment = Moment(4, _("Take input {number}: x = {x}.").format(number=shown.index + 1, x=vector), shown.before, shown)
    yield moment

    squares = {unit: [sheet.working((row, distance_name(unit)))] for unit in units}
    remark = _("Measure from x = {x} to each neuron. The squares rank them just as the distances do.")
    yield replace(moment, step=5, remark=remark.format(x=vector), lines=squares)

    neighbours = [str(unit + 1) for unit in units if shown.influence[unit] and unit != shown.winner]
    if neighbours:
        remark = _("Neuron {winner} is nearest, so it wins. Its neighbours within the radius {radius}: {neighbours}.")
    else:
        remark = _("Neuron {winner} is nearest, so it wins. It has no neighbour within the radius {radius}.")
    remark = remark.format(winner=shown.winner + 1, radius=written(shown.radius), neighbours=", ".join(neighbours))
    lengths = {
        unit: [f"D = √{written(d)} = {written(d**0.5)}"] for unit, d in enumerate(shown.squared_distances.tolist())
    }
    yield replace(moment, step=6, remark=remark, lines=lengths)

    names = {unit: weight_names(unit, len(setup.inputs[0])) for unit in units if shown.influence[unit]}
    updates = {unit: [sheet.working((row, name)) for name in weights] for unit, weights in names.items()}
    remark = _(
        "Move towards the input: w ← w + Θ·α·(x − w). The neighbourhood Θ is 1 for the winner and 0 far from it."
    )
    yield replace(moment, step=7, remark=remark, weights=shown.after, lines=updates)


def _decay_sentence(setup: KohonenSetup, shown: Presentation) -> str:
    rate, radius = (
        f"{written(setup.decay)}·{written(v)} = {written(setup.decay * v)}" for v in (shown.rate, shown.radius)
    )
    return _("Now α = {rate}, and the radius is {radius}.").format(rate=rate, radius=radius)
