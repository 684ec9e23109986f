"""The network in three columns, with its values so far and one neuron's wires picked out."""

import math
from collections.abc import Mapping

from markupsafe import Markup

from nnviz.charts.html import render
from nnviz.lessons.backpropagation.sheet import Names
from nnviz.worked.sheet import Number

COLUMNS, HALF_NODE, SPACING = (40, 240, 440), 37, 68  # in the units of network.svg
BIAS_ROOM, BIAS_RADIUS = 40, 12

Wires = dict[str, str]  # a weight's name: the name of the value to write on its wire


def network(names: Names, values: Mapping[str, Number], neuron: str, labels: Wires, phase: str) -> Markup:
    layers = (names.x, names.z, names.y)
    height = SPACING * max(3, *map(len, layers))
    nodes = {
        name: (x, round(height * (index + 0.5) / len(layer)))
        for x, layer in zip(COLUMNS, layers, strict=True)
        for index, name in enumerate(layer)
    }
    biases = [(x + HALF_NODE - BIAS_RADIUS, height + BIAS_ROOM - BIAS_RADIUS - 1) for x in COLUMNS[:2]]
    largest = max(1, *(math.fabs(values[weight]) for weight in names.weights(names.z + names.y)))
    wires = []
    for receiver, weights in names.into.items():
        bias_x, bias_y = biases[receiver in names.y]
        starts = [(nodes[source][0] + HALF_NODE, nodes[source][1]) for source in names.sources(receiver)]
        x2, y2 = nodes[receiver][0] - HALF_NODE, nodes[receiver][1]
        for weight, (x1, y1) in zip(weights, [*starts, (bias_x + BIAS_RADIUS, bias_y)], strict=True):
            wires.append(
                {
                    "path": f"M{x1} {y1}L{x2} {y2}",
                    "weight": values[weight],
                    "thickness": round(1.2 + 4 * math.fabs(values[weight]) / largest, 1),
                    "label": labels.get(weight),
                    "at": ((x1 + x2) // 2, (y1 + y2) // 2),
                }
            )
    return render(
        "backpropagation/network.svg",
        height=height + BIAS_ROOM,
        nodes=nodes,
        biases=biases,
        wires=wires,
        values=values,
        neuron=neuron,
        phase=phase,
        targets=dict(zip(names.y, names.t, strict=True)),
    )
