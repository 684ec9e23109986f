import base64
import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import cdist

from nnviz.lessons.colours.frames import colour_pictures
from nnviz.lessons.colours.training import PRESETS, train_colours
from nnviz.som.training import Settings


def run(rows=12, cols=12, lattice="rect", error_limit=0, preset="classic"):
    settings = Settings(rows, cols, lattice, algorithm="online", steps=2000, radius=(5, 1))
    return train_colours(PRESETS[preset], settings, error_limit)


def first_picture(html):
    return np.array(Image.open(BytesIO(base64.b64decode(re.search('base64,(.*?)"', html)[1]))).convert("RGB"))


def test_the_pictures_show_the_weights():
    trained = run(9, 12)
    pictures = colour_pictures(trained)
    for html, snapshot in ((pictures.start, trained.snapshots[0]), (pictures.frames[-1], trained.final)):
        assert first_picture(html).reshape(-1, 3) / 255 == pytest.approx(snapshot.weights, abs=0.002)


@pytest.mark.parametrize("shape", [(12, 12, "rect"), (1, 30, "rect"), (5, 6, "hex")])
def test_each_dot_lies_on_a_cell_of_its_own_colour(shape):
    last = colour_pictures(run(*shape, preset="primaries")).frames[-1]
    picture, dots = first_picture(last), re.findall(r"left:(.*?)%;top:(.*?)%;background:#(\w+)", last)
    assert len(dots) == 6
    for x, y, code in dots:
        under = picture[int(float(y) / 100 * len(picture)), int(float(x) / 100 * picture.shape[1])]
        assert under.argmax() == np.argmax(list(bytes.fromhex(code)))


def test_the_error_is_the_mean_distance_to_the_winner_without_float_noise():
    trained = run()
    assert trained.errors[5] == pytest.approx(
        cdist(trained.colours, trained.snapshots[5].weights).min(axis=1).mean(), abs=1e-4
    )
    assert run(30, 30, preset="primaries").errors[-1] == 0


def test_the_curves_run_from_the_first_radius_to_the_last():
    html = colour_pictures(run()).curves
    assert "5 → 1" in html
    radius = re.findall('points="(.*?)"', html)[1].split()
    assert (radius[0], radius[-1]) == ("0.0,0.0", "290.0,80.0")


def test_the_replay_dwells_on_the_early_ordering():
    steps = np.array([snapshot.step for snapshot in run().snapshots])
    assert (steps[0], steps[-1]) == (0, 2000)
    assert np.mean(steps <= 200) > 0.5


def test_the_error_limit_stops_training_but_not_at_the_lucky_start():
    stopped = run(30, 30, error_limit=0.15)
    assert stopped.errors[0] < 0.15
    assert 0 < stopped.final.step < 2000
    assert stopped.errors[-1] < 0.15
