"""Categories as people type them, where "Male", "male" and "male." are one answer."""

import unicodedata

import numpy as np
import pandas as pd

SHORT_CODE = 2  # In a code this short, such as the genotypes AA and Aa, letter case can carry the meaning.


def plain_spelling(value: object) -> str:
    text = " ".join(unicodedata.normalize("NFKC", str(value)).split()).removesuffix(".0")
    return text if len(text) <= SHORT_CODE else text.casefold().removesuffix(".")


def plainly_spelt(column: pd.Series) -> pd.Series:
    """The column in plain spellings. Each distinct value is spelt once, and comparing the result is quick."""
    codes, values = pd.factorize(column)
    plain_codes, spellings = pd.factorize(np.array(list(map(plain_spelling, values)), dtype=object))
    return pd.Series(pd.Categorical.from_codes(np.append(plain_codes, -1)[codes], spellings))


def category_codes(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Each row's category, or −1 for a blank; and each category's commonest spelling, the commonest category first."""
    codes, values = pd.factorize(column, sort=True)
    counts = np.bincount(codes[codes >= 0], minlength=len(values))
    spellings = pd.DataFrame({"count": counts, "plain": list(map(plain_spelling, values))})
    alike = spellings.groupby("plain")["count"]
    order = alike.sum().sort_values(ascending=False, kind="stable").index
    names = [str(value).removesuffix(".0") for value in values[alike.idxmax()[order].to_numpy(dtype=int)]]
    return np.append(order.get_indexer(spellings["plain"]), -1)[codes], names


def are_unrelated(indicators: np.ndarray, column_of: np.ndarray) -> bool:
    """Pearson's χ² test on every pair of category columns, given as rows × values of 0/1 and each value's column."""
    shares = np.nanmean(indicators, axis=0)
    deviations = np.nan_to_num(indicators - shares) / np.sqrt(shares.clip(1e-12))
    across = column_of[:, None] < column_of
    chi_squared = ((deviations.T @ deviations)[across] ** 2).sum() / len(indicators)
    spare = np.bincount(column_of) - 1
    freedom = (spare.sum() ** 2 - (spare**2).sum()) / 2
    # Chance passes this bound, about four standard deviations up, in well under one table in a hundred.
    return bool(freedom and chi_squared < freedom + 4 * np.sqrt(2 * freedom) + 2)
