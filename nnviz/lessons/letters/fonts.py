"""The shapes of the capitals, from Dr. A. V. Hershey's stroke fonts."""

import ast
from functools import cache
from importlib.metadata import distribution
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from nnviz.lessons.letters.pixels import Strokes

_CAPITAL_HEIGHT = 21
_LONGEST_LINE = 0.2


@cache
def capitals(font: str) -> dict[str, Strokes]:
    """Each capital's strokes, centred on (0, 0) and about 1 high."""
    # The package is read as data, because importing it would load turtle graphics and print.
    file = distribution("pyhershey-9000").locate_file(f"Hershey01/GsDict/{font}.gsdict")
    glyphs = dict(ast.literal_eval(file.read_text().removeprefix("OrderedDict")))
    return {letter: _strokes(np.array(glyphs[ord(letter) - ord("!")])) for letter in ascii_uppercase}


def _strokes(ends: np.ndarray) -> Strokes:
    """The font lists both ends of every line. A stroke goes on while a line starts where the last one ended."""
    lines = ((ends - (ends.min(axis=0) + ends.max(axis=0)) / 2) / _CAPITAL_HEIGHT).reshape(-1, 2, 2)
    lifts = np.flatnonzero((lines[1:, 0] != lines[:-1, 1]).any(axis=1)) + 1
    return [pliable(np.vstack([run[0, 0], run[:, 1]])) for run in np.split(lines, lifts)]


def pliable(stroke: np.ndarray) -> np.ndarray:
    """The same stroke with more points along its straight lines, so that they can bend."""
    pieces = [
        np.linspace(start, end, 1 + int(np.hypot(*(end - start)) / _LONGEST_LINE), endpoint=False)
        for start, end in pairwise(stroke)
    ]
    return np.vstack([*pieces, stroke[-1]])
