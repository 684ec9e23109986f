"""Which units hold rows that are each other's nearest neighbours. Where no links cross, there is a gap."""

from dataclasses import dataclass

import numpy as np

from nnviz.clusters.sample import DISTANCES_PER_PIECE, sample_rows
from nnviz.som.threads import pieces

MOST_AXES = 20
FAINTEST_LINK = 1e-9
GAP = 0.01  # × neighbours²: about a tenth of the strength that crosses even the thinnest unbroken chain of rows.


@dataclass(frozen=True, eq=False, repr=False)
class Links:
    """A sample of a map's rows, and the links between the units that win them. Those units are the *nodes*."""

    rows: np.ndarray  # sampled rows × axes
    weights: np.ndarray  # all units × the same axes
    units: np.ndarray  # the unit of each node
    node_of_row: np.ndarray
    ends: np.ndarray  # 2 × links: nodes, the lower first. A node's link to itself stands for the pairs inside it.
    strengths: np.ndarray
    gap_strength: float  # Two groups of nodes with less than this between them don't touch.
    on_a_line: bool

    def between(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The ends and strengths of the links between groups, given each node's group."""
        return _summed(groups[self.ends], self.strengths)


def link_units(data: np.ndarray, weights: np.ndarray, winners: np.ndarray, rng: np.random.Generator) -> Links:
    """Link each sampled row to its nearest few, on the sample's leading axes."""
    chosen, rows = sample_rows(data, weights, winners, rng)
    centre = rows.mean(axis=0)
    variances, axes = principal_axes(rows - centre)
    axes = axes[:, :MOST_AXES] / (np.sqrt(variances[0]) or 1)
    rows, weights = (rows - centre) @ axes, (weights - centre) @ axes

    # Along a single line, chance leaves wide gaps, and the test for a valley misses nothing.
    on_a_line = bool(variances[1:].sum() <= 1e-4 * variances[0])
    count = min(_neighbor_count(len(rows)) * (3 if on_a_line else 1), len(rows) - 1)
    neighbors, distances = _nearest_rows(rows, count)
    # Lengths are judged against the usual ones at both ends, so sparse clusters hold together as well as dense ones.
    usual = distances.mean(axis=1) + 1e-12
    strengths = np.exp(-(distances**2) / (usual[:, None] * usual[neighbors])) + FAINTEST_LINK

    units, node_of_row = np.unique(winners[chosen], return_inverse=True)
    ends = np.stack([node_of_row.repeat(count), node_of_row[neighbors.ravel()]])
    gap_strength = 0 if on_a_line else GAP * count**2
    return Links(rows, weights, units, node_of_row, *_summed(ends, strengths.ravel()), gap_strength, on_a_line)


def principal_axes(centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The variances, largest first, and their directions as columns."""
    if centred.shape[1] > len(centred):
        _, lengths, directions = np.linalg.svd(centred, full_matrices=False)
        return lengths**2 / len(centred), directions.T
    variances, directions = np.linalg.eigh(centred.T @ centred / len(centred))
    return variances[::-1].clip(0), directions[:, ::-1]


def _neighbor_count(row_count: int) -> int:
    """Enough that chance seldom leaves a gap: 5 for up to 23 rows, 8 for 100, 16 for 1,000."""
    return max(5, min(8, row_count // 4), round(row_count**0.4))


def _nearest_rows(rows: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's nearest other rows, and how far they are: rows × count, twice."""
    lengths = (rows**2).sum(axis=1)
    left, right = np.column_stack([rows, np.ones(len(rows))]), np.vstack([-2 * rows.T, lengths])
    neighbors, scores = np.empty((len(rows), count), dtype=np.intp), np.empty((len(rows), count))
    for part in pieces(len(rows), DISTANCES_PER_PIECE // len(rows)):
        block = left[part] @ right
        np.fill_diagonal(block[:, part], np.inf)
        neighbors[part] = block.argpartition(count - 1, axis=1)[:, :count]
        scores[part] = np.take_along_axis(block, neighbors[part], axis=1)
    return neighbors, np.sqrt((scores + lengths[:, None]).clip(0))


def _summed(ends: np.ndarray, strengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One link for each pair of ends."""
    base = ends.max() + 1
    codes, index = np.unique(ends.min(axis=0) * base + ends.max(axis=0), return_inverse=True)
    return np.stack(np.divmod(codes, base)), np.bincount(index, strengths)
