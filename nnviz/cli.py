"""The `nnviz` command. Each command imports what it needs only when it runs, so that all of them start quickly."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from nnviz import terminal
from nnviz.files import SAVED_MAP

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

# With `readable` off, a file that can't be opened gets our sentence, in the user's language.
File = Annotated[
    Path, Argument(metavar="FILE", readable=False, help="A table: CSV or other text, xlsx, xls, ods, Parquet or ARFF.")
]
Out = Annotated[Path | None, Option(help="A .csv or .xlsx file. Default: a new file FILE_clusters beside FILE.")]
Language = Annotated[str, Option(help="The language of the summary and the report: en or id.")]
Sheet = Annotated[str | None, Option(help="The workbook's sheet.")]
TableNumber = Annotated[int | None, Option("--table", metavar="N", min=1, help="Which of several tables, from 1.")]
Header = Annotated[str | None, Option(metavar="ROW[-ROW]", help="The header's row or rows, from 1; 0 for none.")]
Separator = Annotated[str | None, Option(help="One character, 'tab' or 'space'.")]
Encoding = Annotated[str | None, Option(help="Such as utf-8 or cp1252.")]
Decimal = Annotated[list[str] | None, Option(metavar="[COLUMN=]MARK", help="The decimal mark, '.' or ','.")]
AsWritten = Annotated[
    list[str] | None, Option(metavar="COLUMN", help="Take this column literally: -999 is a number, words stay words.")
]
NotDetected = Annotated[
    bool | None,
    Option(
        "--not-detected/--nd-missing", help="Whether ND means not detected, or missing. Default: the table decides."
    ),
]
Roles = Annotated[list[str] | None, Option(metavar="COLUMN=ROLE", help="feature, name, category, label or ignored.")]
SetAside = Annotated[list[int] | None, Option(metavar="ROW", min=1, help="Leave out this data row, counted from 1.")]
Keep = Annotated[
    list[int] | None, Option(metavar="ROW", min=1, help="Use this data row, though it looks like a total.")
]


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    host: Annotated[str, Option(help="Address to listen on. 0.0.0.0 lets other computers in.")] = "127.0.0.1",
    port: Annotated[int | None, Option(min=1, max=65535, help="Default: the first free one from 8501.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Don't open a browser window.")] = False,
) -> None:
    """See how neural networks learn. With no command, start the app."""
    if context.invoked_subcommand is None:
        from nnviz.hosting.server import serve

        serve(host, port, open_browser=not no_browser)


@app.command()
def cluster(
    file: File,
    out: Out = None,
    clusters: Annotated[int | None, Option(metavar="K", help="How many. Default: the data decide.")] = None,
    per_neuron: Annotated[bool, Option("--per-neuron", help="Make each neuron a cluster, on a small map.")] = False,
    seed: Annotated[int, Option(help="Draws the parts of the table on which stability is measured.")] = 0,
    save: Annotated[Path | None, Option(metavar="MAP", help="Save the map, for 'nnviz assign'.")] = None,
    report: Annotated[
        Path | None, Option(metavar="F.docx|F.html", help="Write a report, for Word or a browser.")
    ] = None,
    figures: Annotated[Path | None, Option(metavar="FOLDER", help="Write every figure as PNG and SVG.")] = None,
    where: Annotated[
        list[str] | None, Option(metavar="COLUMN=VALUE", help="Use only these rows. Repeat it for more values.")
    ] = None,
    per: Annotated[str | None, Option(metavar="COLUMN", help="First make one row for each value of this.")] = None,
    across: Annotated[str | None, Option(metavar="COLUMN", help="With --per: a column for each value of this.")] = None,
    order_by: Annotated[
        str | None, Option(metavar="COLUMN", help="Number the clusters by their mean, lowest first.")
    ] = None,
    names: Annotated[str | None, Option(metavar="A,B,C", help="Name the clusters. This also sets how many.")] = None,
    scaling: Annotated[str, Option(help="auto, standard, range, robust, log or none.")] = "auto",
    lang: Language = "en",
    sheet: Sheet = None,
    table_number: TableNumber = None,
    header: Header = None,
    separator: Separator = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    as_written: AsWritten = None,
    not_detected: NotDetected = None,
    role: Roles = None,
    set_aside: SetAside = None,
    keep: Keep = None,
) -> None:
    """Find a table's clusters, and write it out with a column "cluster"."""
    from nnviz.clusters.description.summary import summary_lines, table_lines
    from nnviz.clusters.find import find_clusters
    from nnviz.clusters.map_file import map_to_bytes
    from nnviz.reports import workbook
    from nnviz.reports.files import figure_files, folder_made, report_bytes, report_kind
    from nnviz.tables import formats
    from nnviz.tables.read import read_table
    from nnviz.tables.reshape.step import column_named

    with terminal.command_in_language(lang), folder_made(figures) if figures else nullcontext():
        out = out or terminal.free_name_beside(file)
        written, kind = formats.for_path(out), report_kind(report) if report else ""
        terminal.check_outputs([(out, written.ending), (save, SAVED_MAP), (report, kind)], inputs=[file])
        titles = terminal.cluster_names(names)
        corrections = terminal.corrections(
            sheet, table_number, header, separator, encoding, decimal, as_written, not_detected, role, set_aside, keep
        )
        with terminal.progress() as advance:
            table = terminal.shaped(read_table(file, **corrections), where or [], per, across)
            advance(0.3)
            count = len(titles) if titles and clusters is None else clusters
            result = find_clusters(
                table,
                clusters=count,
                random_state=seed,
                scaling=scaling,
                per_neuron=per_neuron,
                progress=lambda x: advance(0.3 + 0.4 * x),
            )
            result = result.ordered_by(column_named(table, order_by)) if order_by else result
            result = result.named(titles) if titles else result
            lines = [*table_lines(result.mapped), *terminal.hints(table), *summary_lines(result)]
            placement = result.placement
            files = {save: map_to_bytes(result.cluster_map)} if save else {}
            if report:
                advance(0.75)
                files[report] = report_bytes(result, kind, str(file))
            if figures:
                advance(0.85)
                pictures = {figures / name: data for name, data in figure_files(result)}
                terminal.check_outputs([(path, path.suffix[1:]) for path in pictures], inputs=[file, *files])
                files |= pictures
            sheets = workbook.sheets(result, str(file)) if written.ending == "xlsx" else None
            del result  # its scaled copy of the table makes room for the cells as text
            pieces = written.pieces(placement.table, placement.new_columns(), sheets)
        terminal.finish([*lines, *formats.left_behind(placement.table, written)], {out: pieces, **files})


@app.command()
def assign(
    saved_map: Annotated[Path, Argument(metavar="MAP", help="A map that 'nnviz cluster --save' or the app saved.")],
    file: File,
    out: Out = None,
    lang: Language = "en",
    sheet: Sheet = None,
    table_number: TableNumber = None,
    header: Header = None,
    separator: Separator = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    as_written: AsWritten = None,
    not_detected: NotDetected = None,
    set_aside: SetAside = None,
    keep: Keep = None,
) -> None:
    """Place a table's rows in the clusters of a saved map."""
    from nnviz.clusters.description.summary import placed_sentence, reading_notes
    from nnviz.clusters.map_file import load_clusters
    from nnviz.tables import formats
    from nnviz.tables.limits import LOCAL
    from nnviz.tables.read import read_table

    with terminal.command_in_language(lang):
        out = out or terminal.free_name_beside(file)
        written = formats.for_path(out)
        terminal.check_outputs([(out, written.ending)], inputs=[file, saved_map])
        corrections = terminal.corrections(
            sheet, table_number, header, separator, encoding, decimal, as_written, not_detected, None, set_aside, keep
        )
        with terminal.progress() as advance:
            table = read_table(file, limits=replace(LOCAL, one_row_allowed=True), **corrections)
            placement = load_clusters(saved_map).assign(table)
            advance(0.6)
            pieces = written.pieces(placement.table, placement.new_columns())
        lines = [*reading_notes(placement.table), placed_sentence(placement)]
        terminal.finish([*lines, *formats.left_behind(placement.table, written)], {out: pieces})
