"""Shape a table after reading it. Each function returns a new table, with what was done added to its `steps`."""

from nnviz.tables.reshape.columns import choose_columns
from nnviz.tables.reshape.repeats import Repeats, find_repeats
from nnviz.tables.reshape.roll_up import one_row_per
from nnviz.tables.reshape.rows import keep_rows
from nnviz.tables.reshape.step import ShapingStep

__all__ = ["Repeats", "ShapingStep", "choose_columns", "find_repeats", "keep_rows", "one_row_per"]
