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
