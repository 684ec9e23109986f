"""How each cell of a backpropagation row is worked out, and what the usual slips would give."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from nnviz.i18n import _
from nnviz.learn.backpropagation import ACTIVATIONS
from nnviz.learn.exact import operand
from nnviz.worked.sheet import Formula, Number, Place, filled_in

LARGEST = 1e15  # A student may type any number, and a product of huge ones would overflow.
OUTPUTS = {"sigmoid": "1/(1 + exp(−{0}))", "bipolar": "2/(1 + exp(−{0})) − 1"}
SLOPES = {"sigmoid": "{0}·(1 − {0})", "bipolar": "½·(1 + {0})·(1 − {0})"}

Compute = Callable[..., float]


@dataclass(frozen=True)
class Formulas:
    row: int
    activation: str
    rate: float
    momentum: float

    def net_input(self, sources: list[str], weights: list[str]) -> Formula:
        count = len(sources)

        def products(*values: float) -> float:
            return _dot(values[:count], values[count:-1])

        terms = [f"{{{index}}}·{{{count + index}}}" for index in range(count)]
        return _formula(
            self._now(*sources) + self._before(*weights),
            lambda *values: products(*values) + values[-1],
            " + ".join([*terms, f"{{{2 * count}}}"]),
            {_("The bias is left out of the sum."): products},
        )

    def output(self, neuron: str) -> Formula:
        f, other = ACTIVATIONS[self.activation].of, ACTIVATIONS[self._other].of
        slips = {
            _("The sigmoid is left out. A neuron passes on f(net), not the net input itself."): lambda net: net,
            _("The exponent's minus sign is left out."): lambda net: f(-net),
            _("That is the other sigmoid. The binary one runs from 0 to 1, and the bipolar one from −1."): other,
        }
        return _formula(self._now("net " + neuron), f, OUTPUTS[self.activation], slips, roundings=3)

    def output_delta(self, neuron: str, target: str) -> Formula:
        slope, other = ACTIVATIONS[self.activation].slope, ACTIVATIONS[self._other].slope
        slips = {
            self._no_slope(neuron): lambda t, y: t - y,
            _("That is the derivative of the other sigmoid."): lambda t, y: (t - y) * other(y),
        }
        shape = "({0} − {1})·" + SLOPES[self.activation].format("{1}")
        working = f"{shape.format(target, neuron)} = {shape}"
        formula = _formula(self._now(target, neuron), lambda t, y: (t - y) * slope(y), working, slips, roundings=4)
        return replace(formula, wrong_sign=_("The sign is wrong: the miss is t − y, not y − t."))

    def hidden_delta(self, neuron: str, outputs: list[str], weights: list[str]) -> Formula:
        """Its values are the neuron's output, then each output's δ, the old weights, and their last changes."""
        count, slope = len(outputs), ACTIVATIONS[self.activation].slope

        def blame(*values: float) -> float:
            return _dot(values[:count], values[count : 2 * count])

        def too_early(z: float, *values: float) -> float:
            deltas, last = values[:count], values[2 * count :] or [0] * count
            changes = [self.rate * d * z + self.momentum * change for d, change in zip(deltas, last, strict=True)]
            return (blame(*values) + _dot(deltas, changes)) * slope(z)

        slips = {
            self._no_slope(neuron): lambda z, *values: blame(*values),
            _("A new weight is used. δ flows back along the old weights, and they all change afterwards."): too_early,
            _("The weight is left out. δ is multiplied by each wire that it flows back along."): (
                lambda z, *values: sum(values[:count]) * slope(z)
            ),
        }
        deltas = ["δ" + output for output in outputs]
        total = " + ".join(f"{{{1 + index}}}·{{{1 + count + index}}}" for index in range(count))
        shape = f"({total})·" if count > 1 else f"{total}·"
        shape += SLOPES[self.activation]
        return _formula(
            self._now(neuron, *deltas) + self._before(*weights) + self._last_changes(*weights),
            lambda z, *values: blame(*values) * slope(z),
            f"{shape.format(neuron, *deltas, *weights)} = {shape}",
            slips,
            roundings=2 * count,
        )

    def change(self, weight: str, neuron: str, source: str | None) -> Formula:
        """A bias has no `source`, since its input is always 1."""
        alpha, mu, factors = self.rate, self.momentum, ["δ" + neuron, source] if source else ["δ" + neuron]
        count = len(factors)
        symbols, numbers = "·".join(["α", *factors]), "·".join([operand(alpha), "{0}", "{1}"][: count + 1])
        if last := self._last_changes(weight):
            symbols, numbers = f"{symbols} + μ·Δ{weight}′", f"{numbers} + {operand(mu)}·{{{count}}}"

        def scaled(rate: float, momentum: float) -> Compute:
            return lambda *values: rate * math.prod(values[:count]) + momentum * sum(values[count:])

        sign = _("The sign of the change is wrong. With δ from t − y, the change is +α·δ·input.")
        slips = {
            _("The learning rate α is left out."): scaled(1, mu),
            _("The momentum is left out: add μ times this weight's last change."): scaled(alpha, 0),
            sign: scaled(-alpha, mu),
        }
        formula = _formula(self._now(*factors) + last, scaled(alpha, mu), f"{symbols} = {numbers}", slips, roundings=2)
        return replace(formula, wrong_sign=sign)

    def new_weight(self, weight: str) -> Formula:
        slips = {
            _("The sign of the change is wrong. It is added to the old weight, not subtracted."): lambda w, d: w - d,
            _("The old weight is left out."): lambda w, d: d,
        }
        return _formula(self._before(weight) + self._now("Δ" + weight), lambda w, d: w + d, "{0} + {1}", slips)

    @property
    def _other(self) -> str:
        return "bipolar" if self.activation == "sigmoid" else "sigmoid"

    def _no_slope(self, neuron: str) -> str:
        slope = SLOPES[self.activation].format(neuron[0])
        return _("The derivative is left out: multiply by {slope}.").format(slope=slope)

    def _last_changes(self, *weights: str) -> tuple[Place, ...]:
        return self._before(*("Δ" + weight for weight in weights)) if self.momentum and self.row > 1 else ()

    def _now(self, *names: str) -> tuple[Place, ...]:
        return tuple((self.row, name) for name in names)

    def _before(self, *names: str) -> tuple[Place, ...]:
        return tuple((self.row - 1, name) for name in names)


def _dot(first: Iterable[float], second: Iterable[float]) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))


def _formula(
    uses: tuple[Place, ...], compute: Compute, working: str, slips: Mapping[str, Compute], roundings: int | None = None
) -> Formula:
    def on_floats(function: Compute) -> Callable[..., Number]:
        return lambda *values: float(function(*(float(max(-LARGEST, min(LARGEST, value))) for value in values)))

    wrong = {slip: on_floats(result) for slip, result in slips.items()}
    return Formula(uses, on_floats(compute), filled_in(working), wrong, roundings)
