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
    map_weights: int  # neurons × inputs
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

    def check_map(self, rows: int, inputs: int, units: int) -> None:
        if inputs > self.columns or rows * inputs > self.cells:
            raise InputError(
                _(
                    "The map would get {rows:,} rows of {inputs:,} inputs, and the limits are {columns:,} inputs and "
                    "{cells:,} values. Each value of a category is an input, so use fewer categories as features."
                ).format(rows=rows, inputs=inputs, columns=self.columns, cells=self.cells)
            )
        if units * inputs > self.map_weights:
            raise InputError(
                _(
                    "A map of {units:,} neurons with {inputs:,} inputs has more than the limit of {limit:,} weights."
                ).format(units=units, inputs=inputs, limit=self.map_weights)
            )


LOCAL = Limits(
    megabytes=500,
    cells=100_000_000,
    workbook_cells=20_000_000,
    columns=5_000,
    unpacked_megabytes=2_000,
    map_weights=20_000_000,
)
HOSTED = Limits(
    megabytes=10, cells=1_000_000, workbook_cells=250_000, columns=500, unpacked_megabytes=20, map_weights=400_000
)
