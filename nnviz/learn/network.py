"""A small network with one hidden layer of tanh neurons. All its weights lie in one flat array."""

from dataclasses import dataclass

import numpy as np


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
        """Views of the hidden layer's weights, (inputs + 1) × hidden, and the output's. The biases come last."""
        return weights[: -self.hidden - 1].reshape(-1, self.hidden), weights[-self.hidden - 1 :]

    def forward(self, weights: np.ndarray, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The hidden neurons' outputs, and the network's."""
        to_hidden, to_output = self.layers(weights)
        hidden = np.tanh(inputs @ to_hidden[:-1] + to_hidden[-1])
        return hidden, np.tanh(hidden @ to_output[:-1] + to_output[-1])

    def error(self, weights: np.ndarray) -> float:
        """The mean of (target − output)² over the rows."""
        return float(np.mean((self.targets - self.forward(weights, self.inputs)[1]) ** 2))
