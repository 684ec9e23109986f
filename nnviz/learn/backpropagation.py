"""Backpropagation: values flow forward through a hidden layer, and each neuron's share of the miss, δ, flows back.

A layer's weights have a line for each neuron, with the bias last. A sigmoid can't be exact, so these are floats.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.learn.exact import NumberLike, exact
from nnviz.learn.neuron import checked_epochs, checked_rate
from nnviz.learn.rows import checked_rows

Rows = Iterable[Iterable[NumberLike]]


@dataclass(frozen=True)
class Activation:
    of: Callable[[Any], Any]
    slope: Callable[[Any], Any]  # the derivative, worked from the neuron's output
    lowest: int


def sigmoid(net: Any) -> Any:
    return 1 / (1 + np.exp(-np.maximum(net, -700)))  # Below −700 the power would overflow.


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, lambda y: y * (1 - y), lowest=0),
    "bipolar": Activation(lambda net: 2 * sigmoid(net) - 1, lambda y: (1 + y) * (1 - y) / 2, lowest=-1),
    "tanh": Activation(np.tanh, lambda y: 1 - y**2, lowest=-1),
}


@dataclass(frozen=True, eq=False)
class BackpropagationStep:
    """One row trained. `hidden` and `output` are the layers' weights after it."""

    inputs: np.ndarray
    targets: np.ndarray
    hidden_nets: np.ndarray
    hidden_outputs: np.ndarray
    output_nets: np.ndarray
    outputs: np.ndarray
    output_deltas: np.ndarray
    output_change: np.ndarray
    hidden_deltas: np.ndarray
    hidden_change: np.ndarray
    hidden: np.ndarray
    output: np.ndarray


@dataclass(frozen=True, eq=False)
class BackpropagationRun:
    steps: tuple[BackpropagationStep, ...]

    @property
    def hidden(self) -> np.ndarray:
        return self.steps[-1].hidden

    @property
    def output(self) -> np.ndarray:
        return self.steps[-1].output


def backpropagation_epochs(
    inputs: np.ndarray, targets: np.ndarray, v: np.ndarray, w: np.ndarray, f: Activation, alpha: float, mu: float = 0
) -> Iterator[list[BackpropagationStep]]:
    """Yield each epoch's steps. `v` leads to the hidden neurons z, and `w` to the outputs y. `mu` is the momentum."""
    dv, dw = np.zeros_like(v), np.zeros_like(w)  # 0. Start from the given weights, with no change so far.
    while True:  # 1. Repeat until it is time to stop:
        steps = []
        for x, t in zip(inputs, targets, strict=True):  # 2. For each pair, 3. set the inputs.
            z_net = net_inputs(v, x)  # 4. Each hidden neuron sums its inputs, and squashes the sum.
            z = f.of(z_net)
            y_net = net_inputs(w, z)  # 5. So does each output neuron.
            y = f.of(y_net)
            y_delta = (t - y) * f.slope(y)  # 6. An output's δ is its miss times its slope.
            dw = alpha * y_delta[:, None] * [*z, 1.0] + mu * dw
            z_delta = y_delta @ w[:, :-1] * f.slope(z)  # 7. δ flows back along the old weights.
            dv = alpha * z_delta[:, None] * [*x, 1.0] + mu * dv
            v, w = v + dv, w + dw  # 8. Only now do the weights change.
            steps.append(BackpropagationStep(x, t, z_net, z, y_net, y, y_delta, dw, z_delta, dv, v, w))
        yield steps  # 9. The caller tests the stop condition.


def net_inputs(layer: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    """Σ weight·input + bias for each neuron, from one row of inputs or from many."""
    return inputs @ layer[:, :-1].T + layer[:, -1]


def forward(v: np.ndarray, w: np.ndarray, f: Activation, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The hidden neurons' outputs, and the network's."""
    z = f.of(net_inputs(v, inputs))
    return z, f.of(net_inputs(w, z))


def nguyen_widrow(inputs: int, hidden: int, rng: np.random.Generator) -> np.ndarray:
    """A hidden layer whose neurons point in random directions, with weights of the length β and biases within ±β."""
    beta = 0.7 * hidden ** (1 / inputs)
    directions = rng.uniform(-0.5, 0.5, (hidden, inputs))
    weights = beta * directions / np.linalg.norm(directions, axis=1, keepdims=True)
    return np.column_stack([weights, rng.uniform(-beta, beta, hidden)])


def train_backpropagation(
    inputs: Rows,
    targets: Rows,
    *,
    hidden: Rows,
    output: Rows,
    rate: NumberLike,
    activation: str = "sigmoid",
    momentum: NumberLike = 0,
    epochs: int = 1,
) -> BackpropagationRun:
    """Train row by row from the starting weights `hidden` and `output`. `targets` has a line for each row."""
    x = np.array(checked_rows("inputs", inputs), float)
    v = np.array(checked_rows("hidden", hidden, width=x.shape[1] + 1), float)
    w = np.array(checked_rows("output", output, width=len(v) + 1), float)
    t = np.array(checked_rows("targets", targets, count=len(x), width=len(w)), float)
    if activation not in ACTIVATIONS:
        message = _("{name} must be one of {choices}, not “{value}”.")
        raise InputError(message.format(name="activation", choices=", ".join(ACTIVATIONS), value=activation))
    if not 0 <= exact(momentum) < 1:
        raise InputError(_("The momentum must be at least 0 and below 1, not {value}.").format(value=momentum))
    run = backpropagation_epochs(x, t, v, w, ACTIVATIONS[activation], float(checked_rate(rate)), float(exact(momentum)))
    return BackpropagationRun(tuple(chain.from_iterable(islice(run, checked_epochs(epochs)))))
