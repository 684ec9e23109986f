"""What keeps a server's process private and small, however it was started."""

import gc
import logging
import sys
import time
import traceback
from functools import cache
from threading import Thread
from typing import Any

from streamlit import runtime

from nnviz.hosting.heap import return_freed_memory, share_one_heap
from nnviz.hosting.patches import drop_expired, patch_streamlit
from nnviz.hosting.settings import is_hosted

SECONDS_BETWEEN_CLEANUPS = 10
IDLE_PROCESSOR_SECONDS = 0.2
SWITCH_SECONDS = 0.0005  # Beside a report, a lesson waits this long each time it needs Python's lock back.


@cache
def prepare_process() -> None:
    patch_streamlit()
    # A filter would have to be put on every logger, and Streamlit makes more of them as it goes.
    logging.setLogRecordFactory(_RecordWithoutMessages)
    if is_hosted():
        share_one_heap()
        sys.setswitchinterval(SWITCH_SECONDS)
    Thread(target=_clean_up_for_ever, args=(runtime.get_instance(),), name="cleanup", daemon=True).start()


def _clean_up_for_ever(server: runtime.Runtime) -> None:
    while True:
        used = time.process_time()
        time.sleep(SECONDS_BETWEEN_CLEANUPS)
        if drop_expired(server) or time.process_time() - used > IDLE_PROCESSOR_SECONDS:
            gc.collect()
            return_freed_memory()


class _RecordWithoutMessages(logging.LogRecord):
    """Logs an exception's kind and place but not its message, which may quote a cell."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.exc_info and self.exc_info[1]:
            chain = [self.exc_info[1]]
            while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
                chain.append(cause)
            places = ("".join(traceback.format_tb(each.__traceback__)) + type(each).__name__ for each in chain[::-1])
            self.exc_text, self.exc_info = "\n".join(places), None
