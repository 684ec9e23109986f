"""All that reaches into Streamlit, which has no setting for these. tests/browser/test_privacy.py watches them."""

import sys
import time
from typing import Any

from starlette import requests
from starlette.datastructures import FormData
from starlette.formparsers import MultiPartParser
from streamlit.runtime import media_file_manager, memory_media_file_storage
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile

from nnviz.hosting.room import room_for_upload
from nnviz.hosting.settings import current_limits, is_hosted
from nnviz.tables.limits import MEGABYTE

DOWNLOAD_SECONDS = 20


def patch_streamlit() -> None:
    # An upload over 1 MB would pass through a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize
    if is_hosted():
        # Any number of uploads would be held at once. Middleware can't stop it: `streamlit run app.py` takes none.
        requests.MultiPartParser = _WaitingParser  # type: ignore[misc]
    # A large download would be known by its name, length and three samples, so one visitor could get another's.
    memory_media_file_storage._PARTIAL_HASH_THRESHOLD = sys.maxsize  # type: ignore[misc]
    # A download would be dropped after any two runs of anyone's, which in a class is before the browser has it.
    media_file_manager.MediaFileMetadata = _TimedDownload  # type: ignore[misc]


class _WaitingParser(MultiPartParser):
    async def parse(self) -> FormData:
        async with room_for_upload(int(self.headers.get("content-length", current_limits().megabytes * MEGABYTE))):
            return await super().parse()


class _TimedDownload(media_file_manager.MediaFileMetadata):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._expiry = time.monotonic() + DOWNLOAD_SECONDS

    @property
    def is_marked_for_delete(self) -> bool:
        return time.monotonic() > self._expiry


def release_upload(file: UploadedFile) -> None:
    """Drop Streamlit's copy, which would otherwise last as long as the session, even once the table is removed."""
    run: Any = get_script_run_ctx()
    run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)


def drop_expired(server: Any) -> bool:
    """Left alone, Streamlit forgets a visitor who has left only when the next one leaves. True if any was dropped."""
    with server._session_mgr._storage_lock:
        expired = server._session_mgr._session_storage._cache.expire()
    for _id, stored in expired:
        stored.session.shutdown()
        stored.session._session_state = SessionState()  # Streamlit still points at the session that it served last.
    server.media_file_mgr.remove_orphaned_files()
    return bool(expired)
