"""Which decimal mark each column uses, where a cell such as 627.534 could mean two things."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from nnviz.i18n import Message
from nnviz.tables.notes import quoted
from nnviz.tables.numbers import INFINITY, OTHER_MARK, STYLE, bare, is_gap, matches
from nnviz.tables.vocabulary import FRACTIONAL, is_whole_amount

_TYPO_SHARE = 0.03


@dataclass(frozen=True)
class Evidence:
    """What a sample of a column's cells says about how its numbers are written."""

    filled: int
    numbers: int
    point: int = 0  # cells that are a number only with a decimal point, typos apart
    comma: int = 0
    either: str | None = None  # a cell whose value depends on the mark
    grouped: bool = False  # some cell certainly has a thousands mark
    whole_beside: bool = False  # 950 stands beside 70.870; with three decimals it would be 950.000
    rupiah: bool = False
    stray: bool = False  # so few cells prove the mark that they may be typos, and nothing else tells

    @property
    def mark(self) -> str | None:
        return None if self.point == self.comma == 0 else "." if self.point >= self.comma else ","

    @property
    def is_open(self) -> bool:
        return bool(self.either and not self.mark)

    @property
    def in_doubt(self) -> bool:
        return self.is_open or self.stray

    @property
    def mixed(self) -> bool:
        """Both marks serve as the decimal mark, and neither marks thousands."""
        return bool(self.point and self.comma and not self.grouped)

    @property
    def can_vote(self) -> bool:
        """It is a column of numbers whose mark rests on more than one stray cell."""
        proofs = max(self.point, self.comma)
        return self.numbers > self.filled / 2 and (proofs > 1 or proofs >= self.numbers / 5)


def weigh(cells: pa.Array) -> Evidence:
    digits, plain = cells, matches(cells, r"^-?\d[\d.,]*$").all()
    if not plain:
        cells = cells.filter(~(is_gap(cells) | matches(cells, INFINITY)))
        digits = bare(cells)
    point, comma = matches(digits, STYLE["."]), matches(digits, STYLE[","])
    marked = matches(digits, "[.,]")
    either = point & comma & marked
    proof, stray = point ^ comma, False
    if either.sum() >= 4:
        typos = proof & ~matches(digits, r"[.,]\d{3}$|[.,].*[.,]")
        stray = 0 < typos.sum() <= max(1, _TYPO_SHARE * either.sum())
    # A writer that drops the last zero of 12.500 would drop that of 70.870 too.
    keeps_zeros = bool(either.any() and (marked & matches(digits, "0$")).any())
    if stray and keeps_zeros:
        proof &= ~typos
    return Evidence(
        filled=len(cells),
        numbers=int((point | comma).sum()),
        point=int((point & proof).sum()),
        comma=int((comma & proof).sum()),
        either=cells[int(np.argmax(either))].as_py() if either.any() else None,
        grouped=bool((proof & matches(digits, "[.,].*[.,]")).any()),
        whole_beside=keeps_zeros and bool(matches(digits, r"^[1-9]\d\d$").any()),
        rupiah=not plain and bool(matches(cells, "(?i)^(rp|idr)").any()),
        stray=stray and not keeps_zeros and not (proof & ~typos).any(),
    )


def choose_marks(names: list[str], evidence: list[Evidence], fallback: str, points: int) -> tuple[list[str], str]:
    """A mark for each column, and the mark that most columns prove. `points` further columns prove the point."""
    voted = _majority([*"." * points, *(found.mark for found in evidence if found.can_vote)])
    counted = [_mark_of_whole_amounts(name, found) for name, found in zip(names, evidence, strict=True)]
    like_amounts = _majority(counted)
    marks = [
        (voted if found.stray else None)  # a lone 12,5 doesn't outweigh the other columns
        or found.mark  # its own cells prove it
        or own  # it holds whole amounts
        or voted  # the other columns prove it
        or (like_amounts if found.is_open and not FRACTIONAL.search(name) else None)
        or ("," if found.rupiah else fallback)
        for name, found, own in zip(names, evidence, counted, strict=True)
    ]
    return marks, voted or fallback


def open_note(name: str, cell: str, mark: str) -> Message:
    digits = re.sub(r"^\D*|\D*$", "", cell)
    return Message(
        "In {names}, “{cell}” is read as {value}. If it means {other_value}, set the decimal mark to “{mark}”.",
        names=quoted(name),
        cell=cell,
        value=digits.replace(OTHER_MARK[mark], ""),
        other_value=digits.replace(mark, ""),
        mark=OTHER_MARK[mark],
    )


def _majority(marks: list[str | None]) -> str | None:
    votes = Counter(marks)
    return None if votes["."] == votes[","] else "." if votes["."] > votes[","] else ","


def _mark_of_whole_amounts(name: str, found: Evidence) -> str | None:
    """People and rupiah come whole, so the mark in their 116.594 is not the decimal one."""
    is_amount = is_whole_amount(name) or (found.rupiah and not FRACTIONAL.search(name))
    if not found.is_open or not (found.whole_beside or is_amount):
        return None
    return "." if re.search(r"\d[,，]\d", found.either or "") else ","
