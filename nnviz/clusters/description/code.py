"""The lines of Python that make a result again."""

from collections.abc import Mapping
from dataclasses import fields

import numpy as np

from nnviz.clusters.find import Clustering
from nnviz.clusters.mapping import Recipe
from nnviz.som.settings import Settings


def reproducing_code(result: Clustering, file_name: str | None, sample: str | None = None) -> str:
    """From the file; from one of the sample tables; or, with neither, from the caller's own `frame`."""
    table, lines = result.mapped.table, ["import nnviz"]
    if sample is None:
        source = "frame" if file_name is None else repr(file_name)
        lines += ["", f"table = nnviz.read_table({source}{_arguments(table.corrections)})"]
    else:
        lines += ["from nnviz.tables.samples import SAMPLES", ""]
        lines.append(f"table = nnviz.read_table(SAMPLES[{sample!r}].load(){_arguments(table.corrections)})")
    lines += [step.code for step in table.steps]
    lines.append(f"result = nnviz.find_clusters(table{_arguments(_options(result))})")
    if result.order is not None:
        lines.append(f"result = result.ordered_by({result.order!r})")
    if result.names:
        lines.append(f"result = result.named({list(result.names)!r})")
    return "\n".join([*lines, "print(result.labels)", ""])


def _options(result: Clustering) -> dict[str, object]:
    recipe = result.mapped.recipe
    options: dict[str, object] = {"clusters": result.count, "random_state": recipe.settings.random_state}
    for chosen, default in ((recipe, Recipe()), (recipe.settings, Settings())):
        names = (field.name for field in fields(chosen) if field.name != "settings")
        options |= {n: getattr(chosen, n) for n in names if not np.array_equal(getattr(chosen, n), getattr(default, n))}
    return options


def _arguments(options: Mapping[str, object]) -> str:
    """An array's own text is cut short and needs numpy, so it is written as a list."""
    plain = {name: value.tolist() if isinstance(value, np.ndarray) else value for name, value in options.items()}
    return "".join(f", {name}={value!r}" for name, value in plain.items())
