"""The self-organizing map as a scikit-learn estimator."""

from collections import deque
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from nnviz.som import quality
from nnviz.som.checks import as_weights, unmasked
from nnviz.som.lattice import Lattice
from nnviz.som.settings import Settings
from nnviz.som.training import train
from nnviz.som.winners import distances, find_winners


class SOM(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Kohonen's self-organizing map. NaN and masked values are missing. Columns aren't scaled, so do that first.

    Parameters
    ----------
    rows, cols : the map's size. By default about 5√N units for N rows of data, shaped like the data.
    lattice : "hex" or "rect".
    toroidal : whether opposite edges join.
    algorithm : "batch" (all units move once an epoch) or "online" (they move after every row).
    neighborhood : "gaussian" or "bubble".
    radius : (start, end), in lattice steps. It is σ for "gaussian".
    learning_rate : (start, end), each from 0 to 1. Online only.
    epochs : passes over the data.
    steps : rows to show, in place of `epochs`. Online only.
    shuffle : whether each pass takes the rows in a new random order. Online only.
    init : "pca", "random", "sample", or an array of units × features.
    random_state : the seed, or None for a new map each time.
    sample_rows : whether wide-radius epochs use only as many random rows as they need. Batch only.

    Attributes
    ----------
    weights_ : units × features, the units numbered row by row.
    lattice_ : the map's `Lattice`.
    """

    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        *,
        lattice: str = "hex",
        toroidal: bool = False,
        algorithm: str = "batch",
        neighborhood: str = "gaussian",
        radius: tuple[float, float] | None = None,
        learning_rate: tuple[float, float] | None = None,
        epochs: int | None = None,
        steps: int | None = None,
        shuffle: bool = True,
        init: str | ArrayLike = "pca",
        random_state: int | None = 0,
        sample_rows: bool = True,
    ) -> None:
        self.rows = rows
        self.cols = cols
        self.lattice = lattice
        self.toroidal = toroidal
        self.algorithm = algorithm
        self.neighborhood = neighborhood
        self.radius = radius
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.steps = steps
        self.shuffle = shuffle
        self.init = init
        self.random_state = random_state
        self.sample_rows = sample_rows

    @classmethod
    def from_weights(
        cls, weights: ArrayLike, rows: int, cols: int, *, lattice: str = "hex", toroidal: bool = False
    ) -> Self:
        """A fitted map with the given weights (units × features, row by row)."""
        som = cls(rows, cols, lattice=lattice, toroidal=toroidal)
        som.lattice_ = Lattice(rows, cols, lattice, toroidal)
        som.weights_ = as_weights(weights, units=som.lattice_.units).copy()
        som.n_features_in_ = som.weights_.shape[1]
        return som

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Train on X (rows × features)."""
        settings = Settings(**self.get_params())
        data = validate_data(self, unmasked(X), dtype=np.float64, ensure_all_finite=False)
        (last,) = deque(train(data, settings, frames=1), maxlen=1)
        self.lattice_: Lattice = last.lattice
        self.weights_: np.ndarray = last.weights
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The index of each row's winning unit."""
        return find_winners(self._checked(X), self.weights_)

    def fit_predict(self, X: ArrayLike, y: object = None) -> np.ndarray:
        return self.fit(X).predict(X)

    def transform(self, X: ArrayLike) -> np.ndarray:
        """The distance from every row to every unit: rows × units."""
        return distances(self._checked(X), self.weights_)

    def score(self, X: ArrayLike, y: object = None) -> float:
        """Minus the quantization error, since scikit-learn's searches take higher as better."""
        return -self.quantization_error(X)

    def u_matrix(self) -> np.ndarray:
        """Each unit's mean distance to its lattice neighbours: rows × cols."""
        check_is_fitted(self)
        return quality.u_matrix(self.weights_, self.lattice_)

    def quantization_error(self, X: ArrayLike) -> float:
        """The mean Euclidean distance from a row to its winner."""
        return quality.quantization_error(self._checked(X), self.weights_)

    def topographic_error(self, X: ArrayLike) -> float:
        """The share of rows whose two best units don't touch."""
        return quality.topographic_error(self._checked(X), self.weights_, self.lattice_)

    def _checked(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, unmasked(X), dtype=np.float64, ensure_all_finite=False, reset=False)

    @property
    def _n_features_out(self) -> int:
        return len(self.weights_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
