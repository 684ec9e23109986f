"""A worked table as a small spreadsheet: each cell has its right value and, unless it is given, its formula.

The values come from the real algorithm. The formulas explain a cell, and rework it from a student's own numbers.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from nnviz.learn.exact import operand, written

if TYPE_CHECKING:
    from nnviz.worked.marking import Marking

MOST_DECIMALS = 6

Number = Fraction | float
Place = tuple[int, str]  # a row, where 0 holds the starting weights, and a column's name


@dataclass(frozen=True)
class Formula:
    """`compute`, `working` and each slip take the values at the places in `uses`, in that order."""

    uses: tuple[Place, ...]
    compute: Callable[..., Number]
    working: Callable[..., str]
    slips: Mapping[str, Callable[..., Number]] = field(default_factory=dict)  # what went wrong: what that would give
    roundings: int | None = None  # how often a student may round within the cell: unless given, once for each product
    wrong_sign: str = ""  # what a wrong sign means in this cell, if there is more to say

    def arguments(self, values: Mapping[Place, Number]) -> list[Number]:
        return [values[place] for place in self.uses]


def filled_in(template: str) -> Callable[..., str]:
    """A `working` that puts the numbers into a template such as "x₁·t = {0}·{1}"."""
    return lambda *values: template.format(*map(operand, values))


@dataclass(frozen=True)
class Sheet:
    groups: tuple[tuple[str, tuple[str, ...]], ...]  # a heading, and the columns below it
    values: Mapping[Place, Number]
    formulas: Mapping[Place, Formula]  # in the order in which they are worked out
    fewest_decimals: int = 2
    across: tuple[int, ...] = ()  # for rows too long for one line: how many cells stand side by side in each group

    @property
    def columns(self) -> list[str]:
        return [column for _heading, columns in self.groups for column in columns]

    @property
    def rows(self) -> range:
        return range(1 + max(row for row, _column in self.values))

    @cached_property
    def boxes(self) -> list[Place]:
        """The cells that a student fills in, row by row."""
        columns = self.columns
        return [(row, column) for row in self.rows for column in columns if (row, column) in self.formulas]

    @cached_property
    def decimals(self) -> int:
        """How many decimals an answer needs: enough to tell the largest change of a weight from no change at all."""
        weights = [(row, column) for row, column in self.formulas if (0, column) in self.values] or self.formulas
        changes: list[Any] = [self.values[row, name] - self.values.get((row - 1, name), 0) for row, name in weights]
        largest = max(map(abs, changes))
        enough = (count for count in range(self.fewest_decimals, MOST_DECIMALS) if not 0 < largest * 10**count < 3)
        return next(enough, MOST_DECIMALS)

    def text(self, place: Place) -> str:
        return written(self.values[place]) if place in self.values else ""

    def given_text(self, place: Place) -> str:
        """Blank if the cell has to be worked out."""
        return "" if place in self.formulas else self.text(place)

    def working(self, place: Place, values: Mapping[Place, Number] | None = None) -> str:
        """Such as "Δw₁ = x₁·t = 1·1 = 1", from the right values or from a student's."""
        formula = self.formulas[place]
        arguments = formula.arguments(values or self.values)
        result = self.values[place] if values is None else formula.compute(*arguments)
        return " = ".join(filter(None, [place[1], formula.working(*arguments), written(result)]))


@dataclass(frozen=True)
class Question:
    """One more box under the table, such as Hebb's θ."""

    symbol: str
    prompt: str
    hint: str
    answer: str  # a sentence, for the key
    verdict: Callable[["Marking", str], tuple[bool, str]]  # whether the text is right for the student's table, and why
