"""A table with three plain kinds of customer."""

import numpy as np
import pandas as pd

KINDS = {"saver": (90, 15, 150), "spender": (85, 85, 100), "student": (20, 50, 50)}  # income, spending, rows


def customers(seed=0):
    rng = np.random.default_rng(seed)
    parts = [
        pd.DataFrame({"income": rng.normal(income, 4, rows), "spending": rng.normal(spending, 4, rows), "class": kind})
        for kind, (income, spending, rows) in KINDS.items()
    ]
    frame = pd.concat(parts).round(1).sample(frac=1, random_state=seed).reset_index(drop=True)
    frame.insert(0, "id", [f"{number:05}" for number in range(len(frame))])
    return frame
