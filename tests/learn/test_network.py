import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from nnviz.learn.backpropagation import gradient
from nnviz.learn.network import Network


@given(st.integers(0), st.integers(1, 4), st.integers(1, 5))
def test_backpropagation_follows_the_numerical_gradient(seed, width, hidden):
    rng = np.random.default_rng(seed)
    network = Network(rng.normal(size=(1, width)), rng.choice([-1.0, 1.0], 1), hidden)
    weights = network.random_weights(rng)
    numerical = approx_fprime(weights, lambda each: network.error(each) / 2)
    assert gradient(network, weights, network.inputs[0], network.targets[0]) == pytest.approx(numerical, abs=1e-5)
