"""Backpropagation as a sheet: for each row the forward pass, every δ, every change and the new weights."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from nnviz.i18n import _
from nnviz.learn.backpropagation import BackpropagationStep
from nnviz.lessons.backpropagation.formulas import Formulas
from nnviz.worked.notation import indexed
from nnviz.worked.sheet import MOST_DECIMALS, Formula, Number, Place, Sheet

USUAL_DECIMALS = 4  # A float is written to this many, unless it ends within MOST_DECIMALS.


class Names:
    """The symbols of a network. `into[neuron]` holds the weights that lead to it, and its bias last."""

    def __init__(self, inputs: int, hidden: int, outputs: int) -> None:
        self.x, self.z = _numbered("x", inputs), _numbered("z", hidden)
        self.y, self.t = _numbered("y", outputs), _numbered("t", outputs)
        self.into = {
            neuron: [indexed(indexed(symbol, source), number) for source in [*range(1, sources + 1), 0]]
            for symbol, neurons, sources in (("v", self.z, inputs), ("w", self.y, hidden))
            for number, neuron in enumerate(neurons, 1)
        }

    def sources(self, neuron: str) -> list[str]:
        return self.x if neuron in self.z else self.z

    def weights(self, neurons: list[str]) -> list[str]:
        return [weight for neuron in neurons for weight in self.into[neuron]]

    def leaving(self, hidden: str) -> list[str]:
        return [self.into[output][self.z.index(hidden)] for output in self.y]


def _numbered(symbol: str, count: int) -> list[str]:
    return [indexed(symbol, number) for number in range(1, count + 1)]


def prefixed(prefix: str, names: list[str]) -> list[str]:
    return [prefix + name for name in names]


@dataclass(frozen=True)
class _Group:
    heading: str
    columns: list[str]
    across: int
    fields: tuple[str, ...]  # of a step, which hold these columns' values


def _groups(names: Names) -> list[_Group]:
    x, z, y, v, w = names.x, names.z, names.y, names.weights(names.z), names.weights(names.y)
    return [
        _Group(_("Input"), x, len(x), ("inputs",)),
        _Group(_("Target"), names.t, len(y), ("targets",)),
        _Group(_("Hidden layer"), prefixed("net ", z) + z, len(z), ("hidden_nets", "hidden_outputs")),
        _Group(_("Output"), prefixed("net ", y) + y, len(y), ("output_nets", "outputs")),
        _Group(_("Output δ"), prefixed("δ", y), len(y), ("output_deltas",)),
        _Group(_("Changes to w"), prefixed("Δ", w), len(z) + 1, ("output_change",)),
        _Group(_("Hidden δ"), prefixed("δ", z), len(z), ("hidden_deltas",)),
        _Group(_("Changes to v"), prefixed("Δ", v), len(x) + 1, ("hidden_change",)),
        _Group(_("Weights v"), v, len(x) + 1, ("hidden",)),
        _Group(_("Weights w"), w, len(z) + 1, ("output",)),
    ]


def backpropagation_sheet(
    names: Names,
    start: tuple[np.ndarray, np.ndarray],
    steps: list[BackpropagationStep],
    activation: str,
    rate: float,
    momentum: float,
    decimals: int,
) -> Sheet:
    groups, first = _groups(names), zip(names.weights(names.z + names.y), np.append(*start).tolist(), strict=True)
    values: dict[Place, Number] = {(0, name): weight for name, weight in first}
    formulas: dict[Place, Formula] = {}
    for row, step in enumerate(steps, 1):
        for group in groups:
            cells = np.concatenate([getattr(step, field).ravel() for field in group.fields]).tolist()
            values |= {(row, name): cell for name, cell in zip(group.columns, cells, strict=True)}
        formulas |= {(row, name): each for name, each in _in_order(names, Formulas(row, activation, rate, momentum))}
    headings = tuple((group.heading, tuple(group.columns)) for group in groups)
    sheet = Sheet(headings, values, formulas, decimals, across=tuple(group.across for group in groups))
    if sheet.decimals <= USUAL_DECIMALS:
        return sheet
    return replace(sheet, values={place: round(float(value), MOST_DECIMALS) for place, value in values.items()})


def _in_order(names: Names, formulas: Formulas) -> Iterator[tuple[str, Formula]]:
    for neuron in names.z + names.y:
        yield "net " + neuron, formulas.net_input(names.sources(neuron), names.into[neuron])
        yield neuron, formulas.output(neuron)
    for neuron in names.y + names.z:
        if neuron in names.y:
            yield "δ" + neuron, formulas.output_delta(neuron, names.t[names.y.index(neuron)])
        else:
            yield "δ" + neuron, formulas.hidden_delta(neuron, names.y, names.leaving(neuron))
        for source, weight in zip([*names.sources(neuron), None], names.into[neuron], strict=True):
            yield "Δ" + weight, formulas.change(weight, neuron, source)
    for weight in names.weights(names.z + names.y):
        yield weight, formulas.new_weight(weight)
