"""LibreOffice's workbooks. Calamine gives their values; merged cells and percentages are looked up in the XML."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import product

from nnviz.tables.formats import workbook
from nnviz.tables.formats.entry import FileCorrections, Format
from nnviz.tables.formats.number_formats import NumberFormat
from nnviz.tables.grid import Grid
from nnviz.tables.limits import LOCAL, Limits
from nnviz.tables.table import Reading

_SHEET = re.compile(rb"(<table:table(?:\s[^>]*)?>)((?<=/>)|.*?(?=</table:table>))", re.DOTALL)
_ROW_OR_CELL = re.compile(rb"<table:(table-row|table-cell|covered-table-cell)(?=[\s/>])([^>]*)>(?:\s*<text:p>([^<]*))?")


def read(data: bytes, choices: FileCorrections, limits: Limits) -> tuple[Grid, Reading]:
    with workbook.damage_explained():
        archive = workbook.open_archive(data, limits)
        content = archive.read("content.xml")
        with workbook.open_workbook(_with_only(archive, content, None)) as outline:
            sheets = dict(zip(outline.sheet_names, _SHEET.finditer(content), strict=False))
            name = workbook.choose_sheet(outline, choices.sheet, lambda name: sheets[name][2].count(b"office:value-"))
        merges, widest = [], 0
        for rows, columns, attributes, _shown in _filled_cells(sheets[name][2]):
            widest = max(widest, columns.stop)
            limits.check_shape(rows.stop, widest, workbook=True)  # a few bytes can repeat a cell a million times
            if (height := _count(b"rows-spanned", attributes)) > 1:
                merges.append(((rows.start, columns.start), (rows.start + height - 1, columns.start)))
        with workbook.open_workbook(_with_only(archive, content, sheets[name].start())) as book:
            formats = partial(_formats, data, slice(*sheets[name].span(2)))
            return workbook.read_sheet(
                "ods", book, book.get_sheet_by_name(name, load_merged_cells=False), merges, formats, limits
            )


def _with_only(archive: zipfile.ZipFile, content: bytes, start: int | None) -> bytes:
    """The workbook with all sheets emptied but the one that starts there, since calamine unpacks them all at once."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in ("mimetype", "META-INF/manifest.xml"):
            copy.writestr(name, archive.read(name))
        copy.writestr("content.xml", _SHEET.sub(lambda sheet: sheet[0 if sheet.start() == start else 1], content))
    return file.getvalue()


def _filled_cells(sheet: bytes) -> Iterator[tuple[range, range, bytes, bytes]]:
    """The rows and columns that each cell is repeated over, its attributes, and the text that it shows."""
    rows = columns = range(0)
    for found in _ROW_OR_CELL.finditer(sheet):
        tag, attributes, shown = found.groups(b"")
        if tag == b"table-row":
            rows, columns = range(rows.stop, rows.stop + _count(b"-repeated", attributes)), range(0)
        else:
            columns = range(columns.stop, columns.stop + _count(b"-repeated", attributes))
            if b"value" in attributes:
                yield rows, columns, attributes, shown


def _count(name: bytes, attributes: bytes) -> int:
    found = name in attributes and re.search(name + rb"=[\"'](\d{1,18})", attributes)
    return int(found[1]) if found else 1


def _formats(data: bytes, sheet: slice, wanted: workbook.Wanted) -> Iterator[tuple[int, int, NumberFormat]]:
    """Percentages and leading zeros, as the cells show them."""
    content = workbook.open_archive(data, LOCAL).read("content.xml")[sheet]
    if not wanted("00") and b'"percentage"' not in content:
        return
    for rows, columns, attributes, shown in _filled_cells(content):
        if b'"percentage"' in attributes:
            decimals = re.search(rb"[.,](\d+)", shown)
            code = f"0.{'0' * len(decimals[1])}%" if decimals else "0%"
        elif b'"float"' in attributes and re.fullmatch(rb"0\d+", shown):
            code = "0" * len(shown)
        else:
            continue
        if wanted(code):
            yield from ((row, column, code) for row, column in product(rows, columns))


def _recognises(data: bytes) -> bool:
    return data.startswith(workbook.ZIP) and b"opendocument" in data[:200]


FORMAT = Format("ods", "ods", "OpenDocument", _recognises, read, workbook.READ_COST)
