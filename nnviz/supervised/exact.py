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
_SHOWN_DECIMALS = 6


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


def typed_vector(text: str, length: int) -> Vector:
    """Read numbers that are separated by spaces, semicolons, or commas that can't be decimal commas."""
    inner = text.strip().strip("()[]").strip()
    parts = re.split(r"\s*;\s*|,?\s+", inner)
    if len(parts) != length and len(inner.split(",")) == length:
        parts = inner.split(",")
    if len(parts) != length:
        problem = _("“{text}” should be {count} numbers with spaces between them.")
        raise InputError(problem.format(text=text, count=length))
    return exact_vector(parts)


def written(value: Fraction | float) -> str:
    """As on paper: a short decimal, else a simple fraction, else rounded."""
    value = Fraction(value)
    if 10**_SHOWN_DECIMALS % value.denominator and value.denominator < 1000:
        text = str(value)
    else:
        units = round(value * 10**_SHOWN_DECIMALS)
        text = f"{Decimal(f'{units}e-{_SHOWN_DECIMALS}'):f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def operand(value: Fraction | float) -> str:
    """As written inside a sum or a product, where a sign or a slash needs brackets."""
    text = written(value)
    return f"({text})" if "−" in text or "/" in text else text


def written_vector(values: Iterable[Fraction | float]) -> str:
    return f"({', '.join(map(written, values))})"
