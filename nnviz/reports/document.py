"""A report as a list of blocks. Word and HTML are two ways to set the same list."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from nnviz.charts.scenes import Scene
from nnviz.i18n import _
from nnviz.wording import amount, number_marks

MOST_NUMBER_COLUMNS = 7  # side by side on a page


@dataclass(frozen=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: str = "body"  # or "lead", which stays with what follows it, "bullet", "reference" or "code"


@dataclass(frozen=True)
class Equation:
    text: str

    @property
    def parts(self) -> list[tuple[str, bool]]:
        """Each piece of text, and whether it is a subscript."""
        return [(part, bool(place % 2)) for place, part in enumerate(re.split(r"_\{(.*?)\}", self.text)) if part]


@dataclass(frozen=True)
class Caption:
    word: str  # "Table" or "Figure", in the reader's language
    number: int
    text: str

    @property
    def label(self) -> str:
        return f"{self.word} {self.number}"


@dataclass(frozen=True)
class CaptionedTable:
    caption: Caption
    header: Sequence[str]
    lines: Sequence[Sequence[str]]
    words: Collection[int]  # the columns that hold text, not numbers
    strong: Collection[tuple[int, int]] = ()  # the line and column of each cell in bold
    note: str = ""


@dataclass(frozen=True, eq=False)
class Figure:
    caption: Caption
    scene: Scene


Block = Heading | Paragraph | Equation | CaptionedTable | Figure


@dataclass
class Document:
    """It numbers its headings, tables and figures. In a `lead`, {label} stands for such as "Table 3"."""

    title: str
    subtitle: str
    blocks: list[Block] = field(default_factory=list)
    _section: tuple[int, int] = (0, 0)

    def section(self, text: str) -> None:
        self._section = self._section[0] + 1, 0
        self.blocks.append(Heading(f"{self._section[0]}. {text}", 1))

    def subsection(self, text: str) -> None:
        self._section = self._section[0], self._section[1] + 1
        self.blocks.append(Heading("{}.{} {}".format(*self._section, text), 2))

    def say(self, *sentences: object, style: str = "body") -> None:
        if text := " ".join(filter(None, map(str, sentences))):
            self.blocks.append(Paragraph(text, style))

    def each(self, style: str, texts: Sequence[object]) -> None:
        self.blocks += [Paragraph(str(text), style) for text in texts]

    def figure(self, caption: str, scene: Scene, lead: str, *more: str) -> None:
        numbered = Caption(_("Figure"), self._next(Figure), caption)
        self.say(lead.format(label=numbered.label), *more, scene.note, style="lead")
        self.blocks.append(Figure(numbered, scene))

    def table(
        self,
        caption: str,
        lead: str,
        header: Sequence[str],
        lines: Sequence[Sequence[str]],
        *,
        words: Collection[int] = (0,),
        strong: Collection[tuple[int, int]] = (),
        note: str = "",
    ) -> None:
        """One that is too wide for the page goes on in further tables, which repeat its columns of text."""
        self.say(lead.format(label=Caption(_("Table"), self._next(CaptionedTable), caption).label), style="lead")
        numbers = [place for place in range(len(header)) if place not in words]
        parts = math.ceil(len(numbers) / (MOST_NUMBER_COLUMNS + (not words))) or 1
        width = math.ceil(len(numbers) / parts)
        for part in range(parts):
            places = sorted([*words, *numbers[part * width : (part + 1) * width]])
            title = _("{caption} (continued)").format(caption=caption) if part else caption
            table = CaptionedTable(
                Caption(_("Table"), self._next(CaptionedTable), title),
                [header[place] for place in places],
                [[line[place] for place in places] for line in lines],
                {places.index(place) for place in words},
                {(line, places.index(place)) for line, place in strong if place in places},
                note if part == parts - 1 else "",
            )
            self.blocks.append(table)

    def _next(self, kind: type) -> int:
        return 1 + sum(isinstance(block, kind) for block in self.blocks)


def aligned(values: Sequence[float], detail: float) -> list[str]:
    """All with the same decimals: enough for three digits of `detail`."""
    if not 1e-6 <= abs(detail) < 1e15:
        return list(map(amount, values))
    decimals = max(0, 2 - math.floor(math.log10(abs(detail))))
    marks = str.maketrans(".,-", number_marks() + "−")
    return [f"{value:z,.{decimals}f}".translate(marks) if math.isfinite(value) else "–" for value in values]
