"""See how neural networks learn, then cluster your own table with a self-organizing map."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that `import nnviz` loads no heavy library.
_MODULE_OF = {
    "InputError": "nnviz.errors",
    "SOM": "nnviz.som.estimator",
    "choose_columns": "nnviz.tables.reshape",
    "find_clusters": "nnviz.clusters.find",
    "keep_rows": "nnviz.tables.reshape",
    "load_clusters": "nnviz.clusters.map_file",
    "one_row_per": "nnviz.tables.reshape",
    "read_table": "nnviz.tables.read",
    "train_backpropagation": "nnviz.learn.backpropagation",
    "train_delta": "nnviz.learn.delta",
    "train_perceptron": "nnviz.learn.perceptron",
    "train_hebb": "nnviz.learn.hebb",
    "train_lvq": "nnviz.learn.lvq",
    "train_memory": "nnviz.learn.memory",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'nnviz' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
