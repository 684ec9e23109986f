"""A genetic algorithm: keep a population of networks, and breed the next one from the fittest."""

from collections.abc import Iterator

import numpy as np

from nnviz.learn.network import Network

POPULATION, PARENTS = 30, 6
MUTATION = 0.3


def evolve(network: Network, weights: np.ndarray, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Yield the best weights of each epoch, a generation."""
    strangers = [network.random_weights(rng) for _member in range(POPULATION - 1)]
    population = np.array([weights, *strangers])  # 0. Start from the given weights, among random ones.
    while True:  # 1. Repeat until it is time to stop:
        errors = [network.error(member) for member in population]  # 2. Measure each member's error.
        parents = population[np.argsort(errors, kind="stable")[:PARENTS]]  # 3. Select the fittest.
        yield parents[0]
        mothers, fathers = rng.choice(parents, POPULATION - 1), rng.choice(parents, POPULATION - 1)
        children = np.where(rng.random(mothers.shape) < 0.5, mothers, fathers)  # 4. Cross them over.
        children += rng.normal(0, MUTATION, children.shape)  # 5. Mutate the children.
        population = np.vstack([parents[0], children])  # 6. They replace all but the best.
