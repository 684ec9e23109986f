"""Files that people bring in place of a table. Each gets a sentence that says what it is."""

import re
from collections.abc import Callable

from nnviz.errors import InputError
from nnviz.files import SAVED_MAP, kind_of
from nnviz.i18n import N_, _
from nnviz.tables.formats.workbook import OLD_OFFICE, ZIP


def _is_word(data: bytes) -> bool:
    if data.startswith(OLD_OFFICE):  # its parts are listed by name, in UTF-16
        return "WordDocument".encode("utf-16-le") in data and "Workbook".encode("utf-16-le") not in data
    if data.startswith(ZIP):
        return b"opendocument.text" in data[:200] or (b"word/document" in data and b"xl/workbook" not in data)
    return data.startswith(rb"{\rtf")


def _is_markup(data: bytes) -> bool:
    pattern = rb"(?:\xef\xbb\xbf)?\s*(<(!doctype|html|\?xml|table)|[\[{]\s*[\[{]|\{\s*\")"
    return re.match(pattern, data[:200], re.IGNORECASE) is not None


_FOREIGN: tuple[tuple[Callable[[bytes], bool], str], ...] = (
    (
        lambda data: data.startswith(b"{") and kind_of(data) == SAVED_MAP,
        N_("This file is a map that nnviz saved, not a table. Open it as a saved map, to place new rows on it."),
    ),
    (_is_word, N_("This file is a Word document, not a table. Copy its table into a spreadsheet, and save that.")),
    (
        lambda data: data.startswith(b"%PDF-"),
        N_("This file is a PDF, not a table. Copy its table into a spreadsheet, and save that."),
    ),
    (_is_markup, N_("This file holds HTML, XML or JSON, not a table. Save the table as CSV or xlsx.")),
)


def refuse_foreign(data: bytes) -> None:
    for recognises, sentence in _FOREIGN:
        if recognises(data):
            raise InputError(_(sentence))
