import base64
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from scipy.spatial import KDTree

from nnviz.charts.cells import image_trace
from nnviz.som.lattice import Lattice


@pytest.mark.parametrize("lattice", [Lattice(5, 7), Lattice(1, 9), Lattice(6, 1), Lattice(4, 3, "rect")])
def test_every_painted_pixel_has_the_colour_of_the_nearest_unit(lattice):
    colours = np.repeat(np.arange(lattice.units)[:, None], 3, axis=1)
    trace = image_trace(lattice, colours, 200)
    pixels = np.array(Image.open(BytesIO(base64.b64decode(trace["source"].split(",")[1]))).convert("RGBA"))
    row, col = np.indices(pixels.shape[:2])
    places = np.dstack([trace["x0"] + col * trace["dx"], trace["y0"] + row * trace["dy"]])
    nearest_distance = KDTree(lattice.coordinates).query(places)[0]
    painted = pixels[..., 3] > 0

    own_distance = np.linalg.norm(places - lattice.coordinates[pixels[..., 0]], axis=-1)
    assert own_distance[painted] == pytest.approx(nearest_distance[painted], abs=1e-6)
    assert painted[nearest_distance < 0.5].all()
