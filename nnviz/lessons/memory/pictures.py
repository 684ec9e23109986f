"""Pictures of a memory: its neurons and wires, and the energy as it falls."""

import math
from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.lessons.memory.sheet import numbered

RING, NAMES_BEYOND = 82, 29  # in the units of network.svg
COLUMN_X, COLUMN_HEIGHT = 78, 240
CURVE_WIDTH, CURVE_HEIGHT = 240, 110  # in the units of energy.svg

Values = Sequence[int | None]


def network(weights: np.ndarray, inputs: Values, outputs: Values | None, lit: int | None) -> Markup:
    """Two layers or, with no `outputs`, a Hopfield net in a ring. The wires into the neuron `lit` stand out."""
    sources = _ring(inputs) if outputs is None else _column("x", inputs, -1)
    neurons = sources if outputs is None else _column("y", outputs, 1)
    largest = max(1, int(np.abs(weights).max()))
    wires = [
        {
            "ends": (sources[i]["at"], neurons[j]["at"]),
            "weight": int(weight),
            "thickness": round(1 + 2.5 * abs(weight) / largest, 1),
            "faint": lit is not None and lit not in ((i, j) if outputs is None else (j,)),
        }
        for (i, j), weight in np.ndenumerate(weights)
        if outputs is not None or i < j
    ]
    nodes = neurons if outputs is None else neurons + sources
    return render("memory/network.svg", nodes=nodes, wires=wires, lit=lit)


def _ring(values: Values) -> list[dict[str, object]]:
    def around(index: int, radius: int) -> tuple[int, int]:
        angle = math.tau * (index - 0.5) / len(values)
        return round(radius * math.sin(angle)), round(-radius * math.cos(angle))

    return [
        {"name": name, "value": value, "at": around(index, RING), "name_at": around(index, RING + NAMES_BEYOND)}
        for index, (name, value) in enumerate(zip(numbered("y", len(values)), values, strict=True))
    ]


def _column(symbol: str, values: Values, side: int) -> list[dict[str, object]]:
    heights = [round(COLUMN_HEIGHT * ((index + 0.5) / len(values) - 0.5)) for index in range(len(values))]
    return [
        {"name": name, "value": value, "at": (side * COLUMN_X, y), "name_at": (side * (COLUMN_X + NAMES_BEYOND), y)}
        for name, value, y in zip(numbered(symbol, len(values)), values, heights, strict=True)
    ]


def energy_curve(energies: Sequence[float], turns: int) -> Markup:
    """Stairs that go down, drawn as far as this many turns."""
    top, drop, tread = energies[0], energies[0] - energies[-1], CURVE_WIDTH / (len(energies) - 1)
    heights = [round(CURVE_HEIGHT * ((top - value) / drop if drop else 0.5), 1) for value in energies]
    stairs = [
        f"H{turn * tread:.1f}V{heights[turn]}" for turn in range(1, turns + 1) if heights[turn] != heights[turn - 1]
    ]
    return render(
        "memory/energy.svg",
        path=f"M0 {heights[0]}{''.join(stairs)}H{turns * tread:.1f}",
        now=(round(turns * tread, 1), heights[turns]),
        ticks={heights[0]: top, heights[-1]: energies[-1]},
        energy=energies[turns],
        turns=len(energies) - 1,
    )
