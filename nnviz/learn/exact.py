"""Lesson arithmetic is exact, because in floats 0.3 + 0.3 + 0.3 ≥ 0.9 is false."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from nnviz.errors import InputError
from nnviz.i18n import _

Vector = tuple[Fraction, ...]
NumberLike = int | float | str | Fraction

# The bounds keep a few characters, such as 1e999999999, from asking for a huge number.
_TYPED_NUMBER = re.compile(r"[+-]?(\d{1,20}/\d{1,20}|(\d{1,20}\.?\d{0,20}|\.\d{1,20})([eE][+-]?\d{1,2})?)")
_EXACT_DECIMALS, _ROUNDED_DECIMALS = 6, 4
_LARGEST_IN_LESSON = 1000


def exact(value: NumberLike) -> Fraction:
    """0.2, "0.2", "0,2" and "1/5" all give a fifth."""
    if isinstance(value, Fraction):
        return value
    text = re.sub(r"\s*/\s*", "/", str(value).strip()).replace(",", ".").replace("−", "-").replace("–", "-")
    if text in ("True", "False"):
        return Fraction(text == "True")
    if not _TYPED_NUMBER.fullmatch(text) or re.search(r"/0+$", text):
        raise InputError(_("“{text}” is not a number. Write it like 0.2, 0,2 or 1/5.").format(text=value))
    return Fraction(text)


def exact_vector(values: Iterable[NumberLike]) -> Vector:
    return tuple(map(exact, values))


def typed_vector(text: str, length: int | None = None) -> Vector:
    """Read numbers that are separated by spaces, semicolons, or commas that can't be decimal commas."""
    inner = text.strip().strip("()[]").strip()
    parts, by_commas = re.split(r"\s*;\s*|,?\s+", inner), inner.split(",")
    if len(parts) == 1 and (len(by_commas) == length or len(by_commas) > 2 or "." in inner or ",-" in inner):
        parts = by_commas
    if len(parts) != (length or len(parts)):
        problem = _("“{text}” should be {count} numbers with spaces between them.")
        raise InputError(problem.format(text=text, count=length))
    return exact_vector(parts)


def lesson_numbers(text: str, length: int | None = None) -> Vector:
    """Numbers that a link or a box gives a lesson. They are kept short, because exact digits pile up step by step."""
    values = typed_vector(text, length)
    if any(abs(value) > _LARGEST_IN_LESSON or value.denominator > 10**_EXACT_DECIMALS for value in values):
        message = _("Keep the numbers in “{text}” between −{limit} and {limit}, with at most six decimals.")
        raise InputError(message.format(text=text, limit=_LARGEST_IN_LESSON))
    return values


def number_between(text: str, low: int, high: int) -> Fraction:
    (value,) = lesson_numbers(text, 1)
    if not low <= value <= high:
        raise InputError(_("“{text}” should be from {low} to {high}.").format(text=text, low=low, high=high))
    return value


def written(value: Fraction | float) -> str:
    """As on paper: a decimal that soon ends, else a simple fraction, else rounded."""
    ends_soon = abs(Fraction(value) - round(Fraction(value), _EXACT_DECIMALS)) < 1e-11
    if not ends_soon and isinstance(value, Fraction) and value.denominator < 1000 and 10**10 % value.denominator:
        text = str(value)
    else:
        decimals = _EXACT_DECIMALS if ends_soon else _ROUNDED_DECIMALS
        units = round(Fraction(value) * 10**decimals)
        text = f"{Decimal(f'{units}e-{decimals}'):f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def typed(values: Iterable[Fraction]) -> str:
    """As in a link or a text box, from which `typed_vector` reads the very same numbers."""
    return " ".join(
        written(value).replace("−", "-") if exact(written(value)) == value else str(value) for value in values
    )


def operand(value: Fraction | float) -> str:
    """As written inside a sum or a product, where a sign or a slash needs brackets."""
    text = written(value)
    return f"({text})" if "−" in text or "/" in text else text


def written_vector(values: Iterable[Fraction | float]) -> str:
    return f"({', '.join(map(written, values))})"
