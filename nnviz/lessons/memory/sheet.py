"""A memory as a sheet: a row for each pattern stored, with the weights so far, and a row for each pass of recall."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, product

import numpy as np

from nnviz.i18n import _
from nnviz.learn.memory import Memory, Pattern, Recall
from nnviz.lessons.memory import formulas as cell
from nnviz.worked.notation import indexed
from nnviz.worked.sheet import Formula, Number, Place, Sheet


def numbered(symbol: str, count: int) -> list[str]:
    return [indexed(symbol, number) for number in range(1, count + 1)]


def weight_name(source: int, neuron: int) -> str:
    return indexed(indexed("w", source + 1), neuron + 1)


def memory_sheet(
    patterns: Sequence[Pattern],
    targets: Sequence[Pattern] | None,
    cue: Pattern,
    memory: Memory,
    recall: Recall,
    tie: str,
    external: bool,
) -> Sheet:
    width, count = memory.weights.shape
    s, x, u, y = numbered("s", width), numbered("x", width), numbered("u", count), numbered("y", count)
    t = numbered("t", count) if targets else s
    weights = {(i, j): weight_name(i, j) for i, j in product(range(width), range(count))}
    values: dict[Place, Number] = {}
    formulas: dict[Place, Formula] = {}

    def fill(row: int, names: Iterable[str], cells: Iterable[Number]) -> None:
        values.update({(row, name): value for name, value in zip(names, cells, strict=True)})

    for row, total in enumerate(accumulate(memory.products), 1):
        fill(row, s + t, patterns[row - 1] + (targets or patterns)[row - 1])
        fill(row, weights.values(), np.ravel(total).tolist())
        for (i, j), name in weights.items():
            uses = ((row, s[i]), (row, t[j]), *[(row - 1, name)] * (row > 1))
            is_diagonal, is_recoded = not targets and i == j, not targets and memory.off == 0
            formulas[row, name] = cell.diagonal(row) if is_diagonal else cell.weight(uses, is_recoded)

    stored = len(patterns)
    fill(stored + 1, x, cue)
    cue_places, matrix = [(stored + 1, name) for name in x], [(stored, name) for name in weights.values()]
    now, before = list(cue_places), cue_places
    for turn, step in enumerate(recall.steps):
        row, j = stored + 1 + turn // count, step.neuron
        fill(row, [u[j], y[j]], [step.net, step.pattern[j]])
        if targets:
            formulas[row, u[j]] = cell.net_input(cue_places, matrix[j::count])
            formulas[row, y[j]] = cell.activation((row, u[j]), None, memory.off, tie, step.net == 0)
            continue
        formulas[row, u[j]] = cell.hopfield_input(now, before, matrix[j::count], cue_places[j], external)
        formulas[row, y[j]] = cell.activation((row, u[j]), now[j], memory.off, tie, step.net == 0)
        now[j] = (row, y[j])
        if step.energy is not None and (turn + 1) % count == 0:
            values[row, "E"], before = step.energy, list(now)
            formulas[row, "E"] = cell.total_energy(before, cue_places, matrix, external)

    groups = [(_("Pattern"), s, width), *[(_("Target"), t, count)] * bool(targets)]
    groups += [(_("Weights"), list(weights.values()), count), (_("Cue"), x, width), (_("Recall"), u + y, count)]
    groups += [(_("Energy"), ["E"], 1)] * (not targets)
    headings = tuple((heading, tuple(columns)) for heading, columns, _across in groups)
    return Sheet(headings, values, formulas, across=tuple(group[2] for group in groups))
