"""Writing a file so that a failure never leaves half of it."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from nnviz.errors import InputError
from nnviz.i18n import _


def check_writable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise InputError(_("“{path}” is a folder or a device, so it can't be written as a file.").format(path=path))
    if not path.resolve().parent.is_dir():
        raise InputError(_("The folder of “{path}” doesn't exist.").format(path=path))


def write_whole(path: str | os.PathLike[str], data: bytes | Iterable[bytes]) -> None:
    """`data` may come in pieces, so that a large file is never all in memory."""
    check_writable(Path(path))
    target = Path(path).resolve()
    draft = target.with_name(f".nnviz-{secrets.token_hex(4)}.part")
    try:
        draft.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, draft)
        with draft.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
        draft.replace(target)
    except OSError as error:
        raise InputError(_("“{path}” can't be written: {reason}.").format(path=path, reason=error.strerror)) from error
    finally:
        draft.unlink(missing_ok=True)
