"""The expert settings of a table's map. The ranges of these controls bound the work that a link can ask for."""

import pandas as pd
import streamlit as st

from nnviz.clusters.features import MAX_WEIGHT
from nnviz.clusters.mapping import Recipe
from nnviz.i18n import _
from nnviz.som.settings import Settings
from nnviz.tables.table import Table
from nnviz.web import controls, link
from nnviz.wording import amount
from nnviz.workspace.state import Desk

MAX_SIDE, MAX_EPOCHS, MAX_STEPS = 50, 100, 200_000


def choose_recipe(desk: Desk, table: Table) -> Recipe:
    with controls.folded(_("Expert settings"), "expert", popover=True) as is_open:
        scalings = {
            "auto": _("Automatic: standard, with log for skewed amounts"),
            "standard": _("Standard: mean 0, deviation 1"),
            "range": _("Range: from 0 to 1"),
            "robust": _("Robust: median and quartiles"),
            "log": _("Log, then standard"),
            "none": _("None"),
        }
        scaling = controls.menu("scaling", _("Scaling"), scalings)
        settings = _choose_settings()
        # Columns' names stay out of the link. It says only that there are weights, so that Reset reaches them.
        given = desk.choices.weights if controls.read_switch("weights") else {}
        weights = {name: weight for name, weight in given.items() if name in table.features}
        controls.note("weights", _("Weights"), ", ".join(map(amount, weights.values())) or None)
        if is_open:
            _edit_weights(desk, table.features, given)
    per_neuron = controls.read_switch("per_neuron")
    controls.note("per_neuron", _("Each neuron is a cluster"), "✓" if per_neuron else None)
    return Recipe(settings, scaling, weights, per_neuron)


def _choose_settings() -> Settings:
    with controls.grid(2):
        rows = controls.optional_number("map_rows", _("Rows"), 1, MAX_SIDE)
        cols = controls.optional_number("map_cols", _("Columns"), 2, MAX_SIDE)
        lattice = controls.menu("map_lattice", _("Cells"), {"hex": _("Hexagons"), "rect": _("Squares")})
        edges = controls.menu("edges", _("Edges"), {"flat": _("Flat"), "torus": _("Joined: a torus")})
        algorithm = controls.menu("algorithm", _("Algorithm"), {"batch": _("Batch"), "online": _("Online")})
        starts = {"pca": _("Principal axes"), "random": _("Random"), "sample": _("Random rows")}
        init = controls.menu("init", _("Starting weights"), starts)
        shapes = {"gaussian": _("Gaussian"), "bubble": _("Bubble")}
        neighborhood = controls.menu("neighborhood", _("Neighbourhood"), shapes)
        seed = controls.seed()
        radius = _pair("radii", _("Radius at the start"), _("Radius at the end"), MAX_SIDE)
        if algorithm == "batch":
            only: dict = {
                "epochs": controls.optional_number("epochs", _("Epochs"), 1, MAX_EPOCHS),
                "sample_rows": not controls.switch("every_row", _("Every row in every epoch")),
            }
        else:
            only = {
                "learning_rate": _pair("rates", _("Learning rate at the start"), _("Learning rate at the end"), 1),
                "steps": controls.optional_number("steps", _("Iterations"), 1, MAX_STEPS),
                "shuffle": not controls.switch("in_order", _("Rows in the table's order")),
            }
    return Settings(
        rows, cols, lattice, edges == "torus", algorithm, neighborhood, radius, init=init, random_state=seed, **only
    )


def _pair(key: str, start_label: str, end_label: str, high: float) -> tuple[float, float] | None:
    """Given one end, the other keeps the usual tenfold fall."""
    start = controls.optional_number(f"{key}_start", start_label, 0.0, float(high))
    end = controls.optional_number(f"{key}_end", end_label, 0.0, float(high))
    if start is None:
        return None if end is None else (min(high, 10 * end), end)
    return start, start / 10 if end is None else end


def _edit_weights(desk: Desk, columns: list[str], weights: dict[str, float]) -> None:
    key = f"weights_{desk.key}_{hash(tuple(columns)):x}"

    def store() -> None:
        edits = {columns[int(row)]: edit["weight"] for row, edit in st.session_state[key]["edited_rows"].items()}
        desk.choices.weights = {name: weight for name, weight in (weights | edits).items() if weight not in (1, None)}
        link.write(weights=1 if desk.choices.weights else None)

    # The weight comes first, or a long name would push it out of the popover.
    st.data_editor(
        pd.DataFrame({"weight": [float(weights.get(name, 1)) for name in columns], "column": columns}),
        key=key,
        on_change=store,
        hide_index=True,
        width=600,
        disabled=["column"],
        column_config={
            "weight": st.column_config.NumberColumn(
                _("Weight"), width=75, min_value=0, max_value=MAX_WEIGHT, step=0.01, format="%g"
            ),
            "column": _("Column"),
        },
    )
