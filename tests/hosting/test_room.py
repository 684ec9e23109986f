import asyncio

import pytest
from starlette.exceptions import HTTPException

from nnviz.hosting import room

MB = 10**6


@pytest.fixture(autouse=True)
def _two_hundred_megabytes_free(monkeypatch):
    monkeypatch.setenv("NNVIZ_MEMORY_MB", "690")
    monkeypatch.setattr(room, "resident_bytes", lambda: 490 * MB - room.LESSONS_BYTES)
    monkeypatch.setattr(room, "SECONDS_BETWEEN_LOOKS", 0)
    monkeypatch.setattr(room, "_promises", [])


async def arrive(size, arriving, counts):
    async with room.room_for_upload(size):
        arriving.append(size)
        counts.append(len(arriving))
        await asyncio.sleep(0)
        arriving.pop()


def counts_at_arrival(sizes):
    async def together():
        await asyncio.gather(*(arrive(size, arriving, counts) for size in sizes))

    arriving, counts = [], []
    asyncio.run(together())
    return counts


def test_large_uploads_arrive_a_few_at_a_time_and_small_ones_at_once():
    counts = counts_at_arrival([10 * MB] * 20)
    assert (len(counts), max(counts)) == (20, 5)  # Five take 100 MB, and leave 100 to read them.
    assert max(counts_at_arrival([MB] * 20)) == 20


def test_an_upload_that_never_finds_room_is_refused(monkeypatch):
    monkeypatch.setattr(room, "UPLOAD_WAIT_SECONDS", -1)
    with room.promised(150 * MB), pytest.raises(HTTPException, match="503"):
        counts_at_arrival([10 * MB])
    assert room.free_bytes() == 200 * MB


def test_a_broken_upload_gives_its_room_back():
    async def broken():
        async with room.room_for_upload(10 * MB):
            raise ConnectionError

    with pytest.raises(ConnectionError):
        asyncio.run(broken())
    assert room.free_bytes() == 200 * MB
