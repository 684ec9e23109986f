"""How many bytes each kind of heavy work takes at its peak. These are measured figures, rounded up."""

from nnviz.tables.formats import Format, format_of
from nnviz.tables.formats.workbook import CELL_COST
from nnviz.tables.table import Table

FOR_LARGEST_FILE = 100_000_000
WORKING_SPACE = 30_000_000
REPORT = 65_000_000  # The first also imports 30 MB of libraries, which fit into the room kept for the lessons.
FIGURE = 30_000_000
NEW_COLUMNS = 3  # cluster, unit and distance


def to_read(data: bytes) -> int:
    """A packed file can hold the largest table allowed in very few bytes."""
    return min(FOR_LARGEST_FILE, WORKING_SPACE + len(data) * format_of(data).read_cost)


def to_map(rows: int, inputs: int, units: int) -> int:
    return 2 * WORKING_SPACE + rows * (40 * inputs + 20) + 100 * units * inputs


def to_write(table: Table, written: Format) -> int:
    rows, columns = table.frame.shape
    per_cell = written.write_cost + (CELL_COST if table.reading.sheet else 0)
    return min(FOR_LARGEST_FILE, WORKING_SPACE + rows * (columns + NEW_COLUMNS) * per_cell)


def to_open_map(data: bytes) -> int:
    return WORKING_SPACE + 10 * len(data)
