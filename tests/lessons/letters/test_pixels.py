import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from nnviz.lessons.letters.pixels import FULL_INK, SIDE, _resampled, as_inputs, bent_images, rasterise, straightened

ELL = [np.array([[0.0, 0], [0, 8], [4, 8]])]
points = st.tuples(st.integers(0, 1000), st.integers(0, 1000))
drawings = st.lists(st.lists(points, min_size=1, max_size=6).map(np.array), min_size=1, max_size=4)
specks = st.dictionaries(st.integers(0, SIDE**2 - 1), st.integers(1, FULL_INK), min_size=1, max_size=4)


def test_an_l_runs_down_the_left_edge_and_along_the_bottom():
    image = rasterise(ELL)
    assert image[1:, 0].min() > FULL_INK / 2 and image[-1, :-1].min() > FULL_INK / 2
    assert not image[:-2, 2:].any()


def test_a_thin_letter_stays_thin_and_in_the_middle():
    image = rasterise([np.array([[50, 0], [52, 100], [49, 200]])])
    assert set(np.flatnonzero(image.any(axis=0))) <= {6, 7, 8, 9}


@given(drawings, st.integers(-500, 500), st.sampled_from([0.25, 2, 8]))
def test_place_and_size_make_no_difference(strokes, shift, scale):
    image = rasterise(strokes)
    assert image.any()
    np.testing.assert_array_equal(rasterise([scale * stroke + shift for stroke in strokes]), image)


def test_a_slanted_line_is_set_upright():
    (upright,) = straightened(np.eye(SIDE)[None])
    centres = (upright[2:-2] @ np.arange(SIDE)) / upright[2:-2].sum(axis=1)
    np.testing.assert_allclose(centres, 7.5, atol=0.1)


@given(specks)
def test_any_ink_at_all_gives_inputs_of_length_one(ink):
    image = np.zeros((1, SIDE, SIDE), np.uint8)
    image.flat[list(ink)] = list(ink.values())
    images = np.concatenate([image, bent_images(image.repeat(5, axis=0), np.random.default_rng(0))])
    np.testing.assert_allclose(np.linalg.norm(as_inputs(images), axis=1), 1)


def test_a_letters_inputs_depend_on_no_other_letter():
    images = np.random.default_rng(0).integers(0, FULL_INK, (250, SIDE, SIDE))
    np.testing.assert_allclose(as_inputs(images)[201], as_inputs(images[201:202])[0])


def test_blurring_and_resampling_agree_with_scipy():
    rng = np.random.default_rng(0)
    images, (x, y) = rng.integers(0, 16, (5, 16, 16), np.uint8), rng.uniform(-11, 11, (2, 5, 16, 16))
    places = np.broadcast_arrays(np.arange(5)[:, None, None], y + 7.5, x + 7.5)
    resampled = ndimage.map_coordinates(images, places, output=float, order=1, mode="grid-constant")
    np.testing.assert_allclose(_resampled(images, x, y), resampled, atol=1e-9)
    blurred = ndimage.gaussian_filter(straightened(images), (0, 1, 1), mode="constant").reshape(5, -1) ** 0.8
    np.testing.assert_allclose(as_inputs(images), blurred / np.linalg.norm(blurred, axis=1, keepdims=True), atol=1e-9)
