"""A genetic algorithm: keep a population of networks, and breed the next one from the fittest."""

from collections.abc import Iterator

import numpy as np

from nnviz.learn.network import Network

POPULATION, PARENTS = 30, 6
MUTATION = 0.3


def evolve(network: Network, weights: np.ndarray, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Yield the best weights of each epoch, a generation."""
    population = np.array([weights, *(network.random_weights(rng) for _member in range(POPULATION - 1))])
    while True:
        errors = [network.error(member) for member in population]
        parents = population[np.argsort(errors, kind="stable")[:PARENTS]]  # Selection.
        yield parents[0]
        mothers, fathers = rng.choice(parents, POPULATION - 1), rng.choice(parents, POPULATION - 1)
        children = np.where(rng.random(mothers.shape) < 0.5, mothers, fathers)  # Crossover.
        children += rng.normal(0, MUTATION, children.shape)  # Mutation.
        population = np.vstack([parents[0], children])  # The best is never lost.
