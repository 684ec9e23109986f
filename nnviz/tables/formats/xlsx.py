"""Excel's workbooks.

Calamine reads the values. It gives no number formats and reserves memory for every cell up to the farthest, so both
are looked up in the sheet's XML.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.formats import workbook
from nnviz.tables.formats.entry import Export, FileCorrections, Format
from nnviz.tables.formats.number_formats import NumberFormat
from nnviz.tables.formats.xlsx_package import package
from nnviz.tables.formats.xlsx_rows import Cells, WrittenSheet, cells_of, column_number, text_array
from nnviz.tables.grid import Grid
from nnviz.tables.limits import HOSTED, LOCAL, MEGABYTE, Limits
from nnviz.tables.numbers import OTHER_MARK, matches
from nnviz.tables.table import Reading, Role, Table

_SHARED_TEXT, _SHORT_TEXT = "xl/sharedStrings.xml", 80  # The limit on cells already bounds short texts.
_STYLES = "xl/styles.xml"
_PLACE = rb"([A-Z]{1,3})(\d{1,9})"


def read(data: bytes, choices: FileCorrections, limits: Limits) -> tuple[Grid, Reading]:
    with workbook.damage_explained():
        archive = workbook.open_archive(data, limits)
        with workbook.open_workbook(data) as book:
            if "xl/workbook.xml" not in archive.namelist():  # xlsb, which has the same parts but not as XML
                name = workbook.choose_sheet(book, choices.sheet, partial(workbook.count_filled, book))
                sheet = book.get_sheet_by_name(name, load_merged_cells=True)
                return workbook.read_sheet("xlsb", book, sheet, sheet.merged_cell_ranges, lambda _wanted: (), limits)
            parts = _sheet_parts(archive)
            name = workbook.choose_sheet(book, choices.sheet, lambda name: _count_filled(archive, parts[name]))
            merges = _survey(archive, parts[name], limits)
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            return workbook.read_sheet("xlsx", book, sheet, merges, partial(_formats, data, parts[name]), limits)


def sheet_names(data: bytes) -> tuple[str, ...]:
    """The sheets to offer when one couldn't be read. Only a small xlsx file is opened for this."""
    with suppress(InputError), workbook.damage_explained():
        return tuple(_sheet_parts(workbook.open_archive(data, HOSTED)))
    return ()


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    names = {f"/{name.lower()}".replace("\\", "/"): name for name in archive.namelist()}
    return {
        sheet.get("name", ""): names.get(posixpath.normpath(targets.get(value, "")).lower(), "")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _blocks(archive: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    """A sheet's XML, cut between cells."""
    rest = b""
    with archive.open(part) as sheet:
        while more := sheet.read(MEGABYTE):
            block = rest + more
            cut = block.rfind(b"c>") + 2 if b"c>" in more else block.rfind(b">") + 1 or len(block)
            block, rest = block[:cut], block[cut:]
            yield block
    yield rest


def _count_filled(archive: zipfile.ZipFile, part: str) -> int:
    return sum(block.count(b"v>") + block.count(b"is>") for block in _blocks(archive, part))


def _survey(archive: zipfile.ZipFile, part: str, limits: Limits) -> list[workbook.Merge]:
    """Check that the sheet is within the limits, and return its merged cells."""
    shared = archive.read(_SHARED_TEXT) if _SHARED_TEXT in archive.namelist() else b""
    text_sizes = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", shared)[1:]]
    has_long_text = max(text_sizes, default=0) > _SHORT_TEXT
    merges, text_size, rows, columns = [], 0, 0, 26
    for block in _blocks(archive, part):
        if has_long_text:  # a text is stored once, but the reader copies it into every cell that refers to it
            places = map(int, re.findall(rb't="s"[^>]*><(?:\w+:)?v>(\d{1,9})<', block))
            text_size += sum(text_sizes[place] for place in places if place < len(text_sizes))
            limits.check_unpacked(text_size)
        rows = max([rows, *map(int, re.findall(rb'r="[A-Z]*(\d{1,9})"', block[block.rfind(b' r="') :]))])
        columns = max([columns, *map(column_number, set(re.findall(rb'r="([A-Z]{2,3})', block)))])
        merges += re.findall(rb'mergeCell ref="%s:%s"' % (_PLACE, _PLACE), block)
    # That bound counts cells that are only coloured. The exact extent takes longer to find.
    if rows * columns > limits.workbook_cells:
        _check_extent(archive, part, limits)
    return [(_place(*merge[:2]), _place(*merge[2:])) for merge in merges]


def _check_extent(archive: zipfile.ZipFile, part: str, limits: Limits) -> None:
    rows = columns = 0
    for block in _blocks(archive, part):
        if filled := re.findall(rb' r="%s"[^>/]*>\s*<[^/]' % _PLACE, block):
            rows = max(rows, int(filled[-1][1]))
            columns = max(columns, *map(column_number, {letters for letters, _row in filled}))
            limits.check_shape(rows, columns, workbook=True)


def _place(letters: bytes, row: bytes) -> tuple[int, int]:
    return int(row) - 1, column_number(letters) - 1


def _formats(data: bytes, part: str, wanted: workbook.Wanted) -> Iterator[tuple[int, int, NumberFormat]]:
    archive = workbook.open_archive(data, LOCAL)
    if _STYLES not in archive.namelist():
        return
    styles = ElementTree.fromstring(archive.read(_STYLES))
    custom = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes: dict[bytes, NumberFormat] = {}
    for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        key = style.get("numFmtId", "0")
        code = custom.get(key, int(key) if key.isdecimal() else 0)
        if code != "General" and wanted(code):
            codes[b"%d" % index] = code
    if codes:
        cell = re.compile(rb'c(?= [^>]*?\bs="(\d+)")[^>]*? r="%s"' % _PLACE)
        for block in _blocks(archive, part):
            yield from ((*_place(at, row), codes[style]) for style, at, row in cell.findall(block) if style in codes)


def write(export: Export) -> Iterator[bytes]:
    table = export.table
    for frame in export.sheets.values():
        FORMAT.check_fit(*frame.shape)
    numeric = {name for name, values in export.cells.items() if _holds_numbers(table, values)}

    def cells(column: int, rows: slice) -> Cells:
        values = export.cells.iloc[rows, column]
        if values.name in numeric:
            return _numbers_from_text(table, values, rows)
        formats = export.number_formats.get(values.name)
        return cells_of(values, None if formats is None else formats[rows])

    first = WrittenSheet(table.reading.sheet or "Sheet1", export.cells, cells)
    return package([first, *(WrittenSheet.of(name, frame) for name, frame in export.sheets.items())])


def _holds_numbers(table: Table, written: pd.Series) -> bool:
    """A text file has no types. Its codes stay text if one would read otherwise as a number, like 11.10."""
    is_text = table.reading.format == "text" and written.dtype == pd.ArrowDtype(pa.string())
    if not is_text or written.name not in table.reading.decimal:
        return False
    is_code = table.roles[written.name] in (Role.NAME, Role.CATEGORY, Role.LABEL)
    return not (is_code and matches(pa.array(written), r"^\s*(\+|0\d)|[.,]\d*0\s*$").any())


def _numbers_from_text(table: Table, written: pd.Series, rows: slice) -> Cells:
    """Plain numbers become numbers that show the same digits. 00123, +62812 and 12% stay as they were written."""
    whole = text_array(written)
    text, mark = pc.utf8_trim_whitespace(whole), table.reading.decimal[written.name]
    if written.name in table.interpreted:  # the frame has no −999
        plain = matches(text, rf"^-?(\d+|\d{{1,3}}(\{OTHER_MARK[mark]}\d{{3}})+)(\{mark}\d+)?$")
        bare = pc.replace_substring(pc.replace_substring(text, OTHER_MARK[mark], ""), ",", ".")
        numbers = pc.if_else(plain, bare, None).cast(pa.float64()).to_numpy(zero_copy_only=False)
    else:
        plain = matches(text, r"^[-+−]?[\d.,]+([eE][-+]?\d+)?$")
        numbers = table.frame[written.name].to_numpy(dtype=float, na_value=np.nan)[rows]
    is_number = plain & np.isfinite(numbers) & ~matches(text, r"^(0\d|\+?\d{16}\d*$|\+\d{7}\d*$)")

    place = pc.find_substring(text, mark).to_numpy()
    decimals = np.where(place < 0, 0, pc.binary_length(text).to_numpy() - place - 1).clip(max=30)
    grouped = matches(text, rf"\d\{OTHER_MARK[mark]}\d\d\d") & (np.abs(numbers) >= 1000)
    # Left to itself, a spreadsheet drops final zeros and thousands marks, and shortens twelve digits to 1.2E+11.
    differs = grouped | matches(text, rf"\{mark}\d*0$|^\d{{12}}")
    differs &= is_number & ~matches(text, "[eE]")
    codes = np.array([f"{start}.{'0' * count}".rstrip(".") for start in ("0", "#,##0") for count in range(31)], object)
    formats = codes[31 * grouped + decimals]
    formats[~differs] = None
    return Cells(np.where(is_number, numbers, np.nan), pc.if_else(is_number, None, whole), formats)


def _loses(table: Table) -> list[str]:
    sentences = []
    if table.reading.format == "ods":
        sentences.append(_("Of an ods file's number formats, the export keeps only percentages and leading zeros."))
    if any(isinstance(kind, pd.DatetimeTZDtype) for kind in table.frame.dtypes):
        sentences.append(_("A workbook has no time zones, so each time is written as its own clock showed it."))
    return sentences


FORMAT = Format(
    "xlsx",
    "xlsx",
    "Excel",
    lambda data: data.startswith(workbook.ZIP),
    read,
    workbook.READ_COST,
    write=write,
    write_cost=30,
    largest=(1_048_575, 16_384),
    loses=_loses,
)
