"""Parquet files. They are packed, so their size is checked before they are unpacked."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nnviz.errors import InputError
from nnviz.i18n import _
from nnviz.tables.formats.entry import FileCorrections, Format
from nnviz.tables.limits import Limits
from nnviz.tables.table import Reading

# Beside a blank, pandas would make floats of them, and a long ID would lose its last digits.
_LONG_INTEGERS = {pa.int64(): pd.Int64Dtype(), pa.uint64(): pd.UInt64Dtype()}


def read(data: bytes, _choices: FileCorrections, limits: Limits) -> tuple[pd.DataFrame, Reading]:
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
        limits.check_unpacked(sum(file.metadata.row_group(i).total_byte_size for i in range(file.num_row_groups)))
        limits.check_unpacked(_text_size(data, file.schema_arrow))
        batches, size = [], 0
        # Repeated text is stored once, so its real size shows only as it is read.
        for batch in file.iter_batches(batch_size=4096):
            batches.append(batch)
            size += batch.nbytes
            limits.check_unpacked(size)
        frame = pa.Table.from_batches(batches, file.schema_arrow).to_pandas(types_mapper=_LONG_INTEGERS.get)
        return frame, Reading("parquet")
    except (pa.ArrowException, OSError) as error:
        raise InputError(_("The Parquet file is damaged.")) from error


def _text_size(data: bytes, schema: pa.Schema) -> int:
    """Counted without making the repeats, since one batch of a long text could already be too large."""
    from pyarrow import parquet

    texts = [field.name for field in schema if field.type in (pa.string(), pa.large_string())]
    batches = parquet.ParquetFile(pa.BufferReader(data), read_dictionary=texts).iter_batches(columns=texts)
    columns = (column for batch in batches for column in batch.columns if isinstance(column, pa.DictionaryArray))
    return sum(pc.sum(pc.binary_length(each.dictionary).take(each.indices), min_count=0).as_py() for each in columns)


FORMAT = Format("parquet", "parquet", "Parquet", lambda data: data.startswith(b"PAR1\x15"), read, read_cost=50)
