"""A Kohonen layer that sorts letters. It learns from pixels alone, and its neurons are named afterwards."""

from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase

import numpy as np

from nnviz.lessons.letters.alphabet import generated_alphabet
from nnviz.lessons.letters.pixels import as_inputs
from nnviz.lessons.letters.sets import LetterSet, with_copies
from nnviz.som.lattice import Lattice
from nnviz.som.training import Settings, train
from nnviz.som.winners import distances, find_winners

MAP_SIDE, EPOCHS = 20, 15
# Rows, columns, and the neighbourhood's first and last radius.
LAYOUTS = {"map": (MAP_SIDE, MAP_SIDE, (5.0, 0.4)), "26": (1, 26, (3.0, 0.1))}


@dataclass(frozen=True, eq=False)
class LetterNetwork:
    lattice: Lattice
    weights: np.ndarray
    names: str  # one capital for each neuron
    wins: np.ndarray  # neurons × 26: how many training samples of each letter a neuron wins

    def distances(self, images: np.ndarray) -> np.ndarray:
        """Images × neurons. The nearest neuron wins."""
        return distances(as_inputs(images), self.weights)

    def letters_of(self, neuron: int) -> str:
        """A neuron's name, then every other letter that makes up at least a fifth of its wins."""
        wins, name = self.wins[neuron], self.names[neuron]
        common = [ascii_uppercase[i] for i in np.argsort(-wins, kind="stable") if 5 * wins[i] >= wins.sum() > 0]
        return name + "".join(common).replace(name, "")

    @property
    def unnamed(self) -> str:
        """The letters that no neuron is named after, so that the network can never answer them."""
        return "".join(letter for letter in ascii_uppercase if letter not in self.names)


def train_network(samples: LetterSet, layout: str) -> LetterNetwork:
    rows, cols, radius = LAYOUTS[layout]
    inputs = as_inputs(samples.images)
    *_earlier, trained = train(inputs, Settings(rows, cols, "rect", radius=radius, epochs=EPOCHS))
    return name_neurons(trained.lattice, trained.weights, inputs, samples.letters)


def name_neurons(lattice: Lattice, weights: np.ndarray, inputs: np.ndarray, letters: str) -> LetterNetwork:
    """Name each neuron after the letter that it wins most often, or, if it wins none, after the nearest sample."""
    labels = np.array([ascii_uppercase.index(letter) for letter in letters])
    wins = np.zeros((len(weights), len(ascii_uppercase)), int)
    np.add.at(wins, (find_winners(inputs, weights), labels), 1)
    names = np.where(wins.any(axis=1), wins.argmax(axis=1), labels[find_winners(weights, inputs)])
    return LetterNetwork(lattice, weights, "".join(ascii_uppercase[name] for name in names), wins)


@cache
def shipped_network(layout: str) -> LetterNetwork:
    return train_network(generated_alphabet(), layout)


def own_network(own: LetterSet, layout: str, *, alone: bool) -> LetterNetwork:
    """Trained on handwritten letters, `alone` or together with the generated alphabet."""
    return train_network(with_copies(own) if alone else generated_alphabet() + with_copies(own), layout)
