"""Truth tables as training problems. A table is its outputs as text, from the row 1…1 down to 0…0."""

from itertools import product

from nnviz.learn.neuron import Problem

GATES = {
    "and": "1000",
    "or": "1110",
    "nand": "0111",
    "nor": "0001",
    "xor": "0110",
    "xnor": "1001",
    "x1_and_not_x2": "0100",
    "x2_and_not_x1": "0010",
    "x1_or_not_x2": "1101",
    "x2_or_not_x1": "1011",
    "x1": "1100",
    "x2": "1010",
    "not_x1": "0011",
    "not_x2": "0101",
    "true": "1111",
    "false": "0000",
}
MAX_INPUTS = 4

# How "false" is written in the inputs and in the targets. "True" is always 1.
ENCODINGS = {"binary": (0, 0), "mixed": (0, -1), "bipolar": (-1, -1)}


def gate_name(gate: str) -> str:
    """Such as "x₁ AND NOT x₂". Gates have these names in every language."""
    return gate.replace("_", " ").upper().replace("X1", "x₁").replace("X2", "x₂")


def input_count(outputs: str) -> int:
    return len(outputs).bit_length() - 1


def parse_outputs(text: str) -> str:
    if text.strip("01") or len(text) not in [2**inputs for inputs in range(1, MAX_INPUTS + 1)]:
        raise ValueError(text)
    return text


def truth_table(outputs: str, encoding: str) -> Problem:
    false_input, false_target = ENCODINGS[encoding]
    inputs = product((1, false_input), repeat=input_count(outputs))
    return Problem.of(inputs, [1 if bit == "1" else false_target for bit in outputs])
