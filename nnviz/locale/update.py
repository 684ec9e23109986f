"""Bring the .po files of a checkout up to date: `python -m nnviz.locale.update [NEW_LANGUAGE_CODE]`.

`pybabel update` does the same, but stamps the time into each file, so that every run would be a change.
"""

import sys
import tomllib
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from nnviz.i18n import LOCALE_FOLDER

CHECKOUT = LOCALE_FOLDER.parents[1]
KEYWORDS = {**DEFAULT_KEYWORDS, "Message": None}
HEADER = r"""msgid ""
msgstr ""
"Language: {code}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plural_forms}\n"

"""


def source_messages() -> Catalog:
    """Every message in the files that pyproject.toml lists under [tool.babel]."""
    mappings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["tool"]["babel"]["mappings"]
    options = {pattern: mapping for mapping in mappings for pattern in mapping["pattern"]}
    methods = [(pattern, mapping["method"]) for pattern, mapping in options.items()]
    messages = Catalog()
    for file, line, text, _comments, _context in extract_from_dir(CHECKOUT, methods, options, KEYWORDS):
        messages.add(text, locations=[(file, line)])
    return messages


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, locale=path.stem, abort_invalid=True)


def update(path: Path, messages: Catalog) -> None:
    """Add new messages and drop stale ones. A reworded message keeps its old translation, marked as fuzzy."""
    catalogue = read_catalogue(path) if path.exists() else Catalog(path.stem)
    catalogue.update(messages)
    body = BytesIO()
    pofile.write_po(
        body, catalogue, width=0, no_location=True, omit_header=True, sort_output=True, ignore_obsolete=True
    )
    header = HEADER.format(code=path.stem, plural_forms=catalogue.plural_forms)
    path.write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    found = source_messages()
    for po_file in {*LOCALE_FOLDER.glob("*.po"), *(LOCALE_FOLDER / f"{code}.po" for code in sys.argv[1:])}:
        update(po_file, found)
