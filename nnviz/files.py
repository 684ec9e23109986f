"""Writing files so that a failure leaves everything as it was, and a slip of the hand destroys nothing."""

import io
import os
import re
import secrets
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nnviz.errors import InputError
from nnviz.i18n import _

Content = bytes | Iterable[bytes]  # in pieces, a large file is never all in memory

SAVED_MAP = "nnviz-map"
_STARTS = {
    SAVED_MAP: rb'\s*\{\s*"format"\s*:\s*"nnviz-map"',
    "html": rb"\s*<(!doctype html|html)",
    "svg": rb"(?s)\s*(<\?xml.*)?<svg",
    "png": rb"\x89PNG",
}
_FOLDERS = {"xlsx": "xl/", "docx": "word/"}


def kind_of(file: bytes | BinaryIO) -> str:
    """By its content, which of the kinds of file that nnviz writes this is. "csv" stands for all the rest."""
    stream = io.BytesIO(file) if isinstance(file, bytes) else file
    start = stream.read(500)
    if start.startswith(b"PK"):
        with suppress(zipfile.BadZipFile):
            names = zipfile.ZipFile(stream).namelist()
            return next((kind for kind, folder in _FOLDERS.items() if any(n.startswith(folder) for n in names)), "zip")
    return next((kind for kind, pattern in _STARTS.items() if re.match(pattern, start, re.IGNORECASE)), "csv")


def check_writable(path: Path, kind: str | None = None) -> None:
    """With a `kind`, a file that is there already must be of that kind, or empty."""
    with _failure_explained(path):
        if not path.resolve().parent.is_dir():
            raise InputError(_("The folder of “{path}” doesn't exist.").format(path=path))
        if not path.exists():
            return
        if not path.is_file():
            raise InputError(_("“{path}” is a folder or a device, so it can't be written as a file.").format(path=path))
        with path.open("r+b") as file:  # which fails if it is read-only, or open in Excel
            if kind and path.stat().st_size and kind_of(file) != kind:
                message = _("“{path}” is another kind of file, so it isn't replaced. Choose another name.")
                raise InputError(message.format(path=path))


def write_whole(path: str | os.PathLike[str], content: Content) -> None:
    write_together({Path(path): content})


def write_together(files: Mapping[Path, Content]) -> None:
    """All of the files appear, or none does. Each replaces only a file of its own kind."""
    with ExitStack() as tidying:
        drafts = {}
        for path, content in files.items():
            check_writable(path)
            with _failure_explained(path), (draft := _spare_name(path)).open("x+b") as file:
                tidying.callback(draft.unlink, missing_ok=True)
                if path.exists():
                    shutil.copymode(path, draft)
                file.writelines([content] if isinstance(content, bytes) else content)
                file.seek(0)
                check_writable(path, kind_of(file))
            drafts[path] = draft
        _put_in_place(drafts)


def _put_in_place(drafts: dict[Path, Path]) -> None:
    earlier = []
    with ExitStack() as undoing:
        for number, (path, draft) in enumerate(drafts.items(), 1):
            with _failure_explained(path):
                target = path.resolve()
                if not target.exists():
                    undoing.callback(target.unlink, missing_ok=True)
                elif number < len(drafts):  # a later file may yet fail
                    earlier.append(target.rename(_spare_name(path)))
                    undoing.callback(earlier[-1].replace, target)
                draft.replace(target)
        undoing.pop_all()
    for file in earlier:
        file.unlink()


def _spare_name(path: Path) -> Path:
    return path.resolve().with_name(f".nnviz-{secrets.token_hex(4)}.part")


@contextmanager
def _failure_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        message = _("“{path}” can't be written. It may be open in another program, or it or its folder is read-only.")
        raise InputError(message.format(path=path)) from error
    except OSError as error:
        raise InputError(_("“{path}” can't be written: {reason}.").format(path=path, reason=error.strerror)) from error
