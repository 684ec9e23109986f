"""Everything that decides a map, apart from its data."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.som.checks import as_weights, check_choice, check_count
from nnviz.som.lattice import Lattice

ALGORITHMS = ("batch", "online")
NEIGHBORHOODS = ("gaussian", "bubble")
STARTS = ("pca", "random", "sample")
MAX_EPOCHS = 100_000
MAX_STEPS = 20_000_000
MAX_RADIUS = 10_000


@dataclass(frozen=True)
class Settings:
    """The parameters of `nnviz.SOM`, which describes them. None means "choose from the data"."""

    rows: int | None = None
    cols: int | None = None
    lattice: str = "hex"
    toroidal: bool = False
    algorithm: str = "batch"
    neighborhood: str = "gaussian"
    radius: tuple[float, float] | None = None
    learning_rate: tuple[float, float] | None = None
    epochs: int | None = None
    steps: int | None = None
    shuffle: bool = True
    init: str | ArrayLike = "pca"
    random_state: int | None = 0
    sample_rows: bool = True

    def __post_init__(self) -> None:
        rows, cols = (1 if side is None else side for side in (self.rows, self.cols))
        Lattice(rows, cols, self.lattice, self.toroidal)  # A lattice checks its own arguments.
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        check_choice("neighborhood", self.neighborhood, NEIGHBORHOODS)
        check_choice("shuffle", self.shuffle, (False, True))
        check_choice("sample_rows", self.sample_rows, (False, True))
        if self.radius is not None:
            _check_pair("radius", self.radius, MAX_RADIUS)
        if self.learning_rate is not None:
            _check_pair("learning_rate", self.learning_rate, 1)
        if self.epochs is not None:
            check_count("epochs", self.epochs, 1, MAX_EPOCHS)
        if self.steps is not None:
            check_count("steps", self.steps, 1, MAX_STEPS)
        if self.random_state is not None:
            check_count("random_state", self.random_state, 0, 2**64 - 1)
        if isinstance(self.init, str):
            check_choice("init", self.init, STARTS)
        else:
            as_weights(self.init)


def _check_pair(name: str, pair: object, high: float) -> None:
    values = np.asarray(pair, dtype=object)
    if values.shape != (2,) or not all(isinstance(v, Real) and 0 <= float(v) <= high for v in values):
        raise InputError(
            _("{name} must be two numbers (start, end) from 0 to {high}, not {value}.").format(
                name=name, high=high, value=repr(pair)
            )
        )
