"""Give memory back. Left alone, Streamlit forgets a visitor who has left only when the next one leaves."""

import ctypes
import gc
import time
from contextlib import suppress
from importlib import import_module
from threading import Thread
from typing import Any

from streamlit import runtime
from streamlit.runtime import media_file_manager
from streamlit.runtime.state import SessionState

from nnviz.tables.limits import MEGABYTE

SECONDS_BETWEEN_SWEEPS = 10
DOWNLOAD_SECONDS = 20
IDLE_PROCESSOR_SECONDS = 0.2

GLIBC = "libc.so.6"  # Linux's C library. Elsewhere it isn't found, and nothing is changed.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from its malloc.h
PR_SET_THP_DISABLE = 41  # from prctl.h


class _Download(media_file_manager.MediaFileMetadata):
    """Streamlit drops a download after any two runs of anyone's, which in a class is before the browser has it."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._expiry = time.monotonic() + DOWNLOAD_SECONDS

    @property
    def is_marked_for_delete(self) -> bool:
        return time.monotonic() > self._expiry


def start_sweeping() -> None:
    media_file_manager.MediaFileMetadata = _Download  # type: ignore[misc]
    Thread(target=_sweep_for_ever, args=(runtime.get_instance(),), name="sweeper", daemon=True).start()


def _sweep_for_ever(server: Any) -> None:
    while True:
        used = time.process_time()
        time.sleep(SECONDS_BETWEEN_SWEEPS)
        ended = _end_expired(server._session_mgr)
        server.media_file_mgr.remove_orphaned_files()
        if ended or time.process_time() - used > IDLE_PROCESSOR_SECONDS:
            gc.collect()
            return_freed_memory()


def _end_expired(sessions: Any) -> int:
    with sessions._storage_lock:
        expired = sessions._session_storage._cache.expire()
    for _id, stored in expired:
        stored.session.shutdown()
        stored.session._session_state = SessionState()  # Streamlit still points at the session that it served last.
    return len(expired)


def share_one_heap() -> None:
    """Every run has a thread of its own, and heaps for each thread would each hold on to their largest table."""
    with suppress(OSError):
        libc = ctypes.CDLL(GLIBC)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 8 * MEGABYTE)
        libc.mallopt(M_TRIM_THRESHOLD, 16 * MEGABYTE)
        libc.prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0)  # Huge pages would fill the gaps that trimming leaves.
    pyarrow = import_module("pyarrow")
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())


def return_freed_memory() -> None:
    """The heap keeps what is freed for later, and a host counts it as used."""
    with suppress(OSError):
        ctypes.CDLL(GLIBC).malloc_trim(0)
