"""Hebb's rule as a matrix: patterns are stored as a sum of outer products, and a cue calls one back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.learn.exact import NumberLike
from nnviz.learn.rows import checked_rows

Pattern = tuple[int, ...]
TIES = ("keep", "on", "off")  # what a neuron does at a net input of 0


@dataclass(frozen=True)
class RecallStep:
    """One neuron's turn. `pattern` and `energy` are those after it, and only a Hopfield net has an energy."""

    neuron: int
    net: int
    pattern: Pattern
    energy: float | None = None


@dataclass(frozen=True)
class Recall:
    steps: tuple[RecallStep, ...]

    @property
    def pattern(self) -> Pattern:
        return self.steps[-1].pattern


@dataclass(frozen=True, eq=False)
class Memory:
    products: tuple[np.ndarray, ...]  # what each pattern added
    weights: np.ndarray  # inputs × outputs
    off: int  # the output of a neuron that doesn't fire: 0 for binary targets, −1 for bipolar ones
    is_hopfield: bool

    def recall(
        self,
        cue: Iterable[NumberLike],
        *,
        order: Iterable[int] | None = None,
        tie: str = "keep",
        external: bool = False,
    ) -> Recall:
        """`order` counts neurons from 0. With `external`, a Hopfield net adds the cue to every net input."""
        (x,) = checked_patterns("cue", [cue], width=len(self.weights))
        neurons = list(range(self.weights.shape[1]))
        turns = neurons if order is None else list(order)
        if sorted(turns) != neurons:
            raise InputError(
                _("The order must name each neuron from {first} to {last} once.").format(first=0, last=neurons[-1])
            )
        if tie not in TIES:
            message = _("{name} must be one of {choices}, not “{value}”.")
            raise InputError(message.format(name="tie", choices=", ".join(TIES), value=tie))
        if self.is_hopfield and x.min() < self.off:
            raise InputError(_("The patterns are binary, so the cue can hold only 0 and 1."))
        return Recall(tuple(self._settle(x, turns, tie, external) if self.is_hopfield else self._answer(x, turns, tie)))

    def _answer(self, x: np.ndarray, order: list[int], tie: str) -> list[RecallStep]:
        steps = []
        y = [0] * len(order)  # 1. Set the inputs to the cue. The outputs start at 0.
        for j in order:  # 2. For each output:
            net = int(x @ self.weights[:, j])  # 3. Sum its inputs.
            y[j] = output(net, y[j], self.off, tie)  # 4. Fire if the sum is above 0.
            steps.append(RecallStep(j, net, tuple(y)))
        return steps

    def _settle(self, x: np.ndarray, order: list[int], tie: str, external: bool) -> list[RecallStep]:
        steps, outside = [], x * external
        y, before = x.copy(), None  # 1. Set the neurons to the cue.
        while before is None or (y != before).any():  # 2. Repeat until a whole pass changes nothing:
            before = y.copy()
            for j in order:  # 3. For each neuron in turn:
                net = int(outside[j] + y @ self.weights[:, j])  # 4. Sum what the others say now.
                y[j] = output(net, y[j], self.off, tie)  # 5. Fire if the sum is above 0.
                steps.append(RecallStep(j, net, tuple(y.tolist()), energy(self.weights, y, outside)))
        return steps


def train_memory(
    patterns: Iterable[Iterable[NumberLike]], targets: Iterable[Iterable[NumberLike]] | None = None
) -> Memory:
    """Store each pattern with its target or, given none, with itself in a Hopfield net."""
    sources = checked_patterns("patterns", patterns)
    answers = sources if targets is None else checked_patterns("targets", targets, count=len(sources))
    off = 0 if answers.min() == 0 else -1
    if targets is None and off == 0:
        sources = answers = 2 * sources - 1  # A Hopfield net stores binary patterns in their bipolar form.
    products = []

    weights = np.zeros((sources.shape[1], answers.shape[1]), int)  # 0. Start the weights at zero.
    for s, t in zip(sources, answers, strict=True):  # 1. For each pair (s, t):
        product = np.outer(s, t)  # 2. Multiply every sᵢ by every tⱼ.
        if targets is None:
            np.fill_diagonal(product, 0)  # No neuron is wired to itself.
        weights = weights + product  # 3. Add the products to the weights.
        products.append(product)

    return Memory(tuple(products), weights, off, is_hopfield=targets is None)


def output(net: Any, before: Any, off: int, tie: str) -> int:
    if net == 0:
        return {"keep": before, "on": 1, "off": off}[tie]
    return 1 if net > 0 else off


def energy(weights: np.ndarray, y: np.ndarray, outside: np.ndarray) -> float:
    """E = −½·ΣΣ yᵢ·wᵢⱼ·yⱼ − Σ xᵢ·yᵢ. No turn can raise it, which is why recall comes to an end."""
    return float(-(y @ weights @ y) / 2 - outside @ y)


def checked_patterns(
    name: str, rows: Iterable[Iterable[NumberLike]], count: int | None = None, width: int | None = None
) -> np.ndarray:
    vectors = checked_rows(name, rows, count, width)
    if any(value not in (-1, 0, 1) for vector in vectors for value in vector):
        raise InputError(_("A pattern holds only 1 and 0, or 1 and −1."))
    return np.array(vectors, int)
