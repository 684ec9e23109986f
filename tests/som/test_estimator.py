from dataclasses import asdict

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from nnviz import SOM
from nnviz.som.training import Settings, train


@parametrize_with_checks([SOM(), SOM(3, 3, algorithm="online", steps=200)])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_parameters_are_the_settings():
    assert SOM().get_params() == asdict(Settings())


def test_a_pipeline_keeps_the_species_apart():
    frame, species = load_iris(return_X_y=True, as_frame=True)
    pipeline = make_pipeline(StandardScaler(), SOM(6, 8)).set_output(transform="pandas")
    units = pipeline.fit_predict(frame)
    assert sum(np.bincount(species[units == unit]).max() for unit in set(units)) > 0.9 * len(frame)
    assert pipeline.transform(frame).idxmin(axis=1).tolist() == [f"som{unit}" for unit in units]


def test_a_map_from_weights_is_ready_to_use():
    som = SOM.from_weights([[0], [1], [2], [3]], 1, 4, lattice="rect", toroidal=True)
    assert som.u_matrix().tolist() == [[2, 1, 1, 2]]
    assert som.predict([[0.5], [9]]).tolist() == [0, 3]
    assert som.transform([[1]]).tolist() == [[1, 0, 1, 2]]
    assert (som.quantization_error([[5]]), som.topographic_error([[5]]), som.score([[5]])) == (2, 0, -2)
    with pytest.raises(ValueError, match="2 features"):
        som.predict([[1, 2]])


def test_one_unshuffled_epoch_by_hand():
    som = SOM(1, 2, algorithm="online", radius=(0, 0), learning_rate=(0.5, 0.5), epochs=1, shuffle=False)
    som.set_params(init=[[0], [10]])
    assert som.fit([[4], [8], [1]]).weights_.tolist() == [[1.5], [9]]


@pytest.mark.parametrize("dtype", [int, np.float32, object])
def test_masked_values_are_missing(dtype):
    values = np.array([[1, 2], [3, -999], [5, 6]], dtype)
    masked = np.ma.masked_array(values, values == -999)
    som = SOM(1, 1).fit(masked)
    assert som.weights_.tolist() == list(train(masked, Settings(1, 1)))[-1].weights.tolist() == [[3, 4]]
    assert som.transform(masked)[1] == 0
