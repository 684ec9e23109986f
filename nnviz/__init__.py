"""See how neural networks learn, then cluster your own table with a self-organizing map."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that `import nnviz` loads no heavy library.
_MODULE_OF = {
    "InputError": "nnviz.errors",
    "SOM": "nnviz.som.estimator",
    "find_clusters": "nnviz.clusters.find",
    "load_clusters": "nnviz.clusters.map_file",
    "read_table": "nnviz.tables.read",
    "train_delta": "nnviz.learn.delta",
    "train_perceptron": "nnviz.learn.perceptron",
    "train_hebb": "nnviz.learn.hebb",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'nnviz' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
