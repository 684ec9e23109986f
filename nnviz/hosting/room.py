"""How much of the host's memory is free, once the work that is under way has had what it was promised."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from starlette.exceptions import HTTPException

from nnviz.hosting.heap import resident_bytes, return_freed_memory
from nnviz.hosting.settings import host_bytes

LESSONS_BYTES = 30_000_000  # kept free for the pages that take no turn
COPIES_WHILE_ARRIVING, COPIES_WHILE_READ = 2, 10
UPLOAD_WAIT_SECONDS = 45  # Proxies tend to give up at 60.
SECONDS_BETWEEN_LOOKS = 0.2
SECONDS_UNTIL_TURN = 2  # from a file's arrival until its page has joined the queue

_promises: list[float] = []


def free_bytes() -> float:
    return host_bytes() - LESSONS_BYTES - resident_bytes() - sum(_promises)


@contextmanager
def promised(needed_bytes: float) -> Iterator[None]:
    _promises.append(needed_bytes)
    try:
        yield
    finally:
        _promises.remove(needed_bytes)


@asynccontextmanager
async def room_for_upload(size: int) -> AsyncIterator[None]:
    """Until there is room, the file's bytes stay with its sender. It must also leave room to read the files ahead."""
    deadline = time.monotonic() + UPLOAD_WAIT_SECONDS
    while free_bytes() < size * (COPIES_WHILE_ARRIVING + (COPIES_WHILE_READ if _promises else 0)):
        if time.monotonic() > deadline:
            raise HTTPException(503, "The server has too little memory free.")
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    with promised(size * COPIES_WHILE_ARRIVING):
        yield
    return_freed_memory()
    _promises.append(0)
    asyncio.get_running_loop().call_later(SECONDS_UNTIL_TURN, _promises.remove, 0)
