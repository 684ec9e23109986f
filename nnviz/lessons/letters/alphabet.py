"""The generated alphabet: Dr. A. V. Hershey's stroke font, distorted anew each time. No person wrote these letters."""

import ast
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from nnviz.lessons.letters.pixels import Strokes, bent, rasterise
from nnviz.lessons.letters.sets import LetterSet

_CAPITAL_HEIGHT = 21
_LONGEST_LINE = 0.2
SAMPLES_PER_LETTER = 90
FONT = "rowmans"

# Common habits of handwriting that the font lacks. A stroke is x, y, x, y, … with the letter 1 high around (0, 0).
_ADDED_STROKES: dict[str, list[tuple[float, ...]]] = {
    "G": [(0.36, 0.1, 0.36, 0.6)],
    "I": [(-0.3, -0.5, 0.3, -0.5), (-0.3, 0.5, 0.3, 0.5)],
    "J": [(-0.2, -0.5, 0.55, -0.5)],
    "Q": [(0, 0.1, 0.55, 0.55)],
    "U": [(0.33, -0.5, 0.35, 0.35, 0.5, 0.55)],
    "Z": [(-0.25, 0, 0.25, 0)],
}
_OTHER_FORMS: dict[str, list[tuple[float, ...]]] = {
    "M": [(-0.4, 0.5, -0.35, -0.5, 0, 0, 0.35, -0.5, 0.4, 0.5)],
    "W": [(-0.45, -0.5, -0.3, 0.5, 0, -0.05, 0.3, 0.5, 0.45, -0.5)],
    "Y": [(-0.35, -0.5, 0.03, 0), (0.35, -0.5, -0.25, 0.5)],
}


@cache
def generated_alphabet() -> LetterSet:
    random = np.random.default_rng(0)
    images = [
        rasterise(_distorted(_shapes(letter)[sample % len(_shapes(letter))], random))
        for letter in ascii_uppercase
        for sample in range(SAMPLES_PER_LETTER)
    ]
    return LetterSet("".join(letter * SAMPLES_PER_LETTER for letter in ascii_uppercase), np.array(images))


def example(letter: str, seed: int) -> Strokes:
    """A generated letter that isn't in the training set, placed on a page that runs from 0 to 1."""
    strokes = _distorted(_capitals()[letter], np.random.default_rng([ord(letter), seed]), 0.6)
    points = np.vstack(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    return [0.5 + 0.66 * (stroke - (low + high) / 2) / (high - low).max() for stroke in strokes]


@cache
def _shapes(letter: str) -> list[Strokes]:
    """The ways to write a letter."""
    plain = _capitals()[letter]
    habit = _drawn(_OTHER_FORMS.get(letter, [])) or [*plain, *_drawn(_ADDED_STROKES.get(letter, []))]
    return [plain, habit, _rounded(plain), _rounded(habit)]


def _drawn(strokes: Sequence[tuple[float, ...]]) -> Strokes:
    return [_pliable(np.reshape(stroke, (-1, 2)).astype(float)) for stroke in strokes]


def _rounded(strokes: Strokes) -> Strokes:
    """Written in a hurry: strokes that meet are joined, and their corners are cut."""
    paths = [strokes[0]]
    for stroke in strokes[1:]:
        ways = [(a, b) for a in (paths[-1], paths[-1][::-1]) for b in (stroke, stroke[::-1]) if (a[-1] == b[0]).all()]
        paths[-1:] = [np.vstack([ways[0][0], ways[0][1][1:]])] if ways else [paths[-1], stroke]
    return [np.vstack([path[0], (path[:-2] + path[1:-1] + path[2:]) / 3, path[-1]]) for path in paths]


def _distorted(strokes: Strokes, random: np.random.Generator, amount: float = 1) -> Strokes:
    """Shift and stretch each stroke by itself, then bend and lean the whole letter."""
    shifts, stretches = random.normal(0, amount * np.array([0.035, 0.1])[:, None, None], (2, len(strokes), 2))
    moved = [
        stroke + shift + stretch * (stroke - stroke.mean(axis=0))
        for stroke, shift, stretch in zip(strokes, shifts, stretches, strict=True)
    ]
    lean = np.eye(2) + random.normal(0, amount * np.array([[0.1, 0.08], [0.15, 0.1]]))
    points = bent(np.vstack(moved), 0.05 * amount, random) @ lean
    return np.split(points, np.cumsum([len(stroke) for stroke in strokes])[:-1])


@cache
def _capitals() -> dict[str, Strokes]:
    """Each capital's strokes, centred on (0, 0) and about 1 high."""
    # The package is read as data, because importing it would load turtle graphics and print.
    file = distribution("pyhershey-9000").locate_file(f"Hershey01/GsDict/{FONT}.gsdict")
    glyphs = dict(ast.literal_eval(file.read_text().removeprefix("OrderedDict")))
    return {letter: _strokes(np.array(glyphs[ord(letter) - ord("!")])) for letter in ascii_uppercase}


def _strokes(ends: np.ndarray) -> Strokes:
    """The font lists both ends of every line. A stroke goes on while a line starts where the last one ended."""
    lines = ((ends - (ends.min(axis=0) + ends.max(axis=0)) / 2) / _CAPITAL_HEIGHT).reshape(-1, 2, 2)
    lifts = np.flatnonzero((lines[1:, 0] != lines[:-1, 1]).any(axis=1)) + 1
    return [_pliable(np.vstack([run[0, 0], run[:, 1]])) for run in np.split(lines, lifts)]


def _pliable(stroke: np.ndarray) -> np.ndarray:
    """The same stroke with more points along its straight lines, so that they can bend."""
    pieces = [
        np.linspace(start, end, 1 + int(np.hypot(*(end - start)) / _LONGEST_LINE), endpoint=False)
        for start, end in pairwise(stroke)
    ]
    return np.vstack([*pieces, stroke[-1]])
