"""A spreadsheet's number formats, such as 0.0% and 00000."""

import re
from decimal import Decimal
from functools import lru_cache

from nnviz.tables.grid import cell_text

# A code, or the number of one of Excel's own formats, whose look follows the reader's country.
NumberFormat = str | int

_OWN_PERCENTS = (9, 10)
_LITERALS = r'"[^"]*"|[\\_*].|\[[^\]]*\]'


@lru_cache(maxsize=1000)
def is_percent(code: NumberFormat | None) -> bool:
    """The number is shown a hundred times larger. A percent sign in quotes is mere text."""
    return "%" in re.sub(_LITERALS, "", code) if isinstance(code, str) else code in _OWN_PERCENTS


def as_shown(number: float, code: NumberFormat | None) -> str:
    """With what changes its meaning, a percent sign or leading zeros, and never rounded."""
    if code is None:
        return cell_text(number)
    if is_percent(code):
        return f"{Decimal(f'{number:.15g}').scaleb(2):f}%"
    is_padded = isinstance(code, str) and not code.strip("0") and number.is_integer()
    return cell_text(number).zfill(len(str(code))) if is_padded else cell_text(number)
