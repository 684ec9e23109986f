"""Numbers as people write them.

A cell that can be read only one way (18,98 or 1,234.5) is read that way, whatever its neighbours do. A column's
decimal mark settles just the cells that could be either (627.534).
"""

from contextlib import suppress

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
NOT_DETECTED = r"^(ND|nd|[nN][./][dD]\.?)$"  # or "no data"; Nd is an element
BELOW_DETECTION = (
    r"(?i)^(b\.?d\.?l\.?|bld|blq|bql|ttd|(<|below )\s*(m?dl|l?lo[dqr]|rl|detection( limit)?)|(not|non)[- ]?detect(ed)?"
    r"|(tidak |tak )terdeteksi)$"
)
# Among words these are answers ("None"); among numbers they are gaps. Eurostat writes a gap with a flag as ": m".
_GAP = r"(?i)^(none|nil|missing|unknown|x|tidak ada( data)?|[-.…*_ ]+|: ?[@a-z]{1,3})$"
INFINITY = r"(?i)^[-+−]?(inf|infinity|∞)$"

_SPACE = "[ \u00a0\u202f\u2009]"
CURRENCY = r"(?:[$€£¥₹₩₱₫฿]|(?i:rp\.?|idr|usd|eur|gbp|us\$|r\$|rm))"
_SIGN = rf"(?:{CURRENCY}|%)"
FLAG = r"(?: [bcdefinprsuz]{1,3}| ?\([a-z]{1,2}\))$"  # as statistical offices mark estimates and breaks
_LIMIT = r"^(?:[<>]=?|[≤≥]) ?"
_FULL_WIDTH = "[\uff01-\uff5e]"
# Each pair is a pattern and its replacement. Together they leave a sign, digits and marks.
_TIDYING = (
    ("^'|[,.]-$|\\*+$", ""),
    ("[−–]", "-"),
    (rf"^([-+(]?){_SPACE}*{_SIGN}{_SPACE}*", r"\1"),
    (rf"{_SPACE}*{_SIGN}(\)?)$", r"\1"),
    (r"^\((.+)\)$", r"-\1"),
    (r"^([\d.,]+)-$", r"-\1"),
)
_SPACED_GROUPS = rf"^[-+]?\d{{1,3}}(?:(?:{_SPACE}|['’])\d{{3}})+(?:[.,]\d+)?$"
STYLE = {
    ".": r"^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$",
    ",": r"^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?|,\d+)(?:[eE][-+]?\d+)?$",
}
OTHER_MARK = {".": ",", ",": "."}
_SHORT_COLUMN = 50_000
_NO_TEXT = pa.scalar(None, pa.string())
_NO_ROWS = np.zeros(0, dtype=int)


def to_numbers(cells: pa.ChunkedArray, mark: str, *, mixed: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """The values, NaN where there is none, and the rows whose cells are neither plain numbers nor plain blanks."""
    values, unusual = np.empty(len(cells)), [_NO_ROWS]
    start = 0
    # Chunk by chunk, so that one odd cell slows only its own chunk. A wide table's chunks are too short for that.
    for chunk in filter(len, cells.chunks if len(cells) > _SHORT_COLUMN else [cells.combine_chunks()]):
        part = slice(start, start + len(chunk))
        values[part], rows = _read_chunk(pc.replace_substring(chunk, OTHER_MARK[mark], mark) if mixed else chunk, mark)
        if len(rows):
            unusual.append(rows + start)
        start = part.stop
    return values, np.concatenate(unusual) if len(unusual) > 1 else _NO_ROWS


def kinds_of(cells: list[str]) -> np.ndarray:
    """For each cell: "" if it is empty, "-" if it marks a missing value, "9" for a number, "a" for anything else."""
    text = pa.array(cells, pa.string())
    number = is_number(bare(text, qualified=False)) | matches(text, INFINITY)
    return np.select([matches(text, "^$"), _mask(pc.is_in(text, MISSING)), number], ["", "-", "9"], "a")


def is_number(cells: pa.Array) -> np.ndarray:
    return matches(cells, f"{STYLE['.']}|{STYLE[',']}")


def is_gap(cells: pa.Array) -> np.ndarray:
    return _mask(pc.is_in(cells, MISSING)) | matches(cells, f"{NOT_DETECTED}|{BELOW_DETECTION}|{_GAP}")


def blank_missing(cells: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    cells = pc.utf8_trim_whitespace(cells)
    return pc.if_else(pc.is_in(cells, MISSING), _NO_TEXT, cells)


def matches(cells: pa.Array | pa.ChunkedArray, pattern: str) -> np.ndarray:
    return _mask(pc.match_substring_regex(cells, pattern))


def narrow(cells: pa.Array) -> pa.Array:
    """１２．５ as 12.5. Other cells are left alone, since the same mapping would turn 10² into 102."""
    wide = matches(cells, _FULL_WIDTH)
    return pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells) if wide.any() else cells


def bare(cells: pa.Array, *, qualified: bool = True) -> pa.Array:
    """Without currencies, brackets and spaces and, if `qualified` numbers count, without the < and e of <3 and 3 e."""
    if not matches(cells, r"[^\d.,-]|.-").any() or not matches(cells, r"[\d０-９]").any():
        return cells
    cells = narrow(cells)
    if qualified:
        cells = pc.replace_substring_regex(cells, f"{_LIMIT}|{FLAG}", "")
    for pattern, replacement in _TIDYING:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    spaced = matches(cells, _SPACED_GROUPS)
    return pc.if_else(spaced, pc.replace_substring_regex(cells, f"{_SPACE}|['’]", ""), cells) if spaced.any() else cells


def _mask(flags: pa.Array | pa.ChunkedArray) -> np.ndarray:
    return (flags.fill_null(False) if flags.null_count else flags).to_numpy(zero_copy_only=False)


def _cast(cells: pa.Array) -> np.ndarray:
    return pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False)


def _in_style(cells: pa.Array, mark: str) -> np.ndarray:
    """The values of the cells that are numbers with this decimal mark, and NaN for the rest."""
    cells = pc.if_else(pc.match_substring_regex(cells, STYLE[mark]), cells, _NO_TEXT)
    cells = pc.replace_substring(cells, OTHER_MARK[mark], "")
    return _cast(pc.replace_substring(cells, ",", ".") if mark == "," else cells)


def _read_plain(cells: pa.Array, mark: str) -> np.ndarray | None:
    """The quick way, for cells with nothing but digits and the decimal mark."""
    if mark == ",":
        # All the cells' characters at once. Cell by cell, a million rows take a seventh longer from file to export.
        present, offsets, characters = pa.concat_arrays([cells]).buffers()
        codes = np.frombuffer(characters, dtype=np.uint8)
        if (codes == ord(".")).any():
            return None
        codes = codes + (codes == ord(",")) * np.uint8(ord(".") - ord(","))
        cells = pa.Array.from_buffers(cells.type, len(cells), [present, offsets, pa.py_buffer(codes)])
    with suppress(pa.ArrowInvalid):
        if len(cells) > 5000:  # a failed cast is slow, so the first cells try it for the rest
            _cast(cells[:200])
        return _cast(cells)
    return None


def _read_chunk(cells: pa.Array, mark: str) -> tuple[np.ndarray, np.ndarray]:
    if (values := _read_plain(cells, mark)) is not None:
        return values, _NO_ROWS
    cells = blank_missing(cells)
    if (values := _read_plain(cells, mark)) is not None:
        return values, _NO_ROWS
    values = _in_style(cells, mark).copy()
    unusual = np.flatnonzero(np.isnan(values) & _mask(cells.is_valid()))
    rest = bare(cells.take(unusual))
    usual = _in_style(rest, mark)
    values[unusual] = np.where(np.isnan(usual), _in_style(rest, OTHER_MARK[mark]), usual)
    return values, unusual
