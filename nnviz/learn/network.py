"""A small network with one hidden layer of tanh neurons. All its weights lie in one flat array."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nnviz.learn.backpropagation import ACTIVATIONS, backpropagation_epochs, forward

TANH = ACTIVATIONS["tanh"]
EVALUATIONS_PER_ROW = 2  # in backpropagation, where going backwards costs about as much as going forwards


@dataclass(frozen=True, eq=False)
class Network:
    """The network's shape, and the rows that it should learn. Targets are −1 and 1."""

    inputs: np.ndarray
    targets: np.ndarray
    hidden: int

    def random_weights(self, rng: np.random.Generator) -> np.ndarray:
        """Hidden neurons that start alike stay alike, so they start far apart. The output starts undecided."""
        to_hidden = rng.uniform(-1.5, 1.5, (self.inputs.shape[1] + 1) * self.hidden)
        return np.append(to_hidden, rng.uniform(-0.5, 0.5, self.hidden + 1))

    def layers(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Views of the hidden layer's weights and the output's: a line for each neuron, with the bias last."""
        return weights[: -self.hidden - 1].reshape(-1, self.hidden).T, weights[None, -self.hidden - 1 :]

    def forward(self, weights: np.ndarray, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The hidden neurons' outputs, and the network's."""
        hidden, outputs = forward(*self.layers(weights), TANH, inputs)
        return hidden, outputs[..., 0]

    def error(self, weights: np.ndarray) -> float:
        """The mean of (target − output)² over the rows."""
        return float(np.mean((self.targets - self.forward(weights, self.inputs)[1]) ** 2))


def backpropagate(network: Network, weights: np.ndarray, rate: float) -> Iterator[np.ndarray]:
    """Yield the weights after each epoch, a pass over the rows."""
    for steps in backpropagation_epochs(network.inputs, network.targets[:, None], *network.layers(weights), TANH, rate):
        yield np.append(steps[-1].hidden.T, steps[-1].output)
