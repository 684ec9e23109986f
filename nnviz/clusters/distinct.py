"""A table's distinct rows, in an order that their values alone decide.

Everything is learned from these, so sorting the rows, moving the columns or repeating rows changes nothing.
"""

import numpy as np
import pandas as pd

from nnviz.clusters.categories import plainly_spelt

CROWDED = 0.25  # Where the rows take this share of all possible combinations of values, they repeat by chance.


def column_order(frame: pd.DataFrame) -> list[str]:
    """Columns of numbers by their range, so that an array needs no names; ties and categories by name."""
    numbers = {name: column for name, column in frame.items() if pd.api.types.is_numeric_dtype(column)}
    ranges = {name: (column.min(), column.max()) for name, column in numbers.items() if column.notna().any()}
    return sorted(frame, key=lambda name: (*ranges.get(name, (np.inf, np.inf)), name))


def distinct_rows(frame: pd.DataFrame, most: int) -> np.ndarray:
    """The positions of at most `most` distinct rows. They come as if shuffled, so the first few are a fair sample.

    In a table as coarse as three yes/no answers, how often a row occurs is all there is to learn. Its copies stay.
    """
    hashes = np.zeros(len(frame), np.uint64)
    for _name, column in frame.items():
        hashes = pd.util.hash_array(hashes ^ _bits(column))
    order = hashes.argsort()
    starts = np.flatnonzero(np.append(True, np.diff(hashes[order]) != 0))
    rows = order[starts]
    if len(rows) < len(frame) and _is_crowded(frame.iloc[rows[:most]]):
        copies = np.diff(starts, append=len(frame))
        rows = np.random.default_rng(0).permutation(rows.repeat(copies // np.gcd.reduce(copies)))
    return rows[:most]


def _bits(column: pd.Series) -> np.ndarray:
    """Equal values get equal bits: 3 and 3.0, 0 and −0, "Male" and "male"."""
    if pd.api.types.is_numeric_dtype(column):
        return np.nan_to_num(column.to_numpy(float, na_value=np.nan) + 0.0, copy=False, nan=np.inf).view(np.uint64)
    return pd.util.hash_pandas_object(plainly_spelt(column), index=False).to_numpy()


def _is_crowded(distinct: pd.DataFrame) -> bool:
    chance_of_a_match = np.prod(
        [(column.value_counts(normalize=True) ** 2).sum() for _name, column in distinct.items()]
    )
    return bool(len(distinct) * chance_of_a_match > CROWDED)
