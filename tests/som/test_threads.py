import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from nnviz.som.threads import _blas, map_in_threads, pieces, single_threaded_blas
from nnviz.som.training import Settings, train


def blas_threads():
    return {library["num_threads"] for library in _blas().info()}


@pytest.fixture(autouse=True)
def three_threads():
    if not blas_threads():
        pytest.skip("This BLAS has no thread control.")
    with threadpool_limits(3):
        yield


def test_callers_that_overlap_restore_the_thread_count():
    first, second = single_threaded_blas(), single_threaded_blas()
    assert (first.__enter__(), second.__enter__()) == (3, 3)
    first.__exit__(None, None, None)
    assert blas_threads() == {1}
    second.__exit__(None, None, None)
    assert blas_threads() == {3}


def test_a_failure_restores_the_thread_count():
    with pytest.raises(ZeroDivisionError):
        list(map_in_threads(lambda part: 1 / part.start, pieces(10, 2)))
    assert blas_threads() == {3}


def test_paused_training_holds_no_limit():
    for _snapshot in train(np.eye(4), Settings(epochs=2)):
        assert blas_threads() == {3}
