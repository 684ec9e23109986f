"""Time the steps around the map, on tables of two lengths. Ten times the rows may take twelve times as long."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import nnviz
from benchmarks.data import blobs
from benchmarks.measure import print_header, print_row, timed, verdict
from nnviz.tables.table import Table

ROWS, COLUMNS, GROWTH_GOAL = (10_000, 100_000), 20, 12
WORKS: dict[str, Callable[[Table], object]] = {
    "Keep rows": lambda table: nnviz.keep_rows(table, "x0", low=table.frame["x0"].iloc[0]),
    "One row for each name": lambda table: nnviz.one_row_per(table, "shop"),
    "Clusters": lambda table: nnviz.find_clusters(table).labels,
    "Clusters and verdict": lambda table: nnviz.find_clusters(table).trust,
    "Clusters and indices": lambda table: nnviz.find_clusters(table).indices,
}


def table_of(rows: int) -> Table:
    shops = [f"Shop {number}" for number in np.arange(rows) % (rows // 10)]
    return nnviz.read_table(pd.DataFrame(blobs(rows, COLUMNS)).add_prefix("x").assign(shop=shops))


def main(only: str = "") -> None:
    short, long = map(table_of, ROWS)
    print_header("Work", *(f"{rows:,} × {COLUMNS}, s" for rows in ROWS), "10× the rows")
    for name, work in WORKS.items():
        if only in name:
            work(short)
            few, many = timed(lambda work=work: work(short), lambda work=work: work(long))
            growth = verdict(f"{many / few:.1f}×, goal {GROWTH_GOAL}×", many <= GROWTH_GOAL * few)
            print_row(name, f"{few:.2g}", f"{many:.2g}", growth)
