"""Numbers as people read them, with the marks of their language."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from nnviz.i18n import language

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number_marks() -> str:
    """The reader's decimal mark, and then their mark between thousands."""
    return _marks_of(language.get())


@cache
def _marks_of(code: str) -> str:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return get_decimal_symbol(code) + get_group_symbol(code)


def local(text: str) -> str:
    """Text whose numbers have a decimal point, with the reader's mark in its place."""
    return re.sub(r"(?<=\d)\.(?=\d)", number_marks()[0], text)


def listed(numbers: Iterable[str]) -> str:
    """A decimal comma leaves the semicolon to part one number from the next."""
    return ("; " if number_marks()[0] == "," else ", ").join(numbers)


def amount(value: float, digits: int = 3) -> str:
    """About `digits` significant digits, but never fewer than the whole part has: 0.0421, 61.3, 627,534."""
    if not math.isfinite(value):
        return "–"
    if value and not 1e-6 <= abs(value) < 1e15:
        leading, power = f"{value:.{digits - 1}e}".split("e")
        return f"{amount(float(leading), digits)} × 10{str(int(power)).translate(_RAISED)}"
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value) or 1)))
    text = f"{value + 0:,.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if decimals else text
    return text.translate(str.maketrans(".,-", number_marks() + "−"))


@dataclass(frozen=True)
class Amount:
    """An amount inside a stored `Message`. It is written only when the message is, in the reader's language."""

    value: float
    digits: int = 3

    def __format__(self, _spec: str) -> str:
        return amount(self.value, self.digits)


def percent(share: float) -> str:
    """Whole percents, except that few is never rounded to none, nor most to all."""
    if not math.isfinite(share):
        return "–"
    return f"{amount(100 * share, 1) if share < 0.01 else min(round(100 * share), 99 if share < 1 else 100)}%"
