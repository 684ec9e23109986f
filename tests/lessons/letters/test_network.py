from string import ascii_uppercase

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from nnviz.lessons.letters.alphabet import example, generated_alphabet
from nnviz.lessons.letters.network import LAYOUTS, name_neurons, own_network, shipped_network, train_network
from nnviz.lessons.letters.pixels import as_inputs, rasterise
from nnviz.lessons.letters.sets import LetterSet
from nnviz.som.lattice import Lattice

TRIANGLE = rasterise([np.array([[0, 9], [4, 0], [8, 9], [0, 9]])])[None]


def read(network, images):
    return "".join(network.names[winner] for winner in network.distances(images).argmin(axis=1))


def test_neurons_are_named_by_their_wins_or_else_by_the_nearest_sample():
    weights = np.array([[0.0], [10], [30]])
    network = name_neurons(Lattice(1, 3), weights, np.array([[0.0], [1], [2], [9], [12], [13]]), "BBACDC")
    assert network.names == "BCC"
    assert [network.letters_of(neuron) for neuron in range(3)] == ["BA", "CD", "C"]
    assert network.unnamed == "A" + ascii_uppercase[3:]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_labels_have_no_effect_on_the_weights(layout):
    samples = generated_alphabet()[list(range(0, 2340, 9))]
    mislabelled = LetterSet("A" * len(samples), samples.images)
    np.testing.assert_array_equal(train_network(samples, layout).weights, train_network(mislabelled, layout).weights)


@pytest.mark.parametrize(("layout", "least"), [("map", 0.95), ("26", 0.8)])
def test_new_generated_letters_are_read(layout, least):
    letters = ascii_uppercase * 4
    images = np.array([rasterise(example(letter, seed)) for seed, letter in enumerate(letters)])
    network = shipped_network(layout)
    np.testing.assert_allclose(network.distances(images), cdist(as_inputs(images), network.weights), atol=1e-6)
    assert np.mean(np.array(list(read(network, images))) == list(letters)) >= least


def test_neighbours_on_the_map_mostly_have_the_same_name():
    names = np.array(list(shipped_network("map").names)).reshape(20, 20)
    assert set(names.flat) == set(ascii_uppercase)
    assert (names[1:] == names[:-1]).mean() > 0.5 and (names[:, 1:] == names[:, :-1]).mean() > 0.5


def test_one_drawing_teaches_the_map_a_new_shape_and_leaves_the_shared_map_alone():
    assert read(own_network(LetterSet("D", TRIANGLE), "map", alone=False), TRIANGLE) == "D"
    assert read(shipped_network("map"), TRIANGLE) != "D"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_single_dot_is_enough_to_train_on(layout):
    dot = rasterise([np.array([[5, 5]])])[None]
    assert read(own_network(LetterSet("O", dot), layout, alone=True), TRIANGLE) == "O"
