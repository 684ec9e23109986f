"""Weka's ARFF files."""

import re

import pandas as pd

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.formats.encoding import as_utf8
from nnviz.tables.formats.entry import FileCorrections, Format
from nnviz.tables.limits import MEGABYTE, Limits
from nnviz.tables.table import Reading

_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|%[^\r\n]*+)*+@relation\s", re.IGNORECASE)
_ATTRIBUTE = r"""(?im)^[ \t]*@attribute[ \t]+("[^"\n]*"|'[^'\n]*'|\S+)[ \t]+"""


def read(data: bytes, choices: FileCorrections, limits: Limits) -> tuple[pd.DataFrame, Reading]:
    import arff

    data, encoding, notes = as_utf8(data, choices.encoding)
    text = re.sub(r"\r\n?", "\n", data.decode())
    # The library wants a space after each keyword, knows no dates, and cuts 1.5 to 1 in a column declared whole.
    text = re.sub(r"(?im)^[ \t]*(@relation|@attribute)\t", r"\1 ", text)
    text = re.sub(_ATTRIBUTE + r"date\b.*", r"@attribute \1 string", text)
    text = re.sub(_ATTRIBUTE + r"integer\b.*", r"@attribute \1 real", text)
    rows = []
    try:
        content = arff.loads(text, return_type=arff.DENSE_GEN)
        names = [name for name, _kind in content["attributes"]]
        for row in content["data"]:
            rows.append(row)
            limits.check_shape(len(rows), len(names), workbook=True)  # a sparse row is short, however wide it is
    except InputError:
        raise
    except (arff.ArffException, ValueError) as error:
        if (line := getattr(error, "line", -1)) < 0:  # the library counts lines only in the header
            message = _("Row {number} of the ARFF file's data doesn't match its attributes.")
            raise InputError(message.format(number=len(rows) + 1)) from error
        raise InputError(_("Line {number} of the ARFF file can't be read.").format(number=line)) from error
    # Not as categories, because many files list a measurement's values as if they were.
    return pd.DataFrame(rows, columns=names), Reading("arff", encoding=encoding, notes=notes)


FORMAT = Format("arff", "arff", "ARFF", lambda data: bool(_START.match(data[:MEGABYTE])), read, read_cost=50)
