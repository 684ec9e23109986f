"""How far a clustering can be trusted, in numbers and in words."""

from dataclasses import dataclass

import numpy as np

from nnviz.clusters.cuts import Cuts, one_thread
from nnviz.clusters.groups import may_hide_groups, separation_of
from nnviz.clusters.mapping import TrainedMap
from nnviz.clusters.sample import MOST_ROWS, NEIGHBOURS
from nnviz.i18n import Message
from nnviz.wording import Amount, percent

DISTINCT, STEADY, WEAK = 0.75, 0.85, 0.6  # separation, stability, and either
FEW_TOPOGRAPHIC_ERRORS = 0.15


@dataclass(frozen=True)
class Trust:
    """`separation` and `stability` run from 0 to 1. `level` is "high", "fair", "low", or "none" for no groups."""

    separation: float
    stability: float
    level: str
    verdict: Message
    reasons: tuple[Message, ...]  # on separation, stability, QE and TE


@one_thread()
def assess(mapped: TrainedMap, cuts: Cuts, count: int) -> Trust:
    if count == 1:
        separation, stability = 0.0, 1.0
        reasons = (
            Message("A single cluster has no border, so there is no separation to measure."),
            Message("A single cluster always holds the same rows, so there is no stability to measure."),
        )
    else:
        separation = separation_of(cuts.sample, cuts.labels_at(cuts.sample.chosen, count))
        stability = cuts.stability(count)
        reasons = _on_separation(separation), _on_stability(stability)
    level, verdict = (
        _judge(cuts, count, separation, stability) if cuts.natural else ("none", _on_segments(stability, count))
    )
    return Trust(separation, stability, level, verdict, (*reasons, _on_fit(mapped), _on_order(mapped, cuts)))


def _on_segments(stability: float, count: int) -> Message:
    if count == 1:
        return Message("No gap or thin stretch divides these rows. You can still cut them into segments.")
    if stability < WEAK:
        return Message("These segments are one of many ways to slice one cloud of rows, not natural groups.")
    return Message("These segments are handy slices of one cloud of rows, not natural groups.")


def _judge(cuts: Cuts, count: int, separation: float, stability: float) -> tuple[str, Message]:
    if count == 1:
        return "low", Message("One cluster hides the groups that these rows have.")
    if separation >= DISTINCT and stability >= STEADY:
        labels = cuts.labels_at(cuts.sample.chosen, count)
        if np.bincount(labels)[1:].min() < NEIGHBOURS:
            return "fair", Message("These clusters are distinct, but one of them has too few rows to be sure of.")
        if may_hide_groups(cuts.sample, labels):
            return "fair", Message("These clusters are distinct, but one of them may hold smaller groups. Try more.")
        return "high", Message("You can rely on these clusters: they are distinct, and other samples find them again.")
    if stability < WEAK:
        return "low", Message("Treat these clusters as a sketch: other samples of the rows are divided differently.")
    if separation < WEAK:
        return "low", Message("These clusters run into each other, so many rows could belong to either side.")
    return "fair", Message("These clusters are a fair summary, but rows near a border could belong to either side.")


def _on_separation(separation: float) -> Message:
    value = percent(separation)
    if separation >= DISTINCT:
        return Message("Separation is {value}: few rows lie between a cluster and its closest neighbour.", value=value)
    if separation >= WEAK:
        return Message(
            "Separation is {value}: the rows thin out between clusters, but the clusters touch.", value=value
        )
    return Message("Separation is {value}: many rows lie on the borders between clusters.", value=value)


def _on_stability(stability: float) -> Message:
    value = percent(stability)
    if stability >= STEADY:
        return Message("Stability is {value}: random parts of the table give much the same clusters.", value=value)
    if stability >= WEAK:
        return Message("Stability is {value}: random parts of the table move some of the borders.", value=value)
    return Message("Stability is {value}: random parts of the table give other clusters.", value=value)


def _on_fit(mapped: TrainedMap) -> Message:
    """QE means little alone, so it is set against the error of a map with a single unit."""
    rows = mapped.data[mapped.distinct[:MOST_ROWS]]
    centre = np.average(mapped.weights, axis=0, weights=mapped.hits)
    return Message(
        "The quantization error is {value}: on average a row lies this far from its unit, against {spread} from "
        "the middle of the table.",
        value=Amount(round(mapped.quantization_error, 9), 2),
        spread=Amount(round(float(np.sqrt(np.nansum((rows - centre) ** 2, axis=1)).mean()), 9), 2),
    )


def _on_order(mapped: TrainedMap, cuts: Cuts) -> Message:
    value = percent(mapped.topographic_error)
    if mapped.topographic_error <= FEW_TOPOGRAPHIC_ERRORS:
        return Message("The topographic error is {value}: similar rows lie close together on the map.", value=value)
    if cuts.sample.rows.shape[1] == 1 or cuts.sample.distinct_count < mapped.lattice.units:
        return Message(
            "The topographic error is {value}, which does no harm: these rows vary in too few ways to fill a flat map, "
            "so many units are nearly alike.",
            value=value,
        )
    return Message(
        "The topographic error is {value}: the map folds to fit these rows, so similar rows can lie far apart on it.",
        value=value,
    )
