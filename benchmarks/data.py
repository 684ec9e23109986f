"""The tables that are timed. Each call gives the same one."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv


def blobs(rows: int, columns: int) -> np.ndarray:
    """Eight round groups, with every column from 0 to 1."""
    rng = np.random.default_rng(0)
    data = rng.normal(size=(rows, columns))
    data += rng.normal(0, 3, (8, columns))[rng.integers(8, size=rows)]
    data -= data.min(axis=0)
    data /= data.max(axis=0)
    return data


def digits(rows: int, columns: int) -> np.ndarray:
    from sklearn.datasets import load_digits

    return load_digits().data[:rows, :columns] / 16


def uniform(rows: int, columns: int) -> np.ndarray:
    return np.random.default_rng(0).random((rows, columns))


def with_blanks(data: np.ndarray, share: float = 0.05) -> np.ndarray:
    return np.where(np.random.default_rng(1).random(data.shape) < share, np.nan, data)


def write_csv(path: Path, data: np.ndarray, style: str = "") -> None:
    """Values from 0 to 1 as numbers such as 51.274, or as the style asks."""
    values = (data * 9).round() if style == "one digit" else (data * 100).round(3)
    values = with_blanks(values) if style == "blanks" else values
    columns = {f"x{index}": pa.array(column, from_pandas=True) for index, column in enumerate(values.T)}
    if style == "names":
        columns = {"name": pa.array([f"Shop {row}" for row in range(len(data))]), **columns}
    pyarrow.csv.write_csv(pa.table(columns), path)
    if style == "decimal commas":
        path.write_bytes(path.read_bytes().translate(bytes.maketrans(b",.", b";,")))
