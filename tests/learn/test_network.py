import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from nnviz.learn.network import Network, backpropagate


@given(st.integers(0), st.integers(1, 4), st.integers(1, 5))
def test_backpropagation_moves_the_flat_weights_down_the_numerical_gradient(seed, width, hidden):
    rng = np.random.default_rng(seed)
    network = Network(rng.normal(size=(1, width)), rng.choice([-1.0, 1.0], 1), hidden)
    weights = network.random_weights(rng)
    numerical = approx_fprime(weights, lambda each: network.error(each) / 2)
    assert weights - next(backpropagate(network, weights, rate=1)) == pytest.approx(numerical, abs=1e-5)
