from nnviz.tables import formats
from nnviz.tables.formats import sheet_names
from nnviz.tables.grid import cell_text

__all__ = ["cell_text", "format_of", "sheet_names"]


def format_of(data: bytes) -> str:
    return formats.format_of(data).name
