"""How each cell of a memory's table is worked out, and what the usual slips would give."""

from collections.abc import Sequence

import numpy as np

from nnviz.i18n import _
from nnviz.learn.exact import operand, written
from nnviz.learn.memory import energy, output
from nnviz.worked.sheet import Formula, Number, Place

LARGEST = 1e15  # A student may type any number, and a product of huge ones would overflow.


def weight(uses: tuple[Place, ...], is_recoded: bool) -> Formula:
    """The first pattern has no weight so far to add to."""

    def coded(value: Number) -> Number:
        return 2 * value - 1 if is_recoded else value

    slips = {
        _("The binary pattern is used as it is. Turn each 0 into −1 first."): lambda s, t, w=0: w + s * t,
        _("The earlier patterns are left out. Add the product to the weight so far."): lambda s, t, w=0: (
            coded(s) * coded(t)
        ),
    }
    return Formula(
        uses,
        lambda s, t, w=0: w + coded(s) * coded(t),
        lambda s, t, w=0: f"{written(w)} + {_products([coded(s)], [coded(t)])}",
        slips,
    )


def diagonal(patterns: int) -> Formula:
    slips = {_("No neuron is wired to itself, so the diagonal stays 0."): lambda: patterns}
    return Formula((), lambda: 0, lambda: "", slips, roundings=1)


def net_input(sources: Sequence[Place], weights: Sequence[Place]) -> Formula:
    count = len(sources)
    return Formula(
        (*sources, *weights),
        lambda *values: _dot(values[:count], values[count:]),
        lambda *values: _products(values[:count], values[count:]),
        roundings=1,
    )


def hopfield_input(
    now: Sequence[Place], before: Sequence[Place], weights: Sequence[Place], cue: Place, external: bool
) -> Formula:
    """Its values are the neuron's part of the cue, its weights, the state now, and the state when the pass began."""
    count = len(now)

    def total(values: Sequence[Number], with_cue: bool = external, stale: bool = False) -> Number:
        x, *rest = values
        return x * with_cue + _dot(rest[-count:] if stale else rest[count : 2 * count], rest[:count])

    def working(x: Number, *rest: Number) -> str:
        return f"{written(x)} + " * external + _products(rest[count : 2 * count], rest[:count])

    left_out = _("The external input is left out: add this neuron's part of the cue.")
    slips = {
        _("Old values are used. Each neuron sees the changes made before its turn."): (
            lambda *values: total(values, stale=True)
        ),
        left_out if external else _("The cue is added, but this problem has no external input."): (
            lambda *values: total(values, with_cue=not external)
        ),
    }
    return Formula((cue, *weights, *now, *before), lambda *values: total(values), working, slips, roundings=1)


def activation(net: Place, before: Place | None, off: int, tie: str, is_tied: bool) -> Formula:
    """With no value `before`, the neuron starts at 0."""

    def fired(u: Number, y: Number = 0) -> Number:
        return output(u, y, off, tie)

    def working(u: Number, y: Number = 0) -> str:
        return _("its old value, since u = 0") if u == 0 and tie == "keep" and before else f"f({written(u)})"

    tied = _("A net input of 0 is handled in another way than the problem says.")
    slips = {
        _("That is the net input itself. The neuron only fires or doesn't."): lambda u, y=0: u or fired(u, y),
        _("In this problem a neuron that doesn't fire gives {off}.").format(off=written(off)): (
            lambda u, y=0: -1 - off if u < 0 else fired(u, y)
        ),
        tied: lambda u, y=0: fired(u, y) if u else int(not fired(u, y)),
    }
    return Formula((net, before) if before else (net,), fired, working, slips, wrong_sign=tied * is_tied)


def total_energy(state: Sequence[Place], cue: Sequence[Place], weights: Sequence[Place], external: bool) -> Formula:
    count = len(state)

    def parts(values: Sequence[Number]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        numbers = np.array([max(-LARGEST, min(LARGEST, value)) for value in values], float)
        return numbers[2 * count :].reshape(count, count), numbers[:count], numbers[count : 2 * count] * external

    def unhalved(*values: Number) -> float:
        matrix, y, outside = parts(values)
        return energy(2 * matrix, y, outside)

    return Formula(
        (*state, *cue, *weights),
        lambda *values: energy(*parts(values)),
        lambda *values: energy_working(*parts(values)),
        {_("The ½ is left out, so every wire is counted twice."): unhalved},
        roundings=1,
    )


def energy_working(weights: np.ndarray, y: np.ndarray, outside: np.ndarray) -> str:
    inner = f"−½·({_products(y.tolist(), (y @ weights).tolist())})"
    if not outside.any():
        return f"−½·Σ yⱼ·(Σ yᵢ·wᵢⱼ) = {inner}"
    return f"−½·Σ yⱼ·(Σ yᵢ·wᵢⱼ) − Σ xⱼ·yⱼ = {inner} − {operand(float(outside @ y))}"


def _dot(first: Sequence[Number], second: Sequence[Number]) -> Number:
    return sum(a * b for a, b in zip(first, second, strict=True))


def _products(first: Sequence[Number], second: Sequence[Number]) -> str:
    return " + ".join(f"{operand(a)}·{operand(b)}" for a, b in zip(first, second, strict=True))
