"""How many bytes each kind of heavy work takes at its peak. These are measured figures, rounded up."""

import sys

from nnviz.tables.formats import Format, format_of
from nnviz.tables.formats.workbook import CELL_COST
from nnviz.tables.table import Table

FOR_LARGEST_FILE = 100_000_000
WORKING_SPACE = 30_000_000
REPORT = 50_000_000
REPORT_LIBRARIES = 45_000_000  # loaded for the first report, and kept
DISTANCES = 45_000_000  # between all rows of the sample, for the silhouette and the other indices
FIGURE = 30_000_000
NEW_COLUMNS = 3  # cluster, unit and distance


def to_read(data: bytes) -> int:
    """A packed file can hold the largest table allowed in very few bytes."""
    return min(FOR_LARGEST_FILE, WORKING_SPACE + len(data) * format_of(data).read_cost)


def to_map(rows: int, inputs: int, units: int) -> int:
    return DISTANCES + rows * (40 * inputs + 20) + 100 * units * inputs


def to_write(table: Table, written: Format) -> int:
    rows, columns = table.frame.shape
    per_cell = written.write_cost + (CELL_COST if table.reading.sheet else 0)
    return min(FOR_LARGEST_FILE, WORKING_SPACE + rows * (columns + NEW_COLUMNS) * per_cell)


def to_report() -> int:
    return REPORT + (0 if "nnviz.reports.painting" in sys.modules else REPORT_LIBRARIES)


def to_open_map(data: bytes) -> int:
    return WORKING_SPACE + 10 * len(data)
