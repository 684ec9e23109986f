"""Simulated annealing: try random changes, and accept a worse one less and less often as the temperature falls."""

from collections.abc import Iterator

import numpy as np

from nnviz.learn.network import Network

TRIES_PER_EPOCH = 20
FIRST_TEMPERATURE, COOLING = 0.1, 0.93
STEP = 0.3


def anneal(network: Network, weights: np.ndarray, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Yield the weights after each epoch, a number of tries at one temperature."""
    error, temperature = network.error(weights), FIRST_TEMPERATURE  # 0. Start hot, from the given weights.
    while True:  # 1. Repeat until it is time to stop:
        for _try in range(TRIES_PER_EPOCH):
            candidate = weights + rng.normal(0, STEP, len(weights))  # 2. Nudge every weight at random.
            worsening = network.error(candidate) - error  # 3. Measure how the error changes.
            if worsening < 0 or rng.random() < np.exp(-worsening / temperature):  # 4. Keep a gain, or a lucky loss.
                weights, error = candidate, error + worsening
        temperature *= COOLING  # 5. Cool down.
        yield weights
