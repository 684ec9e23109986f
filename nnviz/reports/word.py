"""A report as a Word file: A4, with real styles, tables and numbered captions, ready for a thesis."""

from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import docx
import numpy as np
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Cm, Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from nnviz.charts.html import render
from nnviz.i18n import language
from nnviz.reports.document import Block, Caption, CaptionedTable, Document, Equation, Figure, Heading, Paragraph
from nnviz.reports.painting import WIDTH, paint
from nnviz.reports.plain import printable

SERIF, MONOSPACED = "Times New Roman", "Courier New"
PAGE_WIDTH, PAGE_HEIGHT = Cm(21), Cm(29.7)
LETTER, PADDING = 92, 150  # a table's digit, and a cell's margins, in twentieths of a point
BOLD = 1.12  # times as wide
SHORT_TABLE = 16  # lines of text, which are kept on one page
# Size in points, bold, points before and after, and alignment.
STYLES = {
    "Normal": (11, False, 0, 0, Align.LEFT),
    "Title": (17, True, 0, 4, Align.CENTER),
    "Subtitle": (12, False, 0, 16, Align.CENTER),
    "Heading 1": (13, True, 16, 4, Align.LEFT),
    "Heading 2": (11.5, True, 12, 2, Align.LEFT),
    "Body Text": (11, False, 8, 4, Align.JUSTIFY),
    "List Bullet": (11, False, 0, 3, Align.LEFT),
    "Caption": (10, False, 6, 4, Align.CENTER),
    "Figure": (11, False, 6, 0, Align.CENTER),
    "Formula": (11, False, 2, 2, Align.CENTER),
    "Table Text": (9, False, 2, 2, Align.LEFT),
    "Table Note": (9, False, 3, 4, Align.LEFT),
    "Bibliography": (10.5, False, 0, 4, Align.LEFT),
    "Code": (8.5, False, 4, 0, Align.LEFT),
    "Footer": (10, False, 0, 0, Align.CENTER),
}
PARAGRAPH_STYLES = {
    "body": "Body Text",
    "lead": "Body Text",
    "bullet": "List Bullet",
    "reference": "Bibliography",
    "code": "Code",
}


def to_word(document: Document) -> bytes:
    word = docx.Document()
    _set_styles(word)
    _set_page(word)
    about, now = word.core_properties, datetime.now(UTC)
    about.title, about.author, about.comments, about.created, about.modified = document.title, "", "", now, now
    word.add_paragraph(document.title, "Title")
    word.add_paragraph(printable(document.subtitle), "Subtitle")
    for block in document.blocks:
        _add(word, block)
    file = BytesIO()
    word.save(file)
    return file.getvalue()


def _set_styles(word: WordFile) -> None:
    for name, (size, bold, before, after, alignment) in STYLES.items():
        style = word.styles[name] if name in word.styles else word.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for theme_look in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
            theme_look.getparent().remove(theme_look)
        font, layout = style.font, style.paragraph_format
        font.name, font.size, font.bold = MONOSPACED if name == "Code" else SERIF, Pt(size), bold
        font.color.rgb, font.italic = RGBColor(0, 0, 0), name == "Formula"
        layout.space_before, layout.space_after, layout.alignment = Pt(before), Pt(after), alignment
        layout.line_spacing, layout.widow_control = 1.15 if name in ("Body Text", "List Bullet") else 1, True
    word.styles["Figure"].paragraph_format.keep_with_next = True
    hanging = word.styles["Bibliography"].paragraph_format
    hanging.left_indent, hanging.first_line_indent = Cm(1), Cm(-1)
    for spelling in word.styles.element.xpath("w:docDefaults//w:lang"):
        spelling.set(qn("w:val"), {"en": "en-GB", "id": "id-ID"}.get(language.get(), language.get()))
    for mode in word.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")  # or Word opens it in its compatibility mode


def _set_page(word: WordFile) -> None:
    page = word.sections[0]
    page.page_width, page.page_height, page.top_margin, page.bottom_margin = PAGE_WIDTH, PAGE_HEIGHT, Cm(2.3), Cm(2.3)
    page.left_margin = page.right_margin = Inches((PAGE_WIDTH.inches - WIDTH) / 2)
    _add_field(page.footer.paragraphs[0], "PAGE", 1)


def _add(word: WordFile, block: Block) -> None:
    match block:
        case Heading():
            word.add_heading(printable(block.text), block.level)
        case Paragraph():
            paragraph = word.add_paragraph(printable(block.text), PARAGRAPH_STYLES[block.style])
            paragraph.paragraph_format.keep_with_next = block.style == "lead" or None
        case Equation():
            paragraph = word.add_paragraph(style="Formula")
            for text, is_subscript in block.parts:
                paragraph.add_run(text).font.subscript = is_subscript
        case Figure():
            picture = BytesIO(paint(block.scene, ["png"])["png"])
            shape = word.add_paragraph(style="Figure").add_run().add_picture(picture, Inches(WIDTH))
            shape._inline.attrib.update(dict.fromkeys(("distL", "distR"), "0"))
            shape._inline.docPr.set("descr", printable(block.caption.text))
            _add_caption(word, block.caption)
        case CaptionedTable():
            caption = _add_caption(word, block.caption)
            caption.paragraph_format.keep_with_next = True
            caption._p.addnext(_table(block))
            if block.note:
                word.add_paragraph(printable(block.note), "Table Note")


def _add_caption(word: WordFile, caption: Caption) -> WordParagraph:
    """The number is a field, so Word renumbers it in another document and can list the figures and tables."""
    paragraph = word.add_paragraph(style="Caption")
    paragraph.add_run(f"{caption.word} ")
    _add_field(paragraph, f"SEQ {caption.word} \\* ARABIC", caption.number)
    paragraph.add_run(". ")
    for run in paragraph.runs:
        run.bold = True
    paragraph.add_run(printable(caption.text))
    return paragraph


def _add_field(paragraph: WordParagraph, instruction: str, value: int) -> None:
    def mark(kind: str) -> None:
        paragraph.add_run()._r.append(OxmlElement("w:fldChar", {qn("w:fldCharType"): kind}))

    mark("begin")
    code = OxmlElement("w:instrText")
    code.text = instruction
    paragraph.add_run()._r.append(code)
    mark("separate")
    paragraph.add_run(str(value))
    mark("end")


def _table(table: CaptionedTable) -> Any:
    """From a template, as python-docx would take a millisecond for each cell."""
    widths = _widths(table)
    letters = np.maximum(1, (widths - PADDING) // LETTER)
    heights = [np.ceil(np.array(list(map(len, line))) / letters).max() for line in table.lines]
    is_short = sum(heights) <= SHORT_TABLE
    return parse_xml(printable(render("reports/table.xml", table=table, widths=widths.tolist(), is_short=is_short)))


def _widths(table: CaptionedTable) -> np.ndarray:
    """Each column gets room for its longest number or word, and the columns of text have first claim on the rest."""
    least, wanted = [], []
    for place, (header, *cells) in enumerate(zip(table.header, *table.lines, strict=True)):
        pieces = " ".join(["-", *cells]).split() if place in table.words else ["-", *cells]
        longest = max([BOLD * _length(word) for word in header.replace("–", "– ").split()] + list(map(_length, pieces)))
        least.append(PADDING + LETTER * min(24, longest))
        wanted.append(max(least[-1], PADDING + LETTER * min(120, max(map(_length, cells), default=0))))
    room, widths, more = Inches(WIDTH).twips, np.array(least), np.subtract(wanted, least)
    if more.any() and widths.sum() < room:
        widths = widths + more * min(1, (room - widths.sum()) / more.sum())
    widths = widths + max(0, room - widths.sum()) / len(widths)
    return (widths * room / widths.sum()).astype(int)


def _length(text: str) -> float:
    """Roughly, in the widths of a digit."""
    return sum(1.5 if letter in "mw" or letter.isupper() else 0.6 if letter in "ijlft ,." else 1 for letter in text)
