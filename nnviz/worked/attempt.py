"""A student's work on one problem, and its place in a link."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.worked.marking import Marking, mark_sheet
from nnviz.worked.sheet import Place, Question, Sheet

LONGEST_ANSWER = 12
LONGEST_UNPACKED = 600  # Hosts refuse long addresses, so longer answers are compressed.
MOST_PACKED_BYTES = 200_000
KEYS = ("answers", "packed", "marked")


@dataclass(frozen=True)
class Attempt:
    answers: Mapping[Place, str]
    closing: str = ""  # the answer to the question that follows the table
    marked: bool = False

    def __bool__(self) -> bool:
        return any(self.answers.values()) or bool(self.closing)

    @classmethod
    def of(cls, sheet: Sheet, texts: Sequence[str], marked: bool = False) -> Self:
        """From the text of each box, row by row, with the closing answer last."""
        texts = [text[:LONGEST_ANSWER].replace(";", " ").strip() for text in texts[: len(sheet.formulas) + 1]]
        return cls(dict(zip(sheet.boxes, texts, strict=False)), "".join(texts[len(sheet.formulas) :]), marked)

    @classmethod
    def from_link(cls, sheet: Sheet, settings: Mapping[str, str]) -> Self:
        text = _unpacked(settings["packed"]) if "packed" in settings else settings.get("answers", "")
        return cls.of(sheet, text.split(";"), settings.get("marked") == "1")

    def link(self, sheet: Sheet) -> dict[str, str]:
        text = ";".join([*(self.answers.get(place, "") for place in sheet.boxes), self.closing]).rstrip(";")
        answers = {"answers": text} if len(text) <= LONGEST_UNPACKED else {"packed": _packed(text)}
        return answers | {"marked": str(int(self.marked))} if text else {}

    def mark(self, sheet: Sheet, question: Question | None) -> tuple[Marking, tuple[bool, str] | None]:
        """The closing question is judged only under a full table, since its verdict would give the table away."""
        marking = mark_sheet(sheet, self.answers)
        is_full = all(self.answers.get(place) for place in sheet.formulas)
        return marking, question.verdict(marking, self.closing) if question and is_full else None


def _packed(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(errors="replace"), 9)).decode().rstrip("=")


def _unpacked(packed: str) -> str:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_PACKED_BYTES).decode()
    except (ValueError, zlib.error):
        text = None
    if text is None or not unpacker.eof:
        raise InputError(_("The answers in the link are damaged or cut short."))
    return text
