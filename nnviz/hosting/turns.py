"""On a small host, heavy work takes turns, and starts only if the memory that it needs is free."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition

import streamlit as st

from nnviz.errors import InputError
from nnviz.hosting.heap import return_freed_memory
from nnviz.hosting.room import free_bytes, promised
from nnviz.hosting.settings import is_hosted
from nnviz.i18n import _, ngettext

TURN_SECONDS = 20  # how long one visitor's training may keep the others waiting
SECONDS_BETWEEN_NOTICES = 0.25

_queue: list[object] = []
_moved = Condition()


class ServerBusy(InputError):
    """Nothing is wrong with the input, so the same work may succeed later."""


@contextmanager
def turn(needed_bytes: float) -> Iterator[None]:
    if not is_hosted():
        yield
        return
    ticket = object()
    with _moved:
        _queue.append(ticket)
    try:
        _wait(ticket)
        _check_room(needed_bytes)
        with promised(needed_bytes):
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
        if time.monotonic() > deadline and is_hosted():
            message = _(
                "Training was stopped after {seconds} seconds, which is this server's limit. "
                "Choose a smaller map or a shorter training, or run nnviz on your own computer."
            )
            raise InputError(message.format(seconds=TURN_SECONDS))
        progress(share)

    return report


def _wait(ticket: object) -> None:
    """Each notice also lets Streamlit end the wait when a control changes."""
    place = st.empty()
    while ahead := _others_ahead(ticket):
        notice = ngettext("Waiting for {count} other visitor…", "Waiting for {count} other visitors…", ahead)
        place.info(notice.format(count=ahead), icon=":material/hourglass_top:")
    place.empty()


def _others_ahead(ticket: object) -> int:
    with _moved:
        _moved.wait_for(lambda: _queue[0] is ticket, SECONDS_BETWEEN_NOTICES)
        return _queue.index(ticket)


def _check_room(needed_bytes: float) -> None:
    if free_bytes() < needed_bytes:
        gc.collect()
        return_freed_memory()
    if free_bytes() < needed_bytes:
        raise ServerBusy(
            _(
                "This server has too little memory free for that just now. "
                "Try again in a few minutes, use a smaller table, or run nnviz on your own computer."
            )
        )
