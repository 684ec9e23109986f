"""Truth tables as training problems. A table is its outputs as text, from the row 1…1 down to 0…0."""

from itertools import product

from nnviz.supervised.neuron import Problem

GATES = {"and": "1000", "or": "1110"}

# How "false" is written in the inputs and in the targets. "True" is always 1.
ENCODINGS = {"binary": (0, 0), "mixed": (0, -1), "bipolar": (-1, -1)}


def truth_table(outputs: str, encoding: str) -> Problem:
    false_input, false_target = ENCODINGS[encoding]
    inputs = product((1, false_input), repeat=len(outputs).bit_length() - 1)
    return Problem.of(inputs, [1 if bit == "1" else false_target for bit in outputs])
