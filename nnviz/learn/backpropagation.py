"""Backpropagation: the delta rule for a network, with each hidden neuron blamed for its share of the miss."""

from collections.abc import Iterator

import numpy as np

from nnviz.learn.network import Network

EVALUATIONS_PER_ROW = 2  # Going backwards costs about as much as going forwards.


def gradient(network: Network, weights: np.ndarray, x: np.ndarray, t: float) -> np.ndarray:
    """How ½·(t − y)² for one row changes with each weight. The slope of tanh is 1 − tanh²."""
    hidden, y = network.forward(weights, x)
    _to_hidden, to_output = network.layers(weights)
    output_blame = (y - t) * (1 - y**2)
    hidden_blame = output_blame * to_output[:-1] * (1 - hidden**2)
    return np.concatenate([np.outer(np.append(x, 1), hidden_blame).ravel(), output_blame * np.append(hidden, 1)])


def backpropagate(network: Network, weights: np.ndarray, rate: float) -> Iterator[np.ndarray]:
    """Yield the weights after each epoch, a pass over the rows."""
    while True:
        for x, t in zip(network.inputs, network.targets, strict=True):
            weights = weights - rate * gradient(network, weights, x, t)
        yield weights
