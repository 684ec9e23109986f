"""Users' text for files that are XML inside, as Word's and SVG are."""

import re

_FORBIDDEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: object) -> str:
    """With a space for each character that XML can't hold."""
    return _FORBIDDEN.sub(" ", str(text))
