"""Lesson arithmetic is exact, because in floats 0.3 + 0.3 + 0.3 ≥ 0.9 is false."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from nnviz.errors import InputError
from nnviz.i18n import _, ngettext
from nnviz.wording import listed, local

Vector = tuple[Fraction, ...]
NumberLike = int | float | str | Fraction

# The bounds keep a few characters, such as 1e999999999, from asking for a huge number.
_TYPED_NUMBER = re.compile(r"[+-]?(\d{1,20}/\d{1,20}|(\d{1,20}\.?\d{0,20}|\.\d{1,20})([eE][+-]?\d{1,2})?)")
_HEADINGS = re.compile(r"([\s,;|]*[^\W\d]\w*+)++")  # such as x1 x2 t, above rows from a spreadsheet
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
    # Within brackets, and with nothing else to part the numbers, commas do: (1,0) is a vector.
    spaced = text if length == 1 else re.sub(r"[(\[][^()\[\];\s]*[)\]]", lambda v: v[0].replace(",", " "), text)
    inner = re.sub(r"[(\[|→]|[)\]],?|->", " ", spaced).strip()
    parts, by_commas = re.split(r"\s*;\s*|,?\s+", inner), inner.split(",")
    if len(parts) == 1 and (len(by_commas) == length or len(by_commas) > 2 or "." in inner or ",-" in inner):
        parts = by_commas
    if length and len(parts) != length:
        problem = ngettext(
            "“{text}” should be {count} number.", "“{text}” should be {count} numbers with spaces between them.", length
        )
        raise InputError(problem.format(text=text, count=length))
    return exact_vector(parts)


def lesson_numbers(text: str, length: int | None = None) -> Vector:
    """Numbers that a link or a box gives a lesson. They are kept short, because exact digits pile up step by step."""
    values = typed_vector(text, length)
    if any(abs(value) > _LARGEST_IN_LESSON or value.denominator > 10**_EXACT_DECIMALS for value in values):
        message = _("Keep the numbers in “{text}” between −{limit} and {limit}, with at most six decimals.")
        raise InputError(message.format(text=text, limit=_LARGEST_IN_LESSON))
    return values


def lesson_rows(text: str, most_rows: int, most_numbers: int, width: int | None = None) -> tuple[Vector, ...]:
    """A typed or pasted vector on each line, all of one length. An error names its line."""
    lines = [(number, row) for number, line in enumerate(text.splitlines(), 1) for row in _vectors_in(line)]
    if len(lines) > 1 and _HEADINGS.fullmatch(lines[0][1]):
        del lines[0]
    if not 1 <= len(lines) <= most_rows:
        message = _("Give from 1 to {most} lines of numbers, not {count}.")
        raise InputError(message.format(most=most_rows, count=len(lines)))
    rows = []
    for number, line in lines:
        try:
            if width is None and re.fullmatch(r"[-−]?\d+,\d+", line):
                message = _("“{text}” could be one number or two. Put two in brackets, or write one with a point.")
                raise InputError(message.format(text=line))
            rows.append(lesson_numbers(line, width))
            if (width := len(rows[0])) > most_numbers:
                message = _("A line can have up to {most} numbers, not {count}.")
                raise InputError(message.format(most=most_numbers, count=width))
        except InputError as error:
            raise InputError(_("Line {number}: {problem}").format(number=number, problem=error)) from None
    return tuple(rows)


def _vectors_in(line: str) -> list[str]:
    """Usually one, perhaps after a name as in x₁ = (1, 0). But (1, 0), (0, 1) and [1 0; 0 1] are two."""
    line = re.sub(r"[^\W\d]\w*(\(\d+\))?\s*[=:]", "", line)
    between = r"(?<=[)\]])\s*[,;]?\s*(?=[(\[])" + ("|;" if re.search(r"\d\s+[-−]?\d", line) else "")
    return [vector.strip() for vector in re.split(between, line) if vector.strip("[] \t")]


def number_between(text: str, low: int, high: int) -> Fraction:
    (value,) = lesson_numbers(text, 1)
    if not low <= value <= high:
        raise InputError(_("“{text}” should be from {low} to {high}.").format(text=text, low=low, high=high))
    return value


def written(value: Fraction | float) -> str:
    """As on paper, in the reader's language."""
    return local(_plain(value)).replace("-", "−")


@lru_cache(maxsize=2048, typed=True)  # A lesson's frames write the same numbers again and again.
def _plain(value: Fraction | float) -> str:
    """A decimal that soon ends, else a simple fraction, else rounded."""
    ends_soon = abs(Fraction(value) - round(Fraction(value), _EXACT_DECIMALS)) < 1e-11
    if not ends_soon and isinstance(value, Fraction) and value.denominator < 1000 and 10**10 % value.denominator:
        return str(value)
    decimals = _EXACT_DECIMALS if ends_soon else _ROUNDED_DECIMALS
    units = round(Fraction(value) * 10**decimals)
    return f"{Decimal(f'{units}e-{decimals}'):f}".rstrip("0").rstrip(".")


def typed(values: Iterable[Fraction]) -> str:
    """As in a link or a text box, from which `typed_vector` reads the very same numbers."""
    return " ".join(_plain(value) if exact(_plain(value)) == value else str(value) for value in values)


def typed_rows(rows: Iterable[Vector]) -> str:
    return "\n".join(map(typed, rows))


def operand(value: Fraction | float) -> str:
    """As written inside a sum or a product, where a sign or a slash needs brackets."""
    text = written(value)
    return f"({text})" if "−" in text or "/" in text else text


def written_vector(values: Iterable[Fraction | float]) -> str:
    return f"({listed(map(written, values))})"
