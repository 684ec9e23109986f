"""Numbers as people write them, read one column at a time.

A cell that can be read only one way (18,98 or 1,234.5) is read that way, whatever its neighbours do. A column's
decimal mark settles just the cells that could be either (627.534).
"""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# fmt: off
_MISSING_WORDS = (
    "", "-", "--", "---", "–", "—", "−", ".", "..", "...", "....", "…", "?", ":", "*", "na", "n/a", "n.a.", "n.a",
    "nan", "<na>", "null", "\\n", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!",
)
# fmt: on
MISSING = pa.array(sorted({case(word) for word in _MISSING_WORDS for case in (str, str.upper, str.title)} | {"NaN"}))
# Among words these are answers ("None"); among numbers they are gaps.
_MISSING_NUMBER = r"(?i)^(none|nil|missing|unknown|n\.?d\.?|x|tidak ada( data)?|[-.…*_ ]+)$"
_INFINITY = r"(?i)^[-+−]?(inf|infinity|∞)$"

_SPACE = "[ \u00a0\u202f\u2009]"
_UNIT = r"(?:[$€£¥₹₩₱₫฿%]|(?i:rp\.?|idr|usd|eur|gbp|us\$|r\$|rm))"
# Each pair is a pattern and its replacement. Together they leave a sign, digits and marks.
_TIDYING = (
    ("^'|[,.]-$|\\*+$", ""),
    ("[−–]", "-"),
    (rf"^([-+(]?){_SPACE}*{_UNIT}{_SPACE}*", r"\1"),
    (rf"{_SPACE}*{_UNIT}(\)?)$", r"\1"),
    (r"^\((.+)\)$", r"-\1"),
    (r"^([\d.,]+)-$", r"-\1"),
)
_SPACED_GROUPS = rf"^[-+]?\d{{1,3}}(?:(?:{_SPACE}|['’])\d{{3}})+(?:[.,]\d+)?$"
_STYLE = {
    ".": r"^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$",
    ",": r"^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?|,\d+)(?:[eE][-+]?\d+)?$",
}
OTHER_MARK = {".": ",", ",": "."}
_SHORT_COLUMN = 50_000
_NO_TEXT = pa.scalar(None, pa.string())


@dataclass(frozen=True)
class Evidence:
    """What a sample of cells says about how its numbers are written."""

    filled: int
    numbers: int
    point: int  # cells that are a number only with a decimal point
    comma: int
    either: str | None  # a cell whose value depends on the mark
    grouped: bool  # some cell certainly has a thousands mark
    rupiah: bool

    @property
    def mark(self) -> str | None:
        return None if self.point == self.comma == 0 else "." if self.point >= self.comma else ","

    @property
    def mixed(self) -> bool:
        """Both marks serve as the decimal mark, and neither marks thousands."""
        return bool(self.point and self.comma and not self.grouped)


def weigh(sample: pa.Array) -> Evidence:
    cells = pc.utf8_trim_whitespace(sample.drop_null())
    bare, plain = cells, matches(cells, r"^-?\d[\d.,]*$").all()
    if not plain:
        cells = cells.filter(~(_is_gap(cells) | matches(cells, _INFINITY)))
        bare = _tidy(cells)
    point, comma = matches(bare, _STYLE["."]), matches(bare, _STYLE[","])
    either = np.flatnonzero(point & comma & matches(bare, "[.,]"))
    return Evidence(
        filled=len(cells),
        numbers=int((point | comma).sum()),
        point=int((point & ~comma).sum()),
        comma=int((comma & ~point).sum()),
        either=cells[either[0]].as_py() if len(either) else None,
        grouped=bool(((point | comma) & matches(bare, "[.,].*[.,]")).any()),
        rupiah=not plain and bool(matches(cells, "(?i)^(rp|idr)").any()),
    )


def to_numbers(cells: pa.ChunkedArray, mark: str, *, mixed: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """The values, NaN where there is none, and a mask of the cells that are neither numbers nor missing."""
    values, bad = np.empty(len(cells)), np.zeros(len(cells), dtype=bool)
    start = 0
    # Chunk by chunk, so that one odd cell slows only its own chunk. A wide table's chunks are too short for that.
    for chunk in filter(len, cells.chunks if len(cells) > _SHORT_COLUMN else [cells.combine_chunks()]):
        part = slice(start, start + len(chunk))
        values[part], bad[part] = _read_chunk(
            pc.replace_substring(chunk, OTHER_MARK[mark], mark) if mixed else chunk, mark
        )
        start = part.stop
    return values, bad


def kinds_of(cells: list[str]) -> np.ndarray:
    """For each cell: "" if it is empty, "-" if it marks a missing value, "9" for a number, "a" for anything else."""
    text = pa.array(cells, pa.string())
    bare = _tidy(text)
    number = matches(bare, f"{_STYLE['.']}|{_STYLE[',']}") | matches(text, _INFINITY)
    return np.select([matches(text, "^$"), _mask(pc.is_in(text, MISSING)), number], ["", "-", "9"], "a")


def is_year(cell: str) -> bool:
    return re.fullmatch(r"(1[89]|20)\d\d([.,]0+)?\**|2100", cell) is not None


def blank_missing(cells: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return pc.if_else(pc.is_in(cells, MISSING), _NO_TEXT, cells)


def matches(cells: pa.Array | pa.ChunkedArray, pattern: str) -> np.ndarray:
    return _mask(pc.match_substring_regex(cells, pattern))


def _mask(flags: pa.Array | pa.ChunkedArray) -> np.ndarray:
    return (flags.fill_null(False) if flags.null_count else flags).to_numpy(zero_copy_only=False)


def _is_gap(cells: pa.Array) -> np.ndarray:
    return _mask(pc.is_in(cells, MISSING)) | matches(cells, _MISSING_NUMBER)


def _tidy(cells: pa.Array) -> pa.Array:
    if not matches(cells, r"[^\d.,-]|.-").any():
        return cells
    for pattern, replacement in _TIDYING:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    spaced = matches(cells, _SPACED_GROUPS)
    return pc.if_else(spaced, pc.replace_substring_regex(cells, f"{_SPACE}|['’]", ""), cells) if spaced.any() else cells


def _cast(cells: pa.Array) -> np.ndarray:
    return pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False)


def _in_style(cells: pa.Array, mark: str) -> np.ndarray:
    """The values of the cells that are numbers with this decimal mark, and NaN for the rest."""
    cells = pc.if_else(pc.match_substring_regex(cells, _STYLE[mark]), cells, _NO_TEXT)
    cells = pc.replace_substring(cells, OTHER_MARK[mark], "")
    return _cast(pc.replace_substring(cells, ",", ".") if mark == "," else cells)


def _read_plain(cells: pa.Array, mark: str) -> np.ndarray | None:
    """The quick way, for cells with nothing but digits and the decimal mark."""
    if mark == ",":
        # All the cells' characters at once, which is several times quicker than cell by cell.
        present, offsets, characters = pa.concat_arrays([cells]).buffers()
        codes = np.frombuffer(characters, dtype=np.uint8)
        if (codes == ord(".")).any():
            return None
        codes = codes + (codes == ord(",")) * np.uint8(ord(".") - ord(","))
        cells = pa.Array.from_buffers(cells.type, len(cells), [present, offsets, pa.py_buffer(codes)])
    with suppress(pa.ArrowInvalid):
        # A failed cast is slow, so the first cells try it for the rest.
        _cast(cells[:200])
        return _cast(cells)
    return None


def _read_chunk(cells: pa.Array, mark: str) -> tuple[np.ndarray, np.ndarray | bool]:
    if (values := _read_plain(cells, mark)) is not None:
        return values, False
    cells = blank_missing(pc.utf8_trim_whitespace(cells))
    if (values := _read_plain(cells, mark)) is not None:
        return values, False
    values = _in_style(cells, mark).copy()
    odd = np.isnan(values) & _mask(cells.is_valid())
    rest = cells.filter(odd)
    bare = _tidy(rest)
    usual = _in_style(bare, mark)
    values[odd] = np.where(np.isnan(usual), _in_style(bare, OTHER_MARK[mark]), usual)
    values[odd] = np.where(matches(rest, _INFINITY), np.inf, values[odd])
    odd[odd] = np.isnan(values[odd]) & ~_is_gap(rest)
    return values, odd
