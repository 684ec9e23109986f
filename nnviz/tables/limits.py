"""How large a table may be."""

from dataclasses import dataclass

from nnviz.errors import InputError
from nnviz.i18n import _

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    megabytes: int
    cells: int
    workbook_cells: int  # lower, because a workbook's cell takes several times the memory
    columns: int
    unpacked_megabytes: int
    one_row_allowed: bool = False  # too few to train on, but enough to place on a trained map

    def check_size(self, size: int) -> None:
        if size > self.megabytes * MEGABYTE:
            raise InputError(
                _("The file is {size:.1f} MB, and the limit is {limit} MB.").format(
                    size=size / MEGABYTE, limit=self.megabytes
                )
            )

    def check_unpacked(self, size: int) -> None:
        if size > self.unpacked_megabytes * MEGABYTE:
            raise InputError(
                _("The file unpacks to {size:.1f} MB, and the limit is {limit} MB.").format(
                    size=size / MEGABYTE, limit=self.unpacked_megabytes
                )
            )

    def check_shape(self, rows: int, columns: int, *, workbook: bool = False) -> None:
        if columns > self.columns:
            raise InputError(
                _("The table has {columns:,} columns, and the limit is {limit:,}.").format(
                    columns=columns, limit=self.columns
                )
            )
        limit = self.workbook_cells if workbook else self.cells
        if rows * columns > limit:
            raise InputError(
                _(
                    "The table has at least {rows:,} rows of {columns:,} cells, and the limit is {limit:,} cells."
                ).format(rows=rows, columns=columns, limit=limit)
            )


LOCAL = Limits(megabytes=500, cells=100_000_000, workbook_cells=20_000_000, columns=5_000, unpacked_megabytes=2_000)
HOSTED = Limits(megabytes=50, cells=4_000_000, workbook_cells=1_000_000, columns=1_000, unpacked_megabytes=100)
