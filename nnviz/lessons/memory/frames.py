"""The frames of a memory: each pattern's products added to the weights, and then recall, one neuron at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.i18n import _
from nnviz.learn.exact import operand, written, written_vector
from nnviz.learn.memory import Memory, Pattern, Recall, energy
from nnviz.lessons.memory.formulas import energy_working
from nnviz.lessons.memory.pictures import energy_curve, network
from nnviz.lessons.memory.sheet import numbered, weight_name
from nnviz.lessons.memory.task import MemoryTask
from nnviz.worked.sheet import Sheet


@dataclass(frozen=True, eq=False)
class RecallMoment:
    """What one frame shows. `left` and `right` are the values on the two sides of the weights."""

    heading: str
    remark: str
    weights: np.ndarray
    left: Sequence[int | None]
    right: Sequence[int | None]
    lines: list[str] = field(default_factory=list)
    product: np.ndarray | None = None  # while a pattern is being stored
    turns: int | None = None  # how many neurons have had their turn, once recall has begun
    neuron: int | None = None


def memory_frames(task: MemoryTask) -> list[Markup]:
    (memory, recall), sheet, conventions = task.train(), task.sheet(), task.conventions()
    energies = [] if task.targets else energies_of(memory, recall, task.cue, task.external)
    return [
        render(
            "memory/frame.html",
            moment=moment,
            symbols=("x", "y") if task.targets else ("y", "y"),
            numbered=numbered,
            conventions=conventions,
            picture=network(moment.weights, moment.left, moment.right if task.targets else None, moment.neuron),
            curve=energy_curve(energies, moment.turns) if energies and moment.turns is not None else None,
        )
        for moment in (*_storing(task, memory, sheet), *_recalling(task, memory, recall, sheet, energies))
    ]


def energies_of(memory: Memory, recall: Recall, cue: Pattern, external: bool) -> list[float]:
    """The cue's, and then one for each turn."""
    first = energy(memory.weights, np.array(cue), np.array(cue) * external)
    return [first, *(step.energy or 0.0 for step in recall.steps)]


def _storing(task: MemoryTask, memory: Memory, sheet: Sheet) -> Iterator[RecallMoment]:
    weights, (width, count) = np.zeros_like(memory.weights), memory.weights.shape
    remark = _("Every weight starts at 0. Hebb's rule will raise a weight where its two ends agree.")
    yield RecallMoment(_("Start."), remark, weights, [None] * width, [None] * count)
    for row, product in enumerate(memory.products, 1):
        s, t = task.patterns[row - 1], (task.targets or task.patterns)[row - 1]
        if task.targets:
            remark = _("Multiply each part of s = {s} by each part of t = {t}, and add the products to the weights.")
        else:
            remark = _("Multiply each part of s = {s} by each other part, and add the products to the weights.")
        remark = remark.format(s=written_vector(s), t=written_vector(t))
        if not task.targets and memory.off == 0:
            remark += " " + _("Binary patterns are stored in their bipolar form, 2s − 1.")
            s = t = tuple(2 * value - 1 for value in s)
        lines = [sheet.working((row, weight_name(0, j))) for j in range(count)][not task.targets :][:2]
        weights = weights + product
        heading = _("Store pattern {number}.").format(number=row)
        yield RecallMoment(heading, remark, weights, s, t, lines, product)


def _recalling(
    task: MemoryTask, memory: Memory, recall: Recall, sheet: Sheet, energies: list[float]
) -> Iterator[RecallMoment]:
    weights, count, cue = memory.weights, len(task.order), np.array(task.cue)
    u, y = numbered("u", count), numbered("y", count)
    state: list[int | None] = [None] * count if task.targets else list(task.cue)
    lines = [f"E = {energy_working(weights, cue, cue * task.external)} = {written(first)}" for first in energies[:1]]
    remark = _("Set the neurons to the cue, x = {x}.").format(x=written_vector(task.cue))
    yield RecallMoment(_("Recall."), remark, weights, task.cue, tuple(state), lines, turns=0)

    for turn, step in enumerate(recall.steps):
        done, j = turn // count, step.neuron
        before, state[j] = state[j], step.pattern[j]
        lines = [sheet.working((len(task.patterns) + 1 + done, name)) for name in (u[j], y[j])]
        heading, remark = _("Output {number}."), _("Multiply the cue by this neuron's column of weights.")
        if before is not None:
            heading = _("Pass {count}, neuron {number}.")
            remark = _("It changes.") if before != state[j] else _("It stays as it is.")
            fall = f"{written(energies[turn])} − {operand(step.pattern[j] - before)}·{operand(step.net)}"
            lines.append(f"E ← E − Δ{y[j]}·{u[j]} = {fall} = {written(energies[turn + 1])}")
        left = task.cue if task.targets else step.pattern
        heading = heading.format(count=done + 1, number=j + 1)
        yield RecallMoment(heading, remark, weights, left, tuple(state), lines, turns=turn + 1, neuron=j)

    heading = _("The cue {cue} calls back {pattern}.")
    heading = heading.format(cue=written_vector(task.cue), pattern=written_vector(recall.pattern))
    remark = _verdict(task, recall.pattern, memory.off) + " " + _("Press Play to watch.")
    if task.targets:
        lines = [sheet.working((len(task.patterns) + 1, name)) for name in u]
    else:
        lines = [_("A whole pass changed nothing, so recall is over."), sheet.working((sheet.rows[-1], "E"))]
    left = task.cue if task.targets else recall.pattern
    yield RecallMoment(heading, remark, weights, left, recall.pattern, lines, turns=len(recall.steps))


def _verdict(task: MemoryTask, pattern: Pattern, off: int) -> str:
    stored, opposite = task.targets or task.patterns, tuple(1 + off - value for value in pattern)
    if pattern in stored:
        known = _("That is the target of pair {number}.") if task.targets else _("That is pattern {number}.")
        return known.format(number=stored.index(pattern) + 1)
    if opposite in stored and not task.targets:
        remark = _("That is the opposite of pattern {number}, which the same weights hold just as well.")
        return remark.format(number=stored.index(opposite) + 1)
    return _("That was never stored: the memory has made it up.")
