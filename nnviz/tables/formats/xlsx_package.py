"""An xlsx file as it is written: a ZIP archive of the sheets and the few parts that describe them (ECMA-376)."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from nnviz.tables.formats.number_formats import NumberFormat
from nnviz.tables.formats.xlsx_rows import WrittenSheet, escape, rows_xml
from nnviz.tables.grid import cell_text

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN, _LINKS = f"{_SCHEMAS}/spreadsheetml/2006/main", f"{_SCHEMAS}/officeDocument/2006/relationships"
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_HEADER_STYLES, _FIRST_FORMAT_STYLE, _FIRST_CUSTOM_FORMAT = (1, 2), 3, 164
_NAME_LENGTH = 31
_CELL_BYTES = 100  # the most markup around a cell's content


class _Pipe(io.RawIOBase):
    """Takes what the archive writes, to be passed on."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self.pieces.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def package(sheets: list[WrittenSheet]) -> Iterator[bytes]:
    pipe = _Pipe()
    styles: dict[NumberFormat, int] = {}
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
        for name, content in _outline(_sheet_names(sheet.name for sheet in sheets)).items():
            archive.writestr(name, _DECLARATION + content.encode())
        for number, sheet in enumerate(sheets, 1):
            # Some spreadsheets refuse the 64-bit kind of archive, so only a sheet that may need it gets it.
            size = sheet.frame.size * _CELL_BYTES + 5 * sheet.frame.memory_usage().sum()
            with archive.open(f"xl/worksheets/sheet{number}.xml", "w", force_zip64=size > zipfile.ZIP64_LIMIT) as part:
                part.write(_DECLARATION + _sheet_start(sheet).encode())
                for rows in rows_xml(
                    sheet, _HEADER_STYLES, lambda code: styles.setdefault(code, _FIRST_FORMAT_STYLE + len(styles))
                ):
                    part.write(rows)
                    yield pipe.drain()
                part.write(b"</sheetData></worksheet>")
        archive.writestr("xl/styles.xml", _DECLARATION + _styles(styles).encode())
    yield pipe.drain()


def _sheet_names(wanted: Iterable[str]) -> list[str]:
    """As Excel allows them: short, without []:*?/\\, and different from each other whatever their case."""
    names: list[str] = []
    for name in wanted:
        name = candidate = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", name)[:_NAME_LENGTH].strip("'") or "Sheet"
        number = 1
        while candidate.lower() in map(str.lower, names):
            number += 1
            candidate = f"{name[: _NAME_LENGTH - 6]} ({number})"
        names.append(candidate)
    return names


def _outline(names: list[str]) -> dict[str, str]:
    parts = [("worksheet", f"worksheets/sheet{number}.xml") for number in range(1, len(names) + 1)]
    parts.append(("styles", "styles.xml"))
    types = "".join(
        f'<Override PartName="/xl/{part}" '
        f'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for kind, part in [("sheet.main", "workbook.xml"), *parts]
    )
    sheets = "".join(f'<sheet name="{escape(name)}" sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(names, 1))
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _links([("officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _links(parts),
    }


def _links(parts: list[tuple[str, str]]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_LINKS}/{kind}" Target="{part}"/>'
        for number, (kind, part) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _sheet_start(sheet: WrittenSheet) -> str:
    """The header stays in view, and each column is wide enough for its first cells, or they would show as ####."""
    first = sheet.frame.head(50).to_numpy(dtype=object).T
    lengths = (max(map(len, [name, *map(cell_text, cells)])) for name, cells in zip(sheet.header, first, strict=True))
    widths = "".join(
        f'<col min="{number}" max="{number}" width="{min(40, max(12, length + 5))}" customWidth="1"/>'
        for number, length in enumerate(lengths, 1)
    )
    return (
        f'<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f"{widths and f'<cols>{widths}</cols>'}<sheetData>"
    )


def _styles(formats: Iterable[NumberFormat]) -> str:
    keys = {code: key if isinstance(code, str) else code for key, code in enumerate(formats, _FIRST_CUSTOM_FORMAT)}
    custom = [
        f'<numFmt numFmtId="{key}" formatCode="{escape(code)}"/>' for code, key in keys.items() if isinstance(code, str)
    ]
    style = '<xf numFmtId="{}" fontId="{}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>'
    bold = style.format(0, 1)
    bold_right = bold.replace("/>", ' applyAlignment="1"><alignment horizontal="right"/></xf>')
    sections = {
        "numFmts": custom,
        "fonts": [f'<font>{weight}<sz val="11"/><name val="Calibri"/></font>' for weight in ("", "<b/>")],
        "fills": [f'<fill><patternFill patternType="{kind}"/></fill>' for kind in ("none", "gray125")],
        "borders": ["<border><left/><right/><top/><bottom/><diagonal/></border>"],
        "cellStyleXfs": ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'],
        "cellXfs": [style.format(0, 0), bold, bold_right, *(style.format(key, 0) for key in keys.values())],
        "cellStyles": ['<cellStyle name="Normal" xfId="0" builtinId="0"/>'],
    }
    content = (f'<{tag} count="{len(items)}">{"".join(items)}</{tag}>' for tag, items in sections.items() if items)
    return f'<styleSheet xmlns="{_MAIN}">{"".join(content)}</styleSheet>'
