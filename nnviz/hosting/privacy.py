"""Where Streamlit's own habits would leak an upload. It has no settings for these, so tests/browser watches them."""

import logging
import sys
import traceback
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit.runtime import memory_media_file_storage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def keep_uploads_private() -> None:
    # An upload over 1 MB would pass through a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize
    # A large download would be known by its name, length and three samples, so one visitor could get another's.
    memory_media_file_storage._PARTIAL_HASH_THRESHOLD = sys.maxsize  # type: ignore[misc]
    logging.setLogRecordFactory(_DiscreetRecord)


def release(file: UploadedFile) -> None:
    """Drop Streamlit's copy, which would otherwise last as long as the session, even once the table is removed."""
    run = get_script_run_ctx()
    if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
        run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)


class _DiscreetRecord(logging.LogRecord):
    """Logs an exception's kind and place but not its message, which may quote a cell."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.exc_info and self.exc_info[1]:
            self.exc_text, self.exc_info = _without_messages(self.exc_info[1]), None


def _without_messages(error: BaseException) -> str:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return "\n".join("".join(traceback.format_tb(each.__traceback__)) + type(each).__name__ for each in chain[::-1])
