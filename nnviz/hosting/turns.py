"""On a small host, heavy work takes turns, and starts only if the memory that it needs is free."""

import gc
import mmap
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Condition

import streamlit as st
from streamlit import config
from streamlit.runtime.scriptrunner import get_script_run_ctx

from nnviz.errors import InputError
from nnviz.hosting.reclaim import return_freed_memory
from nnviz.i18n import _, ngettext
from nnviz.tables.limits import HOST_BYTES, HOSTED, LOCAL, TURN_SECONDS, Limits
from nnviz.web.memory import SECONDS_BETWEEN_REPORTS

LESSONS_BYTES = 50_000_000  # kept free for the pages that take no turn

_queue: list[object] = []
_moved = Condition()


class ServerBusy(InputError):
    """Nothing is wrong with the input, so the same work may succeed later."""


def current_limits() -> Limits:
    return HOSTED if st.get_option("server.maxUploadSize") <= HOSTED.megabytes else LOCAL


@contextmanager
def turn(needed_bytes: float) -> Iterator[None]:
    if current_limits() is LOCAL:
        yield
        return
    ticket = object()
    with _moved:
        _queue.append(ticket)
    try:
        _wait(ticket)
        _check_room(needed_bytes)
        yield
    finally:
        return_freed_memory()
        with _moved:
            _queue.remove(ticket)
            _moved.notify_all()


def timed(progress: Callable[[float], object]) -> Callable[[float], object]:
    """A progress report that ends the work once it has kept the others waiting for too long."""
    deadline = time.monotonic() + TURN_SECONDS

    def report(share: float) -> None:
        if time.monotonic() > deadline and current_limits() is HOSTED:
            message = _(
                "Training was stopped after {seconds} seconds, which is this server's limit. "
                "Choose a smaller map or a shorter training, or run nnviz on your own computer."
            )
            raise InputError(message.format(seconds=TURN_SECONDS))
        progress(share)

    return report


def _wait(ticket: object) -> None:
    """Each notice also lets Streamlit end the wait when a control changes. A download has no page to put one on."""
    place = st.empty() if get_script_run_ctx(suppress_warning=True) else None
    while ahead := _others_ahead(ticket):
        if place:
            notice = ngettext("Waiting for {count} other visitor…", "Waiting for {count} other visitors…", ahead)
            place.info(notice.format(count=ahead), icon=":material/hourglass_top:")
    if place:
        place.empty()


def _others_ahead(ticket: object) -> int:
    with _moved:
        _moved.wait_for(lambda: _queue[0] is ticket, SECONDS_BETWEEN_REPORTS)
        return _queue.index(ticket)


def _check_room(needed_bytes: float) -> None:
    most = HOST_BYTES - LESSONS_BYTES - needed_bytes
    if _resident_bytes() > most:
        gc.collect()
        return_freed_memory()
    if _resident_bytes() > most:
        raise ServerBusy(
            _(
                "This server has too little memory free for that just now. "
                "Try again in a few minutes, use a smaller table, or run nnviz on your own computer."
            )
        )


def _resident_bytes() -> int:
    """Known on Linux, which is what hosts run. A test's process holds far more than the app, so it doesn't count."""
    status = Path("/proc/self/statm")
    if config.get_option("global.appTest") or not status.exists():
        return 0
    return int(status.read_text().split()[1]) * mmap.PAGESIZE
