"""Simulated annealing: try random changes, and accept a worse one less and less often as the temperature falls."""

from collections.abc import Iterator

import numpy as np

from nnviz.learn.network import Network

TRIES_PER_EPOCH = 20
FIRST_TEMPERATURE, COOLING = 0.1, 0.93
STEP = 0.3


def anneal(network: Network, weights: np.ndarray, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Yield the weights after each epoch, a number of tries at one temperature."""
    error, temperature = network.error(weights), FIRST_TEMPERATURE
    while True:
        for _try in range(TRIES_PER_EPOCH):
            candidate = weights + rng.normal(0, STEP, len(weights))
            worsening = network.error(candidate) - error
            if worsening < 0 or rng.random() < np.exp(-worsening / temperature):
                weights, error = candidate, error + worsening
        temperature *= COOLING
        yield weights
