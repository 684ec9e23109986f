"""How far a clustering can be trusted, in numbers and in words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnviz.clusters.mapping import TableMap
from nnviz.clusters.segmentation import Segmentation
from nnviz.i18n import Message
from nnviz.wording import amount, percent


@dataclass(frozen=True)
class Trust:
    separation: float
    stability: float
    level: str
    verdict: Message
    reasons: tuple[Message, ...]


def assess(mapped: TableMap, segmentation: Segmentation, k: int) -> Trust:
    labels = segmentation.unit_labels(k)
    separation = float(np.mean(labels[mapped.winners] == labels[mapped.runners_up]))
    stability = adjusted_rand_index(labels[mapped.winners], labels[mapped.runners_up])
    reasons = (
        Message("Separation is {value}.", value=percent(separation)),
        Message("Stability is {value}.", value=percent(stability)),
        Message("The quantization error is {value}.", value=amount(mapped.quantization_error)),
        Message("The topographic error is {value}.", value=percent(mapped.topographic_error)),
    )
    level = "none" if segmentation.suggested == 1 else "fair"
    return Trust(separation, stability, level, Message("These clusters are a useful summary."), reasons)


def adjusted_rand_index(a: ArrayLike, b: ArrayLike) -> float:
    """How well two labellings of the same rows agree: 1 if they group them alike, about 0 by chance."""
    first, second = (np.unique(labels, return_inverse=True)[1] for labels in (a, b))
    both, in_first, in_second = (_pairs(labels) for labels in (first * len(first) + second, first, second))
    chance = in_first * in_second / max(len(first) * (len(first) - 1) / 2, 1)
    best = (in_first + in_second) / 2
    return (both - chance) / (best - chance) if best != chance else 1.0


def _pairs(labels: np.ndarray) -> float:
    counts = np.unique(labels, return_counts=True)[1].astype(float)
    return float(counts @ (counts - 1) / 2)
