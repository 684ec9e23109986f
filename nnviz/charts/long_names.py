"""Long names in small places. A name is made shorter only in ways that keep what it means."""

import re
import textwrap
from collections.abc import Iterable
from itertools import takewhile
from operator import eq

from nnviz.charts.style import shortened

_BRACKETS = r"\s*(\([^()]*\)|\[[^\[\]]*\])"


def wrapped(text: str, width: int, most_lines: int) -> list[str]:
    """If it must be cut, it is cut in the middle: long names often differ only at the end."""
    breakable = re.sub(rf"\S{{{width + 1},}}", lambda word: re.sub(r"(?<=[_/.])", " ", word[0]), text)
    lines = textwrap.wrap(breakable, width, break_on_hyphens=False) or [""]
    lines = [line.replace("_ ", "_") for line in lines]
    if len(lines) <= most_lines:
        return lines
    words = " ".join(text.split())
    ending = words[1 - width :]
    return [*lines[: most_lines - 1], "…" + (ending.partition(" ")[2] or ending)]


def brief_name(column: str, columns: Iterable[str]) -> str:
    """Without its units in brackets, and without opening words that another column has too."""
    words, others = _bare(column).split(), [_bare(other).split() for other in columns if other != column]
    if words in others:
        return column
    shared = max((sum(takewhile(bool, map(eq, words, other))) for other in others), default=0)
    return "…" + " ".join(words[shared:]) if 1 < shared < len(words) else " ".join(words)


def _bare(column: str) -> str:
    return re.sub(_BRACKETS, "", column).strip() or column


def abbreviated(name: str) -> str:
    """Names often differ only at the end, as Kalimantan Barat and Kalimantan Timur do."""
    words = name.split()
    for index, word in enumerate(words[:-1]):
        if len(" ".join(words)) > 14 and len(word) > 4:
            words[index] = f"{word[:3]}."
    return shortened(" ".join(words), 16)
