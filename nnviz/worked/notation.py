"""The symbols and sums of a lesson, written as on paper."""

from nnviz.learn.exact import Vector, operand, written
from nnviz.learn.neuron import net_input

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def indexed(symbol: str, number: int) -> str:
    return symbol + str(number).translate(_SUBSCRIPTS)


def input_names(width: int) -> list[str]:
    return [indexed("x", number) for number in range(1, width + 1)]


def weight_names(width: int) -> list[str]:
    return [*(indexed("w", number) for number in range(1, width + 1)), "b"]


def net_sum(weights: Vector, inputs: Vector) -> str:
    """Such as 1·1 + 1·0 + 1 = 2."""
    products = [f"{operand(w)}·{operand(x)}" for w, x in zip(weights, inputs, strict=False)]
    return f"{' + '.join([*products, operand(weights[-1])])} = {written(net_input(weights, inputs))}"
