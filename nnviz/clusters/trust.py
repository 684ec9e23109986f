"""How far a clustering can be trusted, in numbers and in words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnviz.clusters.links import Links
from nnviz.clusters.mapping import TrainedMap
from nnviz.clusters.segmentation import Segmentation
from nnviz.clusters.valleys import find_valley
from nnviz.i18n import Message
from nnviz.som.threads import single_threaded_blas
from nnviz.wording import Amount, percent

ROWS_FOR_SPREAD = 1_000
WELL_SEPARATED, SEPARATED = 0.7, 0.3
VERY_STABLE, STABLE = 0.85, 0.6
FEW_TOPOGRAPHIC_ERRORS = 0.15


@dataclass(frozen=True)
class Trust:
    """`separation` and `stability` run from 0 to 1. `level` is "high", "fair", "low", or "none" for no groups."""

    separation: float
    stability: float
    level: str
    verdict: Message
    reasons: tuple[Message, ...]  # on separation, stability, QE and TE


def assess(mapped: TrainedMap, segmentation: Segmentation, k: int) -> Trust:
    links = segmentation.links
    clusters = segmentation.unit_labels(k)[links.units] - 1
    if k == 1:
        separation, stability = 0.0, 1.0
        reasons = (
            Message("A single cluster has no border, so there is no separation to measure."),
            Message("A single cluster always holds the same rows, so there is no stability to measure."),
        )
    else:
        with single_threaded_blas():
            separation, stability = _separation(links, clusters), _stability(segmentation, clusters)
        reasons = _on_separation(separation), _on_stability(stability)
    level, verdict = _judge(separation, stability, k, segmentation.suggested)
    return Trust(separation, stability, level, verdict, (*reasons, _on_fit(mapped), _on_order(mapped, links)))


def adjusted_rand_index(a: ArrayLike, b: ArrayLike) -> float:
    """How well two labellings of the same rows agree: 1 if they group them alike, about 0 by chance."""
    first, second = (np.unique(labels, return_inverse=True)[1] for labels in (a, b))
    both, in_first, in_second = (_pairs(labels) for labels in (first * len(first) + second, first, second))
    chance = in_first * in_second / max(len(first) * (len(first) - 1) / 2, 1)
    best = (in_first + in_second) / 2
    return (both - chance) / (best - chance) if best != chance else 1.0


def _pairs(labels: np.ndarray) -> float:
    """How many pairs of rows share a label."""
    counts = np.unique(labels, return_counts=True)[1].astype(float)
    return float(counts @ (counts - 1) / 2)


def _separation(links: Links, clusters: np.ndarray) -> float:
    """The depth of the valley between each cluster and the one it is most linked to, averaged over rows. A gap is 1."""
    of_row = clusters[links.node_of_row]
    ends, strengths = links.between(clusters)
    touching = (ends[0] != ends[1]) & (strengths >= links.gap_strength)
    depths = np.full(clusters.max() + 1, np.nan)
    for pair in ends.T[touching][np.argsort(-strengths[touching], kind="stable")]:
        if (unmeasured := pair[np.isnan(depths[pair])]).size:
            first, second = (links.rows[of_row == cluster] for cluster in pair)
            valley = find_valley(first, second, len(of_row))
            depths[unmeasured] = valley.depth if valley else 0
    return float(np.nan_to_num(depths, nan=1)[of_row].mean())


def _stability(segmentation: Segmentation, clusters: np.ndarray) -> float:
    """Cut the maps of random parts of the rows into as many clusters, and compare all rows' labels."""
    labels, count = clusters[segmentation.links.node_of_row], int(clusters.max()) + 1
    others = (again.unit_labels(min(count, again.most))[winners] for again, winners in segmentation.resampled)
    return max(0.0, float(np.mean([adjusted_rand_index(labels, other) for other in others])))


def _judge(separation: float, stability: float, k: int, suggested: int) -> tuple[str, Message]:
    if suggested == 1 == k:
        return "none", Message("No gap or thin stretch divides these rows. You can still cut them into segments.")
    if suggested == 1:
        return "none", Message("These segments are handy slices of one cloud of rows, not natural groups.")
    if k == 1:
        return "low", Message("One cluster hides the groups that these rows have.")
    if separation >= WELL_SEPARATED and stability >= VERY_STABLE:
        return "high", Message("You can rely on these clusters: they are distinct, and other samples find them again.")
    if stability < STABLE:
        return "low", Message("Treat these clusters as a sketch: other samples of the rows are divided differently.")
    if separation < SEPARATED:
        return "low", Message("These clusters run into each other, so treat them as segments, not natural groups.")
    return "fair", Message("These clusters are a fair summary, but rows near a border could belong to either side.")


def _on_separation(separation: float) -> Message:
    value = percent(separation)
    if separation >= WELL_SEPARATED:
        return Message("Separation is {value}: few rows lie between a cluster and its closest neighbour.", value=value)
    if separation >= SEPARATED:
        return Message(
            "Separation is {value}: the rows thin out between clusters, but the clusters touch.", value=value
        )
    return Message("Separation is {value}: rows are about as dense at the borders as inside the clusters.", value=value)


def _on_stability(stability: float) -> Message:
    value = percent(stability)
    if stability >= VERY_STABLE:
        return Message(
            "Stability is {value}: maps of random parts of the table give much the same clusters.", value=value
        )
    if stability >= STABLE:
        return Message("Stability is {value}: maps of random parts of the table move some of the borders.", value=value)
    return Message("Stability is {value}: maps of random parts of the table give other clusters.", value=value)


def _on_fit(mapped: TrainedMap) -> Message:
    """QE means little alone, so it is set against the error of a map with a single unit."""
    rows = mapped.data[:: len(mapped.data) // ROWS_FOR_SPREAD + 1]
    centre = np.average(mapped.weights, axis=0, weights=mapped.hits)
    return Message(
        "The quantization error is {value}: on average a row lies this far from its unit, against {spread} from "
        "the middle of the table.",
        value=Amount(round(mapped.quantization_error, 9), 2),
        spread=Amount(round(float(np.sqrt(np.nansum((rows - centre) ** 2, axis=1)).mean()), 9), 2),
    )


def _on_order(mapped: TrainedMap, links: Links) -> Message:
    value = percent(mapped.topographic_error)
    if mapped.topographic_error <= FEW_TOPOGRAPHIC_ERRORS:
        return Message("The topographic error is {value}: similar rows lie close together on the map.", value=value)
    if links.on_a_line or _has_few_distinct_rows(mapped):
        return Message(
            "The topographic error is {value}, which does no harm: these rows vary in too few ways to fill a flat map, "
            "so many units are nearly alike.",
            value=value,
        )
    return Message(
        "The topographic error is {value}: the map folds to fit these rows, so similar rows can lie far apart on it.",
        value=value,
    )


def _has_few_distinct_rows(mapped: TrainedMap) -> bool:
    """Copies of a row share their winner and their distance to it."""
    rows = slice(None, None, len(mapped.data) // (10 * mapped.lattice.units) + 1)
    return (
        len(set(zip(mapped.winners[rows].tolist(), mapped.distances[rows].tolist(), strict=True)))
        < mapped.lattice.units
    )
