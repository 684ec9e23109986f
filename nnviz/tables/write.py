from nnviz.tables.formats import WRITABLE

XLSX_ROWS = 1_048_576


def table_pieces(table, extra, kind):  # type: ignore[no-untyped-def]  # noqa
    return WRITABLE[kind].pieces(table, extra)
