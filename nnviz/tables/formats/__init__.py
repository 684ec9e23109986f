"""The file formats. Each has a module that reads it, and writes it if it can be written, and an entry in the list."""

import os
from pathlib import Path

import pandas as pd

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.formats import arff, ods, parquet, text, xls, xlsx
from nnviz.tables.formats.entry import FileCorrections, Format
from nnviz.tables.formats.foreign import refuse_foreign
from nnviz.tables.formats.xlsx import sheet_names
from nnviz.tables.grid import Grid
from nnviz.tables.limits import LOCAL, Limits
from nnviz.tables.table import Reading, Table

__all__ = ["FORMATS", "WRITABLE", "Format", "for_path", "format_of", "left_behind", "load", "sheet_names"]

# From the most general to the most particular: the last one that recognises a file reads it.
FORMATS = (text.FORMAT, arff.FORMAT, xlsx.FORMAT, ods.FORMAT, xls.FORMAT, parquet.FORMAT)
WRITABLE = {each.ending: each for each in FORMATS if each.write}


def format_of(data: bytes) -> Format:
    """The content decides, because a file's ending is often wrong."""
    return next(each for each in reversed(FORMATS) if each.recognises(data))


def for_path(path: str | os.PathLike[str]) -> Format:
    """The format to write, by the ending."""
    if found := WRITABLE.get(Path(path).suffix.lower()[1:]):
        return found
    endings = ", ".join(f".{ending}" for ending in WRITABLE)
    raise InputError(_("“{path}” must end in one of these: {endings}.").format(path=path, endings=endings))


def load(
    data: bytes,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    limits: Limits = LOCAL,
) -> tuple[Grid | pd.DataFrame, Reading]:
    """A file's cells: a frame if the format names its columns, and otherwise a grid to find the table in."""
    refuse_foreign(data)
    return format_of(data).read(data, FileCorrections(sheet, separator, encoding), limits)


def left_behind(table: Table, written: Format | None = None) -> list[str]:
    """Sentences on what the source may hold and an export doesn't carry: in this format, or else in any."""
    reading, sentences = table.reading, []
    if reading.sheet is not None:
        sentences.append(
            _("The export has the values of “{sheet}”, without formulas, colours, comments or other sheets.").format(
                sheet=reading.sheet
            )
        )
    if reading.format == "xlsb":
        sentences.append(_("An xlsb file's number formats aren't read, so 90% is 0.9. Save it as xlsx to keep them."))
    if reading.footnote or min(reading.header, default=1) > 1:
        sentences.append(_("What stands above and below the table isn't in the export."))
    return sentences + (written.loses(table) if written else [])
