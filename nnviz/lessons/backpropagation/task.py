"""A backpropagation problem, as an exam paper or a link sets it."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, islice
from typing import Self

import numpy as np

from nnviz.i18n import _
from nnviz.learn.backpropagation import ACTIVATIONS, BackpropagationStep, backpropagation_epochs, nguyen_widrow
from nnviz.learn.exact import Vector, exact_vector, lesson_rows, typed, typed_rows, written
from nnviz.lessons.backpropagation.sheet import Names, backpropagation_sheet
from nnviz.wording import listed
from nnviz.worked.sheet import Sheet

MAX_ROWS, MAX_INPUTS, MAX_HIDDEN, MAX_OUTPUTS = 16, 4, 4, 2
MAX_WORKED = 8
CLEAR_SLIP = 0.0005  # In an exercise, a new weight used too early moves a hidden δ this far, so that it can be named.

Layer = tuple[Vector, ...]  # a line for each neuron, with the bias last


@dataclass(frozen=True)
class BackpropagationTask:
    rows: tuple[Vector, ...]  # the inputs, and then the targets
    hidden: Layer
    output: Layer
    rate: Fraction
    activation: str = "sigmoid"
    momentum: Fraction = Fraction(0)
    worked: int = 1  # how many rows are worked by hand
    decimals: int = 4

    @property
    def names(self) -> Names:
        return Names(len(self.rows[0]) - len(self.output), len(self.hidden), len(self.output))

    @property
    def inputs(self) -> np.ndarray:
        return np.array(self.rows, float)[:, : -len(self.output)]

    @property
    def targets(self) -> np.ndarray:
        return np.array(self.rows, float)[:, -len(self.output) :]

    @property
    def start(self) -> tuple[np.ndarray, np.ndarray]:
        return np.array(self.hidden, float), np.array(self.output, float)

    def epochs(self) -> Iterator[list[BackpropagationStep]]:
        (v, w), f = self.start, ACTIVATIONS[self.activation]
        return backpropagation_epochs(self.inputs, self.targets, v, w, f, float(self.rate), float(self.momentum))

    def train(self) -> list[BackpropagationStep]:
        return list(islice(chain.from_iterable(self.epochs()), self.worked))

    def sheet(self) -> Sheet:
        settings = self.activation, float(self.rate), float(self.momentum), self.decimals
        return backpropagation_sheet(self.names, self.start, self.train(), *settings)

    @property
    def settings(self) -> str:
        function = "1/(1 + e⁻ᵘ)" if self.activation == "sigmoid" else "2/(1 + e⁻ᵘ) − 1"
        momentum = [f"μ = {written(self.momentum)}"] if self.momentum else []
        return listed([f"f(u) = {function}", f"α = {written(self.rate)}", *momentum])

    def statement(self) -> str:
        return _(
            "With {settings}, work each row forward, then back, and find the new weights. vᵢⱼ joins xᵢ to the hidden "
            "neuron zⱼ, wⱼₖ joins zⱼ to the output yₖ, and a first index of 0 marks a bias."
        ).format(settings=self.settings)

    def link(self) -> dict[str, str]:
        return {
            "rows": typed_rows(self.rows),
            "targets": str(len(self.output)),
            "hidden": typed_rows(self.hidden),
            "output": typed_rows(self.output),
            "rate": typed([self.rate]),
            "activation": self.activation,
            "momentum": typed([self.momentum]),
            "worked": str(self.worked),
            "decimals": str(self.decimals),
        }

    def at_random(self, rng: random.Random) -> Self:
        """One row through two inputs, two hidden neurons and one output, with this task's activation."""

        def tenths(count: int) -> Vector:
            return tuple(Fraction(rng.choice([-1, 1]) * rng.randint(1, 9), 10) for _number in range(count))

        while True:
            inputs = rng.choice([(1, 1), (1, -1), (-1, 1), (1, 0.5), (0.5, 1)])
            row = exact_vector([*inputs, rng.choice([1, ACTIVATIONS[self.activation].lowest])])
            rate = Fraction(rng.choice([5, 6, 8]), 10)
            task = type(self)((row,), (tenths(3), tenths(3)), (tenths(3),), rate, self.activation)
            (step,) = task.train()
            slopes = ACTIVATIONS[self.activation].slope(step.hidden_outputs)
            if np.abs(step.output_deltas @ step.output_change[:, :-1] * slopes).min() >= CLEAR_SLIP:
                return task


def drawn_layers(inputs: int, hidden: int, outputs: int, method: str, seed: int) -> tuple[Layer, Layer]:
    """Starting weights within ±0.5, or a hidden layer by Nguyen and Widrow's method, to two decimals."""
    rng = np.random.default_rng(seed)
    to_output = rng.uniform(-0.5, 0.5, (outputs, hidden + 1))
    is_plain = method == "random"
    to_hidden = rng.uniform(-0.5, 0.5, (hidden, inputs + 1)) if is_plain else nguyen_widrow(inputs, hidden, rng)
    return tuple(map(exact_vector, to_hidden.round(2))), tuple(map(exact_vector, to_output.round(2)))


def _rows(text: str) -> tuple[Vector, ...]:
    return lesson_rows(text, MAX_ROWS, MAX_INPUTS + MAX_OUTPUTS)


_XOR = BackpropagationTask(
    _rows("1 1 0; 1 0 1; 0 1 1; 0 0 0"),
    _rows("0.2 0.3 -0.3; 0.3 0.1 0.3; -0.1 -0.1 0.3"),
    _rows("0.5 -0.3 -0.4 -0.1"),
    rate=Fraction(1, 5),
)
PRESETS = {
    "xor": _XOR,
    "fausett": replace(
        _XOR,
        rows=_rows("1 1 -1; 1 -1 1; -1 1 1; -1 -1 -1"),
        hidden=_rows("0.197 0.3099 -0.3378; 0.3191 0.1904 0.2771; -0.1448 -0.0347 0.2859; 0.3594 -0.4861 -0.3329"),
        output=_rows("0.4919 -0.2913 -0.3979 0.3581 -0.1401"),
        activation="bipolar",
    ),
    "han": BackpropagationTask(
        _rows("1 0 1 1"),
        _rows("0.2 0.4 -0.5 -0.4; -0.3 0.1 0.2 0.2"),
        _rows("-0.3 -0.2 0.1"),
        rate=Fraction(9, 10),
        decimals=3,
    ),
    "mazur": BackpropagationTask(
        _rows("0.05 0.1 0.01 0.99"),
        _rows("0.15 0.2 0.35; 0.25 0.3 0.35"),
        _rows("0.4 0.45 0.6; 0.5 0.55 0.6"),
        rate=Fraction(1, 2),
        decimals=6,
    ),
}
