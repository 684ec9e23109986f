"""Workbooks of Excel 97 to 2003."""

import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from nnviz.tables.formats import workbook
from nnviz.tables.formats.entry import FileCorrections, Format
from nnviz.tables.formats.number_formats import NumberFormat
from nnviz.tables.grid import Grid
from nnviz.tables.limits import Limits
from nnviz.tables.table import Reading

_OWN_FORMATS = 164  # Excel's own formats have the numbers below this


def read(data: bytes, choices: FileCorrections, limits: Limits) -> tuple[Grid, Reading]:
    with workbook.damage_explained(), workbook.open_workbook(data) as book:
        name = workbook.choose_sheet(book, choices.sheet, partial(workbook.count_filled, book))
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        return workbook.read_sheet("xls", book, sheet, sheet.merged_cell_ranges, partial(_formats, data, name), limits)


def _formats(data: bytes, name: str, wanted: workbook.Wanted) -> Iterator[tuple[int, int, NumberFormat]]:
    """Calamine gives no number formats. xlrd does, but is slower, so it reads the cells only if one may be wanted."""
    import xlrd

    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True, "ignore_workbook_corruption": True}
    # It is also the stricter of the two, and fails in many ways on a file whose values can still be read.
    with suppress(Exception), xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options) as book:
        keys = {style.xf_index: style.format_key for style in book.xf_list if not style.is_style}
        codes = {style: key if key < _OWN_FORMATS else book.format_map[key].format_str for style, key in keys.items()}
        if codes := {style: code for style, code in codes.items() if code != "General" and wanted(code)}:
            for row, cells in enumerate(book.sheet_by_name(name).get_rows()):
                yield from ((row, at, codes[cell.xf_index]) for at, cell in enumerate(cells) if cell.xf_index in codes)


FORMAT = Format("xls", "xls", "Excel 97", lambda data: data.startswith(workbook.OLD_OFFICE), read, workbook.READ_COST)
