"""From a text file's bytes to UTF-8."""

import codecs
import re

import chardet

from nnviz.errors import InputError
from nnviz.i18n import Message, _

_CODE_PAGE = "cp1252"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", _CODE_PAGE)


def as_utf8(data: bytes, chosen: str | None) -> tuple[bytes, str, tuple[Message, ...]]:
    """The text, the encoding that it had, and a note if that was a guess among code pages."""
    is_ascii = data.isascii()
    encoding = chosen or _detect(data, 4096 if is_ascii else len(data))  # past its start, ASCII has no more to tell
    if is_ascii and encoding in ("utf-8", _CODE_PAGE):
        return data, chosen or "utf-8", ()
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
        utf8 = text.encode()
    except (LookupError, UnicodeError) as error:
        raise InputError(
            _("The file can't be read in the encoding “{encoding}”. Choose another.").format(encoding=encoding)
        ) from error
    return utf8, encoding, () if chosen or encoding != _CODE_PAGE else (_code_page_note(text),)


def _detect(data: bytes, length: int) -> str:
    found = chardet.detect(data, max_bytes=length, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        if (found["mime_type"] or "").startswith("image/"):
            raise InputError(_("This file is a picture ({kind}), not a table.").format(kind=found["mime_type"]))
        raise InputError(
            _("This file isn't text, a workbook or Parquet. It looks like {kind}.").format(kind=found["mime_type"])
        )
    return codecs.lookup(found["encoding"]).name


def _code_page_note(text: str) -> Message:
    """It quotes a cell that depends on the guess, and for choice one with a letter, where a wrong guess shows best."""
    found = re.search(r"[^\W\x00-\x7f]", text) or re.search(r"[^\x00-\x7f]", text)
    place = found.start() if found else 0
    before, after = (re.split(r'[\r\n\t,;|"]', part) for part in (text[:place][-30:], text[place : place + 30]))
    return Message(
        "The file isn't Unicode, so it is read as Windows-1252, which gives “{cell}”. "
        "If that looks wrong, choose another encoding.",
        cell=(before[-1] + after[0]).strip(),
    )
