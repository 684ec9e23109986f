"""Which of the rows above the data make the header, and the names that they give."""

import numpy as np

from nnviz.tables.grid import Grid, Row
from nnviz.tables.rows import Top

_NO_UNIT = ("-", "–", "unit", "units", "satuan")


def header_above(top: Top, rows_of_names: list[int]) -> range:
    """The last row of names that spans the table, and the rows above it that group its columns."""
    last = next((row for row in reversed(rows_of_names) if _spans_the_table(top, row)), None)
    if last is None:
        return range(0)
    first = last
    while first > 0 and _groups_the_row_below(top, first - 1, last):
        first -= 1
    # A corner cell merged down the whole header is stored in its top row.
    if 0 < first < last and top.filled[first - 1, top.stub] and not top.filled[first : last + 1, top.stub].any():
        first -= 1
    return range(first, last + 1)


def _spans_the_table(top: Top, row: int) -> bool:
    if top.is_remark(row) and not top.is_complete(row) and not top.has_units(row):
        return False
    return bool(top.length - 1 <= top.lengths[row] or top.counts[row] > max(2, top.used.sum() / 2))


def _groups_the_row_below(top: Top, row: int, last: int) -> bool:
    if top.lengths[row] != top.lengths[last] or not top.filled[row, top.stub + 1 :].any() or top.is_remark(row):
        return False
    below = row + 1
    needs_more = top.has_years(below) or top.has_steps(below) or top.has_units(below)
    # Above names that are already whole, only another full row belongs to the header.
    is_whole = top.is_complete(below) and top.filled[below, top.stub] and not needs_more
    return not is_whole or bool(top.is_complete(row) and top.used.sum() > 2)


def column_names(grid: Grid, top: Top, header: range) -> list[str]:
    """A name for each column of the grid, such as "People | men", or "" where the header gives none."""
    rows = grid.rows(header.start, len(header))
    if len(rows) == 1:
        rows = [_aligned(top, rows[0], int(top.lengths[header[0]]))]
    elif rows and top.has_units(header[-1]):
        rows[-1] = [None if (cell or "").lower() in _NO_UNIT else cell for cell in rows[-1]]
    parts: list[list[str]] = [[] for _column in range(grid.text.num_columns)]
    starts = np.zeros(len(parts), dtype=bool)
    for depth, row in enumerate(rows):
        # A lone title over all the numbers says nothing about any one of them.
        if depth < len(rows) - 1 and sum(map(bool, row)) == 1 and row[top.numeric.argmax()] and any(rows[-1][2:]):
            continue
        spanning = ""
        for column, cell in enumerate(row):
            has_name_below = any(lower[column] for lower in rows[depth + 1 :])
            spanning = cell or (spanning if has_name_below and not starts[column] else "")
            if cell and has_name_below:
                starts[column] = True
            if spanning and spanning not in parts[column]:
                parts[column].append(spanning)
            spanning = spanning if has_name_below else ""
    return [" ".join(" | ".join(part).split()) for part in parts]


def _aligned(top: Top, row: Row, length: int) -> Row:
    if row[0] == "#" and length == top.length + 1:  # a header written as a comment
        return [*row[1:], None]
    if length == top.length - 1 and top.used[top.length - 1]:  # R doesn't name its row names
        return [None, *row[:-1]]
    return [row[0].removeprefix("# "), *row[1:]] if row[0] and not row[0].startswith("# of") else row
