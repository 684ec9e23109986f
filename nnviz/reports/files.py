"""A result's report and figures as files. The libraries for them are loaded only when one is asked for."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

from nnviz.clusters.find import Clustering
from nnviz.errors import InputError
from nnviz.files import check_writable, write_together, write_whole
from nnviz.i18n import _
from nnviz.som.checks import check_choice


def report_bytes(result: Clustering, kind: str, file_name: str | None = None, sample: str | None = None) -> bytes:
    """As "docx" or "html". `file_name` is the table's file, or `sample` the key of a sample table."""
    from nnviz.reports.contents import report

    check_choice("kind", kind, ("docx", "html"))
    if kind == "docx":
        from nnviz.reports.word import to_word

        return to_word(report(result, file_name, sample))
    from nnviz.reports.html_report import to_html

    return to_html(report(result, file_name, sample))


def report_kind(path: Path) -> str:
    """Word for a name that ends in .docx, and HTML for any other that promises no third kind."""
    if path.suffix.lower() in (".doc", ".odt", ".pdf", ".rtf"):
        raise InputError(_("“{path}” must end in .docx or .html.").format(path=path))
    return "docx" if path.suffix.lower() == ".docx" else "html"


def write_report(result: Clustering, path: str | os.PathLike[str]) -> None:
    kind = report_kind(Path(path))
    check_writable(Path(path), kind)
    write_whole(path, report_bytes(result, kind, result.mapped.table.reading.file))


def figure_files(result: Clustering) -> Iterator[tuple[str, bytes]]:
    """Each figure that needs no option, as PNG and as SVG, with its file name."""
    from nnviz.reports.figures import FIGURES, scene_of
    from nnviz.reports.painting import paint

    for name, figure in FIGURES.items():
        if figure.applies(result):
            for kind, data in paint(scene_of(result, name), ("png", "svg")).items():
                yield f"{name}.{kind}", data


def write_figures(result: Clustering, folder: str | os.PathLike[str]) -> None:
    with folder_made(Path(folder)):
        write_together({Path(folder, name): data for name, data in figure_files(result)})


@contextmanager
def folder_made(folder: Path) -> Iterator[None]:
    """Make the folder if it isn't there, and take it away again if nothing is then written into it."""
    if folder.is_dir():
        yield
        return
    try:
        folder.mkdir()
    except OSError as error:
        message = _("The folder “{path}” can't be made: {reason}.")
        raise InputError(message.format(path=folder, reason=error.strerror)) from error
    try:
        yield
    finally:
        with suppress(OSError):  # as it is when the folder holds files
            folder.rmdir()


def figures_zip(result: Clustering) -> bytes:
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in figure_files(result):
            archive.writestr(name, data)
    return file.getvalue()
