"""The process's memory as a host counts it. Hosts run Linux; elsewhere nothing is measured or changed."""

import ctypes
import mmap
import re
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from nnviz.tables.limits import MEGABYTE

GLIBC = "libc.so.6"
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from its malloc.h
PR_SET_THP_DISABLE = 41  # from prctl.h


def resident_bytes() -> int:
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) * mmap.PAGESIZE if status.exists() else 0


def share_one_heap() -> None:
    """Every run has a thread of its own, and heaps for each thread would each hold on to their largest table."""
    with suppress(OSError):
        libc = ctypes.CDLL(GLIBC)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, MEGABYTE)
        libc.mallopt(M_TRIM_THRESHOLD, 2 * MEGABYTE)
        libc.prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0)  # Huge pages would fill the gaps that trimming leaves.
    pyarrow = import_module("pyarrow")
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())


def return_freed_memory() -> None:
    """The heap keeps what is freed for later, and a host counts it as used."""
    with suppress(OSError):
        ctypes.CDLL(GLIBC).malloc_trim(0)


def page_out_compiler() -> None:
    """numba's compiler is 55 MB of code that is idle once the kernel is loaded. Pages that are needed again return."""
    with suppress(OSError):
        for span in re.findall(r"^(\w+)-(\w+) r-xp .*libllvmlite\.so$", Path("/proc/self/maps").read_text(), re.M):
            start, end = (int(address, 16) for address in span)
            ctypes.CDLL(GLIBC).madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)
