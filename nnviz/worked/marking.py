"""Marking a student's table. One slip costs one cell: what follows rightly from it isn't counted wrong again."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.learn.exact import exact
from nnviz.worked.sheet import Formula, Number, Place, Sheet

FEWEST_DECIMALS = 2


class Mark(StrEnum):
    RIGHT = "right"
    FOLLOWS = "follows"  # not the key's value, but rightly worked from an earlier slip
    WRONG = "wrong"
    BLANK = "blank"


@dataclass(frozen=True)
class Mistake:
    place: Place
    given: str
    working: str
    slip: str | None


@dataclass(frozen=True)
class Marking:
    marks: Mapping[Place, Mark]
    mistakes: tuple[Mistake, ...]
    values: Mapping[Place, Number]  # the table as the student has it, with blanks worked out from their numbers

    def count(self, mark: Mark) -> int:
        return list(self.marks.values()).count(mark)


def mark_sheet(sheet: Sheet, answers: Mapping[Place, str]) -> Marking:
    # Students go on from the rounded number that they wrote, or from the one still in their calculator.
    as_written, unrounded = dict(sheet.values), dict(sheet.values)
    marks: dict[Place, Mark] = {}
    mistakes: list[Mistake] = []
    for place, formula in sheet.formulas.items():
        text, key = answers.get(place, "").strip(), sheet.values[place]
        from_written, from_unrounded = (formula.compute(*formula.arguments(each)) for each in (as_written, unrounded))
        agreeing = [value for value in (key, from_unrounded, from_written) if rounds_to(text, value)]
        if not text:
            marks[place], as_written[place], unrounded[place] = Mark.BLANK, from_written, from_unrounded
        elif agreeing:
            marks[place] = Mark.RIGHT if not mistakes or agreeing[0] == key else Mark.FOLLOWS
            as_written[place], unrounded[place] = exact(text), agreeing[0]
        else:
            marks[place] = Mark.WRONG
            mistakes.append(Mistake(place, text, sheet.working(place, as_written), _slip(text, formula, as_written)))
            given = _number(text)
            as_written[place] = unrounded[place] = from_written if given is None else given
    return Marking(marks, tuple(mistakes), as_written)


def rounds_to(text: str, value: Number) -> bool:
    """Whether `text` is the value rounded to two decimals or more, or cut off after three or more."""
    given = _number(text)
    if given is None:
        return False
    decimals = max(FEWEST_DECIMALS, *map(len, re.findall(r"[.,](\d*)", text) or [""]))
    last_place, miss = Fraction(1, 10**decimals), abs(given - Fraction(value))
    cut_off = (
        decimals > FEWEST_DECIMALS and abs(given) <= abs(Fraction(value)) and miss < last_place * Fraction(999, 1000)
    )
    return cut_off or miss <= last_place / 2 + Fraction(1, 10**11)


def _number(text: str) -> Fraction | None:
    try:
        return exact(text)
    except InputError:
        return None


def _slip(text: str, formula: Formula, values: Mapping[Place, Number]) -> str | None:
    if _number(text) is None:
        return _("That is not a number.")
    arguments = formula.arguments(values)
    if rounds_to(text, -formula.compute(*arguments)):
        return _("The sign is wrong.")
    return next((slip for slip, result in formula.slips.items() if rounds_to(text, result(*arguments))), None)
