"""Marking a student's table. One slip costs one cell: what follows rightly from it isn't counted wrong again."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import partial

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.learn.exact import exact
from nnviz.worked.sheet import Formula, Number, Place, Sheet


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
    blanks: tuple[Place, ...]  # the empty cells that it is worked from, which its working would give away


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
        agrees = partial(rounds_to, text, decimals=sheet.decimals, roundings=_roundings(formula, as_written))
        agreeing = list(filter(agrees, (key, from_unrounded, from_written)))
        if not text:
            marks[place], as_written[place], unrounded[place] = Mark.BLANK, from_written, from_unrounded
        elif agreeing:
            marks[place] = Mark.RIGHT if not mistakes or agreeing[0] == key else Mark.FOLLOWS
            as_written[place], unrounded[place] = exact(text), agreeing[0]
        else:
            marks[place] = Mark.WRONG
            given, blanks = _number(text), tuple(used for used in formula.uses if marks.get(used) == Mark.BLANK)
            slip = _("That is not a number.") if given is None else _slip(agrees, formula, as_written)
            mistakes.append(Mistake(place, text, sheet.working(place, as_written), slip, blanks))
            as_written[place] = unrounded[place] = from_written if given is None else given
    return Marking(marks, tuple(mistakes), as_written)


def rounds_to(text: str, value: Number, decimals: int = 2, roundings: int = 1) -> bool:
    """Whether `text` is the value, rounded that many times on the way to `decimals` or more, or cut off after more."""
    given = _number(text)
    if given is None or not math.isfinite(value):
        return False
    shown = max(decimals, *map(len, re.findall(r"[.,](\d*)", text) or [""]))
    last_place, miss = Fraction(1, 10**shown), abs(given - Fraction(value))
    cut_off = shown > decimals and abs(given) <= abs(Fraction(value)) and miss < last_place * Fraction(999, 1000)
    return cut_off or miss <= roundings * last_place / 2 + Fraction(1, 10**11)


def _roundings(formula: Formula, values: Mapping[Place, Number]) -> int:
    if formula.roundings:
        return formula.roundings
    is_whole = all(argument % 1 == 0 for argument in formula.arguments(values))
    return 1 if is_whole else math.ceil(len(formula.uses) / 2)


def _number(text: str) -> Fraction | None:
    try:
        return exact(text)
    except InputError:
        return None


def _slip(agrees: Callable[[Number], bool], formula: Formula, values: Mapping[Place, Number]) -> str | None:
    arguments = formula.arguments(values)
    named = next((slip for slip, result in formula.slips.items() if agrees(result(*arguments))), None)
    return (formula.wrong_sign or _("The sign is wrong.")) if agrees(-formula.compute(*arguments)) else named
